"""The points that the reader takes, by the kind of difference that they are lost to."""

from functools import partial

from semsim.core.difference import KIND_TITLES
from semsim.core.pair import Pair
from semsim.measures.registry import Family

FAMILY = Family("reader", "What the reader found", counts_changes=True)
_NEEDS = ("reader", "encoder")


def _points_lost(pair: Pair) -> float:
    return float(sum(own.sum() for own in pair.account.word_costs or ()))


def cost_of_kind(pair: Pair, kind: str) -> float:
    return sum(change.cost or 0 for change in pair.changes if change.kind == kind)


for _kind, _title in KIND_TITLES.items():
    FAMILY.measure(
        f"{_title}: its cost",
        "Σ costs of the words in such differences",
        name=f"{_kind}_cost",
        meaning=f"{_title}: the points that the reader takes for the words in it.",
        needs=_NEEDS,
        direction=-1,
    )(partial(cost_of_kind, kind=_kind))


@FAMILY.measure("Other wording", "Σ costs of all other words", needs=_NEEDS, direction=-1)
def wording_cost(pair: Pair) -> float:
    """The points that the reader takes for words that are in no difference, a little for each."""
    return max(_points_lost(pair) - sum(change.cost or 0 for change in pair.changes), 0)
