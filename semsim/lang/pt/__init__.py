"""Portuguese: its parser and its negators. Its words for quantities are in `numerals.py`."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.pt.numerals import NUMERALS
from semsim.lang.pt.structure import STRUCTURE_WORDS


class Portuguese(UniversalLanguage):
    name = "pt-1"
    code = "pt"
    title = "Portuguese"
    parser = spacy_model(
        "pt_core_news_md",
        size=36_806_035,
        checksum="deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569",
        contents="98f0dd65013afe3402648a634bc7d0c50b5d13563f7d0da0c781b1387ea4c9dd",
    )
    fused = "[dn][oa]s?|aos?|às?|pel[oa]s?|numa?"
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="não nunca jamais nada ninguém nenhum nenhuma nem tampouco sem",
        idioms=r"não (\w+ )?(só|apenas|somente)|não obstante|sem dúvida|ou não|não ?[,.?]",
        agree=True,
    )
