"""SemantiKLUE's simple measures (§2.2)."""

from collections.abc import Sequence

import numpy as np

from semsim.core.text import Text
from semsim.lang.en.word_lists import NEGATIONS
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import characters, jaccard, noting_non_nodes
from semsim.pipeline.measures.registry import SEMANTIKLUE, Family
from semsim.pipeline.measures.statistics import statistic
from semsim.pipeline.measures.terms import Fact, Term, absolute, count, minimum

FAMILY = Family("simple", "Shared words and length", SEMANTIKLUE)


@FAMILY.measure("Shared word forms", "|A ∩ B| / |A ∪ B|", known_as="Jaccard coefficient")
def form_overlap(pair: AlignedPair) -> Term:
    """Share of all word forms that occur in both texts."""
    a = [word.lower for word in pair.a.nodes]
    b = [word.lower for word in pair.b.nodes]
    return noting_non_nodes(jaccard(a, b), pair)


@FAMILY.measure("Shared lemmas", "|A ∩ B| / |A ∪ B|", known_as="Jaccard coefficient")
def lemma_overlap(pair: AlignedPair) -> Term:
    """Share of all lemmas (dictionary forms) that occur in both texts."""
    a = [word.lemma for word in pair.a.nodes]
    b = [word.lemma for word in pair.b.nodes]
    return noting_non_nodes(jaccard(a, b), pair)


@statistic("lengths")
def _lengths(pairs: Sequence[AlignedPair], gold: np.ndarray) -> dict[str, float]:
    """Return the usual ratio of B's length to A's, and the standard deviation from it."""
    a = np.array([len(pair.a.string) for pair in pairs])
    b = np.array([len(pair.b.string) for pair in pairs])
    ratio = float(b.sum() / a.sum())
    deviation = float(np.std(b - ratio * a))
    return {"ratio": ratio, "deviation": deviation or 1.0}


@FAMILY.measure("Difference in length", "(|B| − ratio · |A|) / σ", needs=("lengths",))
def length_difference(pair: AlignedPair) -> Term:
    """How much longer B is than A's length would suggest, in standard deviations."""
    lengths = pair.statistics["lengths"]
    ratio = Fact(lengths["ratio"], "Ratio of B's length to A's in the training pairs")
    deviation = Fact(lengths["deviation"], "Standard deviation σ in the training pairs")
    a, b = characters(pair)
    return (b - ratio * a) / deviation


@FAMILY.measure("Only one text is negated", "negated(A) xor negated(B)")
def negation_mismatch(pair: AlignedPair) -> Term:
    """1 if one text has no, not or none and the other does not."""
    return absolute(_is_negated("A", pair.a) - _is_negated("B", pair.b))


def _is_negated(side: str, text: Text) -> Term:
    negations = [word.form for word in text.words if word.lemma in NEGATIONS]
    return minimum(count(f"Negations in {side}", negations), 1)
