"""The points that the reader takes, by the kind of difference that they are lost to."""

from collections.abc import Iterator, Sequence
from functools import partial

from semsim.core.difference import KIND_TITLES, KINDS, Change
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import changed_words
from semsim.pipeline.measures.registry import Family
from semsim.pipeline.measures.terms import Fact, Item, Term, maximum

FAMILY = Family("reader", "What the reader found", counts_changes=True)
_NEEDS = ("reader", "encoder")


def _points_lost(pair: AlignedPair) -> Term:
    word_costs = pair.findings.word_costs or ()

    def items() -> Iterator[Item]:
        for side, text, costs in zip("AB", (pair.a, pair.b), word_costs, strict=False):
            for word in text.words:
                yield Item(f"{word.form} in {side}", costs[word.position])

    return Fact(float(sum(costs.sum() for costs in word_costs)), "Σ costs of all words", items)


def _cost(label: str, pair: AlignedPair, changes: Sequence[Change]) -> Term:
    return Fact(
        sum(change.cost or 0 for change in changes),
        label,
        lambda: (Item(changed_words(pair, change), change.cost or 0) for change in changes),
    )


def cost_of_kind(pair: AlignedPair, kind: str) -> Term:
    changes = [change for change in pair.changes if pair.priced_kind(change.kind, KINDS) == kind]
    return _cost("Σ costs of such differences", pair, changes)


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
def wording_cost(pair: AlignedPair) -> Term:
    """The points that the reader takes for words that are in no difference, a little for each."""
    return maximum(_points_lost(pair) - _cost("Σ costs of all differences", pair, pair.changes), 0)
