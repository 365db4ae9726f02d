"""How often the intervals of corrected failure rates cover: python -m benchmarks.corrected_rates"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from benchmarks import natural
from benchmarks.figures import publish
from semsim.workflows.evaluation import metrics, prediction_powered

_ROWS, _RATES, _LABELS, _TRIALS = 1000, (0.1, 0.3, 0.5), (30, 100), 60


def simulate(listed: Sequence[natural.Outcome], labels: int) -> list[tuple[bool, bool, float]]:
    """Two systems' files are drawn from the cases, and share half of their rows' outputs."""
    rng, trials = np.random.default_rng(0), []
    risks = np.array([1 - own.confidence if own.passed else own.confidence for own in listed])
    is_wrong = np.array([not own.case.is_right for own in listed])

    def drawn(rate: float) -> np.ndarray:
        weights = np.where(is_wrong, rate / is_wrong.sum(), (1 - rate) / (~is_wrong).sum())
        return rng.choice(len(listed), _ROWS, p=weights)

    for rate, _ in product(_RATES, range(_TRIALS)):
        first = drawn(rate)
        second = np.where(rng.random(_ROWS) < 0.5, first, drawn(rate + 0.1))
        is_judged = np.arange(_ROWS) < labels
        one, two = (
            prediction_powered.corrected_rate(
                risks[own], np.where(is_judged, is_wrong[own], np.nan)
            )
            for own in (first, second)
        )
        assert one and two
        _, low, high = one.rate
        alone = metrics.share(int(is_wrong[first[:labels]].sum()), labels)
        gap = prediction_powered.difference(two, one)
        width = (high - low) / (alone.high - alone.low)
        trials.append((low <= rate <= high, gap.low <= 0.05 <= gap.high, width))
    return trials


def write(found: dict[str, dict[str, list[natural.Outcome]]]) -> None:
    rows = []
    for name, labels in product(natural.MODELS, _LABELS):
        trials = [own for listed in found[name].values() for own in simulate(listed, labels)]
        rows.append([f"`{name}`", str(labels), *(f"{own:.1%}" for own in np.mean(trials, axis=0))])
    head = [
        "model",
        "judged rows",
        "rate covered",
        "difference covered",
        "width, of the labels' alone",
    ]
    publish("error-analysis.md", "corrected", head, rows)


if __name__ == "__main__":
    write({name: natural.outcomes(name) for name in natural.MODELS})
