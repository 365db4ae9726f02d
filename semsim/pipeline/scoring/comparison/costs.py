"""What each difference and each word costs, out of what the model's features took."""

import numpy as np

from semsim.core.difference import KINDS, SUREST, Change, Difference
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import multilingual
from semsim.pipeline.measures.contextual import changes
from semsim.pipeline.scoring.models.model import CHECKS, Contribution, Explanation


def pricing_features(pair: AlignedPair, kind: str) -> set[str]:
    """Return the feature that pays for this kind, in each family that prices differences."""
    one_way = "omission" if kind == "addition" else kind  # two families have one feature for both
    return {
        f"{pair.priced_kind(kind, KINDS)}_cost",
        f"{pair.priced_kind(one_way, changes.PRICED)}_difference",
        f"{pair.priced_kind(one_way, multilingual.PRICED)}_found",
    }


def priced_differences(
    pair: AlignedPair, explanation: Explanation, top: float | None
) -> list[Difference]:
    """Return the pair's changes with their wording and cost, the costliest first.

    Where the model has no feature for a kind, it costs nothing. `top` is that of the scale, if any.
    """
    costs = _costs(pair, explanation)
    lost = 0 if top is None else top - explanation.score
    if costs.sum() > lost:  # the score was kept on its scale
        costs *= lost / costs.sum()
    differences = [
        Difference(
            change.kind,
            list(change.a),
            list(change.b),
            change.reason or pair.pipeline.task.describe(pair, change),
            change.severity,
            cost,
            {"a": pair.a.typed.spans(change.a), "b": pair.b.typed.spans(change.b)},
            min(change.probability, SUREST),
        )
        for change, cost in zip(pair.changes, costs.tolist(), strict=True)
    ]

    def place(difference: Difference) -> tuple[float, int, list[int], list[int]]:
        return -difference.cost, KINDS.index(difference.kind), difference.a, difference.b

    return sorted(differences, key=place)


def _costs(pair: AlignedPair, explanation: Explanation) -> np.ndarray:
    """Return the cost of each change. What a feature takes is shared by the changes it prices."""
    features = [pricing_features(pair, change.kind) for change in pair.changes]
    costs = np.zeros(len(pair.changes))
    for part in explanation.contributions:
        weights = np.array(
            [
                _weight_in(part, change, priced_by)
                for change, priced_by in zip(pair.changes, features, strict=True)
            ],
            float,
        )
        if weights.any():
            costs += max(-part.contribution, 0) * weights / weights.sum()
    return costs


def _weight_in(part: Contribution, change: Change, priced_by: set[str]) -> float:
    """Return the change's weight in sharing out a part: its price by the finder, or its length."""
    if part.name == CHECKS:
        return change.least_cost**2
    if part.name not in priced_by:
        return 0
    if part.family == "found" and not change.is_serious:
        return 0
    if change.cost is None:
        return len(change.a) + len(change.b)
    return change.cost


def read_word_effects(
    pair: AlignedPair, explanation: Explanation
) -> tuple[np.ndarray, np.ndarray] | None:
    """Return what the reader's measures take, split over the words as the reader blames them."""
    if pair.findings.word_costs is None:
        return None
    a, b = pair.findings.word_costs
    taken = sum(part.contribution for part in explanation.contributions if part.family == "reader")
    scale = taken / ((a.sum() + b.sum()) or 1)
    return scale * a + 0, scale * b + 0  # adding 0 turns -0.0 into 0.0
