"""The differences as features. One counts for more, the more alike the texts otherwise are."""

from functools import partial

import numpy as np

from semsim.core.difference import ALTERATIONS, KIND_TITLES
from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.measures.contextual.coverage import Cover, covers, share
from semsim.measures.registry import Family
from semsim.runtime.caching import remembered

FAMILY = Family("differences", "What changed", counts_changes=True)

_NEEDS = ("encoder", "wordnet")


def _words_in(pair: Pair, side: str, *kinds: str) -> list[int]:
    return [k for change in pair.changes if change.kind in kinds for k in getattr(change, side)]


@remembered
def _otherwise_alike(pair: Pair) -> float:
    def rest(side: str, cover: Cover, text: Text, other: Text) -> float:
        lemmas = {word.lemma for word in other.words}
        # A negation shifts the vectors of the words around it, which are the same words still.
        kept = np.array([word.lemma in lemmas for word in text.words])
        belongs_to_change = np.array([word.pos == "AUX" for word in text.words])
        belongs_to_change[_words_in(pair, side, *ALTERATIONS)] = True
        weights, alike = cover.weight * (kept | ~belongs_to_change), np.maximum(cover.nearest, kept)
        return (weights @ alike + 0.1) / (weights.sum() + 0.1)

    of_a, of_b = covers(pair)
    return min(rest("a", of_a, pair.a, pair.b), rest("b", of_b, pair.b, pair.a)) ** 12


def change(pair: Pair, kind: str) -> float:
    count = sum(found.kind == kind for found in pair.changes)
    if not count:
        return 0
    return (count / len(pair.passages)) ** 0.25 * _otherwise_alike(pair)


for _kind in (*ALTERATIONS, "replacement"):
    _title = KIND_TITLES[_kind]
    FAMILY.measure(
        _title,
        "(count / passages)^¼ · (similarity of the other words)¹²",
        name=f"{_kind}_difference",
        meaning=f"{_title} between the texts; it weighs more the more alike they otherwise are.",
        needs=_NEEDS,
        direction=-1,
    )(partial(change, kind=_kind))


@FAMILY.measure(
    "One text says more",
    "|omitted share − added share| · (similarity of the better covered text)⁴",
    needs=_NEEDS,
    direction=-1,
)
def omission_difference(pair: Pair) -> float:
    """How much more one text says than the other, which it otherwise contains."""
    a, b = covers(pair)
    omitted = a.weight[_words_in(pair, "a", "omission")].sum() / a.weight.sum()
    added = b.weight[_words_in(pair, "b", "addition")].sum() / b.weight.sum()
    return abs(omitted - added) * share(pair, "nearest", max) ** 4
