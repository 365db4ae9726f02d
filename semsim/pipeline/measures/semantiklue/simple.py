"""SemantiKLUE's simple measures (§2.2)."""

from collections.abc import Sequence

import numpy as np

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
    a, b = ([word.lower for word in text.nodes] for text in (pair.a, pair.b))
    return noting_non_nodes(jaccard(a, b), pair)


@FAMILY.measure("Shared lemmas", "|A ∩ B| / |A ∪ B|", known_as="Jaccard coefficient")
def lemma_overlap(pair: AlignedPair) -> Term:
    """Share of all lemmas (dictionary forms) that occur in both texts."""
    a, b = ([word.lemma for word in text.nodes] for text in (pair.a, pair.b))
    return noting_non_nodes(jaccard(a, b), pair)


@statistic("lengths")
def _lengths(pairs: Sequence[AlignedPair], gold: np.ndarray) -> dict[str, float]:
    a, b = np.array([(len(pair.a.string), len(pair.b.string)) for pair in pairs]).T
    ratio = float(b.sum() / a.sum())
    return {"ratio": ratio, "deviation": float(np.std(b - ratio * a)) or 1.0}


@FAMILY.measure("Difference in length", "(|B| − ratio · |A|) / σ", needs=("lengths",))
def length_difference(pair: AlignedPair) -> Term:
    """How much longer B is than A's length would suggest, in standard deviations."""
    lengths = pair.statistics["lengths"]
    ratio = Fact(lengths["ratio"], "Ratio of B's length to A's in the training pairs")
    a, b = characters(pair)
    return (b - ratio * a) / Fact(
        lengths["deviation"], "Standard deviation σ in the training pairs"
    )


@FAMILY.measure("Only one text is negated", "negated(A) xor negated(B)")
def negation_mismatch(pair: AlignedPair) -> Term:
    """1 if one text has no, not or none and the other does not."""
    a, b = ([w.form for w in text.words if w.lemma in NEGATIONS] for text in (pair.a, pair.b))
    return absolute(minimum(count("Negations in A", a), 1) - minimum(count("Negations in B", b), 1))
