"""What each difference and each word costs, out of what the model's features took."""

import numpy as np

from semsim.core.difference import KINDS, SUREST, Difference
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import multilingual
from semsim.pipeline.measures.contextual import changes
from semsim.pipeline.scoring.models.model import CHECKS, Explanation


def pricing_features(pair: AlignedPair, kind: str) -> set[str]:
    """In each family that prices differences, the feature that pays for this kind."""
    one_way = "omission" if kind == "addition" else kind  # two families have one feature for both
    return {
        f"{pair.priced_kind(kind, KINDS)}_cost",
        f"{pair.priced_kind(one_way, changes.PRICED)}_difference",
        f"{pair.priced_kind(one_way, multilingual.PRICED)}_found",
    }


def priced_differences(
    pair: AlignedPair, explanation: Explanation, top: float | None
) -> list[Difference]:
    """The costliest first. Where the model has no feature for a kind, it costs nothing."""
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
    return sorted(differences, key=lambda d: (-d.cost, KINDS.index(d.kind), d.a, d.b))


def _costs(pair: AlignedPair, explanation: Explanation) -> np.ndarray:
    """What a feature takes is shared by its changes: as the finder prices them, or by length."""
    sizes = np.array([len(c.a + c.b) if c.cost is None else c.cost for c in pair.changes], float)
    features = [pricing_features(pair, change.kind) for change in pair.changes]
    costs = np.zeros(len(sizes))
    for part in explanation.contributions:
        own = sizes * [part.name in names for names in features]
        if part.name == CHECKS:
            own = np.array([change.least_cost**2 for change in pair.changes])
        elif part.family == "found":
            own *= [change.is_serious for change in pair.changes]
        if own.any():
            costs += max(-part.contribution, 0) * own / own.sum()
    return costs


def read_word_effects(
    pair: AlignedPair, explanation: Explanation
) -> tuple[np.ndarray, np.ndarray] | None:
    """What the reader's measures take, split over the words as the reader blames them."""
    if pair.findings.word_costs is None:
        return None
    a, b = pair.findings.word_costs
    taken = sum(part.contribution for part in explanation.contributions if part.family == "reader")
    scale = taken / ((a.sum() + b.sum()) or 1)
    return scale * a + 0, scale * b + 0  # adding 0 turns -0.0 into 0.0
