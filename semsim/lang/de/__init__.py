"""German: its parser and its negators. Its words for quantities are in `numerals.py`.

Read this file first. `tiger.py` converts the parser's trees.
"""

from semsim.core.text import Word
from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.de import tiger
from semsim.lang.de.numerals import NUMERALS
from semsim.lang.de.structure import STRUCTURE_WORDS


class German(UniversalLanguage):
    name = "de-1"
    code = "de"
    title = "German"
    parser = spacy_model(
        "de_core_news_md",
        size=38_487_342,
        checksum="c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc",
        contents="c9fa7c8c4946376192ed0ed556c7149518681800cf37e401b6f54f4c648eded6",
    )
    has_dotted_ordinals = True
    ordinal_nouns = (
        "januar|jänner|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember|"
        "jahrhundert|platz|stock|etage|obergeschoss|klasse|liga|bundesliga|auflage|quartal|advent"
    )
    fused = "am|ans|aufs|beim|im|ins|vom|zum|zur"
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="nicht nie niemals nichts niemand niemanden niemandem nirgends nirgendwo kein keine "
        "keinen keinem keiner keines keins keinerlei keineswegs keinesfalls weder ohne",
        idioms=r"nicht (\w+ )?(nur|allein|zuletzt|wahr)|oder nicht|ohne (zweifel|weiteres)|"
        r"nichts (anderes )?als",
    )

    def as_universal(self, words: list[Word]) -> list[Word]:
        return tiger.as_universal(words)
