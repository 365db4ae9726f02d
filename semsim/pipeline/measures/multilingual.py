"""The multilingual model's measures, and which of the others hold beyond English."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from semsim.core.difference import KIND_TITLES
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.contextual import coverage
from semsim.pipeline.measures.formulas import changed_words
from semsim.pipeline.measures.registry import MEASURES, Family, select
from semsim.pipeline.measures.terms import Fact, Item, Term, count
from semsim.runtime.caching import remembered

COVERED = Family("covered", "Meaning with a counterpart")
FOUND = Family("found", "Differences found", counts_changes=True)

_PRICED_SINGLY = ("negation", "number", "entity", "replacement")
_PRICED_TOGETHER = ("omission", "addition")
PRICED = _PRICED_SINGLY + _PRICED_TOGETHER
"""The kinds of difference that the family `found` has a measure for."""

_ACROSS_LANGUAGES = (
    "reader",
    "meaning",
    "coverage",
    "direction",
    "covered",
    "found",
    "length_difference",
)
"""The families and measures that hold even where A and B are in different languages."""

_WITHIN_A_LANGUAGE = ("simple", "document", "vector-alignment", "dependency")
"""The families that hold where both texts are in one language, whichever it is."""

_ENGLISH_ONLY = ("negation_mismatch", "relation_similarity")
"""The exceptions among those: they need a list of negators, and the Stanford hierarchy."""


def usable_with(pipeline: Pipeline) -> tuple[str, ...]:
    """Return the names of the measures that work with the pipeline.

    With a multilingual encoder, these are only those that need no dictionary or list of words.
    """
    if not pipeline.encoder.is_multilingual:
        return tuple(MEASURES)
    names = select(_ACROSS_LANGUAGES)
    if pipeline.lexicon.vectors:
        names = select([*names, *_WITHIN_A_LANGUAGE])
    return tuple(name for name in names if name not in _ENGLISH_ONLY)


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
    nearest_a, nearest_b = coverage.nearest_cosines(pair, unit_rows(of_a), unit_rows(of_b))
    return (_covered("A", pair.a, of_a, nearest_a) + _covered("B", pair.b, of_b, nearest_b)) / 2


def _covered(side: str, text: Text, shares: np.ndarray, nearest: np.ndarray) -> Term:
    lengths = np.linalg.norm(shares, axis=1).astype(float)
    weights = lengths / lengths.sum()

    def items() -> Iterator[Item]:
        for word, weight, similarity in zip(text.words, weights, nearest, strict=True):
            yield Item(f"{word.form}: {weight:.3f} × {similarity:.3f} ≈", weight * similarity)

    return Fact(weights @ nearest, f"Σ share of the weight × similarity in {side}", items)


def serious_differences(pair: AlignedPair, kinds: tuple[str, ...]) -> Term:
    """Return their number for each passage, which weighs more the more alike the texts are."""
    changes = [
        change for change in pair.serious_changes if pair.priced_kind(change.kind, PRICED) in kinds
    ]
    number = count("Such serious differences", changes, partial(changed_words, pair))
    if not changes:
        return number
    alike = meaning_covered(pair).named("Meaning with a counterpart")
    return (number / coverage.passages(pair)) ** 0.25 * alike**4


def _register_found(title: str, kinds: tuple[str, ...]) -> None:
    FOUND.measure(
        f"Found: {title.lower()}",
        "(count / passages)^¼ · (meaning with a counterpart)⁴",
        name=f"{kinds[0]}_found",
        meaning=f"{title}; it weighs more the more alike the texts are.",
        needs=("encoder",),
        direction=-1,
    )(partial(serious_differences, kinds=kinds))


for _kind in _PRICED_SINGLY:
    _register_found(KIND_TITLES[_kind], (_kind,))
_register_found("One text says more", _PRICED_TOGETHER)
