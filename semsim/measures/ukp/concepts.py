"""UKP's Explicit Semantic Analysis (§2.2)."""

from semsim.core.lexicon import Concepts
from semsim.core.pair import Pair
from semsim.lang.en import esa
from semsim.measures.registry import UKP, Family

FAMILY = Family("esa", "Shared concepts", UKP)

_FORMULA = "cosine of the summed tf-idf vectors of the words over all documents"


def _cosine(space: Concepts, pair: Pair) -> float | None:
    return space.cosine(pair.a.content or pair.a.tokens, pair.b.content or pair.b.tokens)


@FAMILY.measure(
    "Shared encyclopedia topics", _FORMULA, needs=("esa-wikipedia",), stands_in_for="Wikipedia"
)
def esa_wikipedia(pair: Pair) -> float | None:
    """How far the words of the two texts turn up in the same encyclopedia articles."""
    return _cosine(pair.lexicon.concepts["esa-wikipedia"](), pair)


@FAMILY.measure(
    "Shared dictionary entries", _FORMULA, needs=("esa-wiktionary",), stands_in_for="Wiktionary"
)
def esa_wiktionary(pair: Pair) -> float | None:
    """How far the words of the two texts turn up in the same dictionary entries."""
    return _cosine(pair.lexicon.concepts["esa-wiktionary"](), pair)


@FAMILY.measure("Shared WordNet glosses", _FORMULA, needs=("wordnet",))
def esa_wordnet(pair: Pair) -> float | None:
    """How far the words of the two texts turn up in the same WordNet definitions."""
    return _cosine(esa.gloss_space(), pair)
