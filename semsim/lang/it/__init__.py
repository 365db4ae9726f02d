"""Italian: its parser and its negators. Its words for quantities are in `numerals.py`."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.it.numerals import NUMERALS
from semsim.lang.it.structure import STRUCTURE_WORDS


class Italian(UniversalLanguage):
    name = "it-1"
    code = "it"
    title = "Italian"
    parser = spacy_model(
        "it_core_news_md",
        size=36_631_476,
        checksum="a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe",
        contents="d9866267b88ca75d34608d92304205116c42ac2421ff0edd7dd17215f2fc3892",
        restriction="The Italian parser is for non-commercial use only (CC BY-NC-SA 3.0).",
    )
    fused = "(a|da|de|ne|su)(l|ll[oae']|i|gli)"
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="non niente nulla nessun nessun' nessuno nessuna né neanche nemmeno neppure senza",
        idioms=r"non (\w+ )?(solo|soltanto|appena)|(finché|a meno che|fino a quando|"
        r"fino a che) ([\w']+ ){0,3}non|senza dubbio",
        agree=True,
    )
