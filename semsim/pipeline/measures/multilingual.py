"""The multilingual model's measures, and which of the others hold beyond English."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from semsim.core.difference import KIND_TITLES
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.matching import constrain, maxima
from semsim.pipeline.measures.contextual import coverage
from semsim.pipeline.measures.formulas import changed_words
from semsim.pipeline.measures.registry import MEASURES, Family, select
from semsim.pipeline.measures.terms import Fact, Item, Term, count
from semsim.runtime.caching import remembered

COVERED = Family("covered", "Meaning with a counterpart")
FOUND = Family("found", "Differences found", counts_changes=True)

PRICED = ("negation", "number", "entity", "replacement", "omission", "addition")
_ACROSS = ("reader", "meaning", "coverage", "direction", "covered", "found", "length_difference")
_WITHIN = ("simple", "document", "vector-alignment", "dependency")
_TIED = ("negation_mismatch", "relation_similarity")
"""To a list of negators, and to the Stanford hierarchy of relations."""


def usable_with(pipeline: Pipeline) -> tuple[str, ...]:
    """With a multilingual encoder, only the measures that need no dictionary or list of words."""
    if not pipeline.encoder.is_multilingual:
        return tuple(MEASURES)
    names = select(_ACROSS + _WITHIN if pipeline.lexicon.vectors else _ACROSS)
    return tuple(name for name in names if name not in _TIED)


@COVERED.measure(
    "Meaning with a counterpart",
    "mean over both texts of Σ weight · similarity / Σ weight",
    needs=("encoder",),
    direction=1,
)
@remembered
def meaning_covered(pair: AlignedPair) -> Term:
    """How near each word comes to one of the other text, weighted as the encoder weighs it."""
    of_a, of_b = (encoding.shares for encoding in pair.encodings)
    a, b, rows, columns = unit_rows(of_a), unit_rows(of_b), range(len(of_a)), range(len(of_b))

    def cosines(some: slice) -> np.ndarray:
        return constrain(a[some] @ b.T, rows[some], columns, pair.constraints)

    nearest_a, nearest_b = maxima(cosines, len(a), len(b))
    return (_covered("A", pair.a, of_a, nearest_a) + _covered("B", pair.b, of_b, nearest_b)) / 2


def _covered(side: str, text: Text, shares: np.ndarray, nearest: np.ndarray) -> Term:
    lengths = np.linalg.norm(shares, axis=1).astype(float)
    weights = lengths / lengths.sum()

    def items() -> Iterator[Item]:
        for word, weight, value in zip(text.words, weights, nearest, strict=True):
            yield Item(f"{word.form}: {weight:.3f} × {value:.3f} ≈", weight * value)

    return Fact(weights @ nearest, f"Σ share of the weight × similarity in {side}", items)


def found(pair: AlignedPair, kinds: tuple[str, ...]) -> Term:
    changes = [c for c in pair.serious_changes if pair.priced_kind(c.kind, PRICED) in kinds]
    number = count("Such serious differences", changes, partial(changed_words, pair))
    if not changes:
        return number
    alike = meaning_covered(pair).named("Meaning with a counterpart")
    return (number / coverage.passages(pair)) ** 0.25 * alike**4


for _kind in PRICED[:-1]:  # omissions and additions share a measure
    _title = "One text says more" if _kind == "omission" else KIND_TITLES[_kind]
    FOUND.measure(
        f"Found: {_title.lower()}",
        "(count / passages)^¼ · (meaning with a counterpart)⁴",
        name=f"{_kind}_found",
        meaning=f"{_title}; it weighs more the more alike the texts are.",
        needs=("encoder",),
        direction=-1,
    )(partial(found, kinds=(_kind, "addition") if _kind == "omission" else (_kind,)))
