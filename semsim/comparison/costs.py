"""What each difference and each word costs, out of what the model's features took."""

from collections.abc import Sequence

import numpy as np

from semsim.core.difference import KINDS, Change, Difference
from semsim.core.pair import Pair
from semsim.models.model import Explanation

PRICED_BY = {kind: (f"{kind}_cost", f"{kind}_difference", f"{kind}_found") for kind in KINDS}
PRICED_BY["addition"] = ("addition_cost", "omission_difference", "omission_found")  # one for both


def priced_differences(pair: Pair, explanation: Explanation, top: float | None) -> list[Difference]:
    """The costliest first. Where the model has no feature for a kind, it costs nothing."""
    costs = _costs(pair.changes, explanation)
    lost = 0 if top is None else top - explanation.score
    if costs.sum() > lost:  # the score was kept on its scale
        costs *= lost / costs.sum()
    differences = [
        Difference(
            change.kind,
            list(change.a),
            list(change.b),
            pair.pipeline.rules.describe(pair, change),
            change.severity,
            cost,
            {"a": pair.a.typed.spans(change.a), "b": pair.b.typed.spans(change.b)},
        )
        for change, cost in zip(pair.changes, costs.tolist(), strict=True)
    ]
    return sorted(differences, key=lambda d: (-d.cost, KINDS.index(d.kind), d.a, d.b))


def _costs(changes: Sequence[Change], explanation: Explanation) -> np.ndarray:
    """What a feature takes is shared by its changes: as the rules price them, or by length."""
    sizes = np.array([len(c.a + c.b) if c.cost is None else c.cost for c in changes], float)
    costs = np.zeros(len(changes))
    for part in explanation.contributions:
        own = sizes * [part.name in PRICED_BY[change.kind] for change in changes]
        if part.family == "found":
            own *= [change.is_serious for change in changes]
        if own.any():
            costs += max(-part.contribution, 0) * own / own.sum()
    return costs


def read_word_effects(pair: Pair, explanation: Explanation) -> tuple[np.ndarray, np.ndarray] | None:
    """What the reader's measures take, split over the words as the reader blames them."""
    if pair.account.word_costs is None:
        return None
    a, b = pair.account.word_costs
    taken = sum(part.contribution for part in explanation.contributions if part.family == "reader")
    scale = taken / ((a.sum() + b.sum()) or 1)
    return scale * a + 0, scale * b + 0  # adding 0 turns -0.0 into 0.0
