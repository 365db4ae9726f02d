"""The differences as features. One counts for more, the more alike the texts otherwise are."""

from collections.abc import Collection, Iterator
from functools import partial

import numpy as np

from semsim.core.difference import ALTERATIONS, KIND_TITLES
from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.contextual.coverage import Cover, covers, passages, share
from semsim.pipeline.measures.formulas import changed_words
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term, absolute, count, maximum, minimum
from semsim.runtime.caching import remembered

FAMILY = Family("differences", "What changed", counts_changes=True)

PRICED = (*ALTERATIONS, "replacement", "omission", "addition")
"""The kinds of difference that this family has a measure for."""

_NEEDS = ("encoder", "wordnet")

_SMOOTHING = 0.1
"""Added above and below the line, so that a text with no other words counts as alike."""


def _changed_positions(pair: AlignedPair, side: str, kinds: Collection[str]) -> list[int]:
    """Return the positions of that side's words that are in a change of one of the kinds."""
    positions: list[int] = []
    for change in pair.changes:
        if change.kind in kinds:
            positions.extend(change.a if side == "A" else change.b)
    return positions


def _similarity_of_other_words(pair: AlignedPair, cover: Cover, other: Text) -> Term:
    """Return how well the other text covers those of a text's words that are in no alteration."""
    words = cover.text.words
    other_lemmas = {word.lemma for word in other.words}
    # A negation shifts the vectors of the words around it, which are the same words still.
    is_kept = np.array([word.lemma in other_lemmas for word in words])
    is_altered = np.array([word.pos == "AUX" for word in words])
    is_altered[_changed_positions(pair, cover.side, ALTERATIONS)] = True

    weights = np.where(is_altered & ~is_kept, 0, cover.weight)
    similarities = np.where(is_kept, 1, cover.nearest)
    covered = cover.weighted("similarity", similarities, weights)
    similarity = (covered + _SMOOTHING) / (cover.rarity(weights) + _SMOOTHING)
    return similarity.named(f"Similarity of {cover.side}'s other words")


@remembered
def _otherwise_alike(pair: AlignedPair) -> Term:
    cover_a, cover_b = covers(pair)
    in_a = _similarity_of_other_words(pair, cover_a, pair.b)
    in_b = _similarity_of_other_words(pair, cover_b, pair.a)
    return minimum(in_a, in_b) ** 12


def differences_of_kind(pair: AlignedPair, kind: str) -> Term:
    changes = [change for change in pair.changes if pair.priced_kind(change.kind, PRICED) == kind]
    number = count("Such differences", changes, partial(changed_words, pair))
    if not changes:
        return number
    return (number / passages(pair)) ** 0.25 * _otherwise_alike(pair)


for _kind in (*ALTERATIONS, "replacement"):
    _title = KIND_TITLES[_kind]
    FAMILY.measure(
        _title,
        "(count / passages)^¼ · (similarity of the other words)¹²",
        name=f"{_kind}_difference",
        meaning=f"{_title} between the texts; it weighs more the more alike they otherwise are.",
        needs=_NEEDS,
        direction=-1,
    )(partial(differences_of_kind, kind=_kind))


@FAMILY.measure(
    "One text says more",
    "|omitted share − added share| · (similarity of the better covered text)⁴",
    needs=_NEEDS,
    direction=-1,
)
def omission_difference(pair: AlignedPair) -> Term:
    """How much more one text says than the other, which it otherwise contains."""
    a, b = covers(pair)
    omitted = _share_in(pair, a, "omission")
    added = _share_in(pair, b, "addition")
    return absolute(omitted - added) * share(pair, "nearest", maximum) ** 4


def _share_in(pair: AlignedPair, cover: Cover, kind: str) -> Term:
    """Return the share of a text, by rarity, that is in changes of this kind."""
    positions = _changed_positions(pair, cover.side, [kind])

    def items() -> Iterator[Item]:
        for position in positions:
            yield Item(cover.text.words[position].form, cover.weight[position])

    label = f"Σ rarity of what only {cover.side} says"
    return Fact(cover.weight[positions].sum(), label, items) / cover.rarity()
