"""Dutch: its parser and its negators. Its words for quantities are in `numerals.py`."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.nl.numerals import NUMERALS
from semsim.lang.nl.structure import STRUCTURE_WORDS


class Dutch(UniversalLanguage):
    name = "nl-1"
    code = "nl"
    title = "Dutch"
    parser = spacy_model(
        "nl_core_news_md",
        size=37_173_374,
        checksum="9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7",
        contents="695d61776a58aedf2515deee0205382e084272e37d62cc42b283ac3765ca3585",
    )
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="niet geen nooit niets niks niemand nergens noch zonder geenszins evenmin",
        idioms=r"niet (alleen|enkel|slechts)|of niet|al dan niet|zonder (twijfel|meer)",
    )
