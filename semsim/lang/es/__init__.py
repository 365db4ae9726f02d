"""Spanish: its parser and its negators. Its words for quantities are in `numerals.py`."""

from semsim.lang.common.language import UniversalLanguage
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import spacy_model
from semsim.lang.es.numerals import NUMERALS
from semsim.lang.es.structure import STRUCTURE_WORDS


class Spanish(UniversalLanguage):
    name = "es-1"
    code = "es"
    title = "Spanish"
    parser = spacy_model(
        "es_core_news_md",
        size=36_683_496,
        checksum="d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
        contents="c181a1ec7577f8c0f13b8d443bf847d99709ba6c7a1fcf741c852057ce7039b5",
    )
    fused = "al|del"
    numerals = NUMERALS
    structure_words = STRUCTURE_WORDS
    negators = Negators(
        words="no nunca jamás nada nadie ningún ninguna ninguno ni tampoco sin",
        idioms=r"no (\w+ ){0,2}(solo|sólo|solamente)|no obstante|sin (embargo|duda)|o no|"
        r"no ?[,.?]|nada más",
        agree=True,
    )
