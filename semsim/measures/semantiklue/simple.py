"""SemantiKLUE's simple measures (§2.2)."""

from collections.abc import Sequence

import numpy as np

from semsim.core.pair import Pair
from semsim.lang.en.word_lists import NEGATIONS
from semsim.measures.formulas import jaccard
from semsim.measures.registry import SEMANTIKLUE, Family
from semsim.measures.statistics import statistic

FAMILY = Family("simple", "Shared words and length", SEMANTIKLUE)


@FAMILY.measure("Shared word forms", "|A ∩ B| / |A ∪ B|")
def form_overlap(pair: Pair) -> float | None:
    """Share of all word forms that occur in both texts."""
    return jaccard([w.lower for w in pair.a.nodes], [w.lower for w in pair.b.nodes])


@FAMILY.measure("Shared lemmas", "|A ∩ B| / |A ∪ B|")
def lemma_overlap(pair: Pair) -> float | None:
    """Share of all dictionary forms that occur in both texts."""
    return jaccard([w.lemma for w in pair.a.nodes], [w.lemma for w in pair.b.nodes])


@statistic("lengths")
def _lengths(pairs: Sequence[Pair], gold: np.ndarray) -> dict[str, float]:
    a, b = np.array([(len(pair.a.string), len(pair.b.string)) for pair in pairs]).T
    ratio = float(b.sum() / a.sum())
    return {"ratio": ratio, "deviation": float(np.std(b - ratio * a)) or 1.0}


@FAMILY.measure("Difference in length", "(|B| − ratio · |A|) / σ", needs=("lengths",))
def length_difference(pair: Pair) -> float:
    """How much longer B is than A's length would suggest, in standard deviations."""
    lengths = pair.statistics["lengths"]
    return (len(pair.b.string) - lengths["ratio"] * len(pair.a.string)) / lengths["deviation"]


@FAMILY.measure("Only one text is negated", "negated(A) xor negated(B)")
def negation_mismatch(pair: Pair) -> float:
    """1 if one text has no, not or none and the other does not."""
    a, b = (any(w.lemma in NEGATIONS for w in text.words) for text in (pair.a, pair.b))
    return a != b
