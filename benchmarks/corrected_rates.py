"""How often the intervals of corrected failure rates cover: python -m benchmarks.corrected_rates"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from benchmarks import natural
from benchmarks.figures import publish
from semsim.workflows import metrics
from semsim.workflows.evaluation import prediction_powered

# The design of the simulation, as docs/results.md reports it.
_ROWS = 1000
_FAILURE_RATES = (0.1, 0.3, 0.5)
_JUDGED_ROWS = (30, 100)
_TRIALS_PER_RATE = 60
# The second system shares this part of its outputs with the first.
_SHARED = 0.5
# The rest of its outputs fail this much more often.
_EXCESS = 0.1
_TRUE_DIFFERENCE = (1 - _SHARED) * _EXCESS


class CoverageTrial(NamedTuple):
    """Whether one trial's intervals held the truth, and how wide the rate's interval was."""

    covers_rate: bool
    covers_difference: bool
    relative_width: float
    """Relative to the interval that the judged rows would give by themselves."""


def simulate(outcomes: Sequence[natural.Outcome], judged_rows: int) -> list[CoverageTrial]:
    """Return the trials, in each of which two systems' files are drawn from the cases."""
    rng = np.random.default_rng(0)
    risks = np.array([_risk(outcome) for outcome in outcomes])
    is_wrong = np.array([not outcome.case.is_right for outcome in outcomes])
    is_judged = np.arange(_ROWS) < judged_rows

    def draw_file(rate: float) -> np.ndarray:
        weights = np.where(is_wrong, rate / is_wrong.sum(), (1 - rate) / (~is_wrong).sum())
        return rng.choice(len(outcomes), _ROWS, p=weights)

    def run_trial(rate: float) -> CoverageTrial:
        first_file = draw_file(rate)
        is_shared = rng.random(_ROWS) < _SHARED
        second_file = np.where(is_shared, first_file, draw_file(rate + _EXCESS))
        first, second = (
            prediction_powered.corrected_rate(
                risks[file], np.where(is_judged, is_wrong[file], np.nan)
            )
            for file in (first_file, second_file)
        )
        assert first and second
        _, low, high = first.rate
        judged_alone = metrics.share(int(is_wrong[first_file[:judged_rows]].sum()), judged_rows)
        difference = prediction_powered.difference(second, first)
        return CoverageTrial(
            covers_rate=low <= rate <= high,
            covers_difference=difference.low <= _TRUE_DIFFERENCE <= difference.high,
            relative_width=(high - low) / (judged_alone.high - judged_alone.low),
        )

    return [run_trial(rate) for rate in _FAILURE_RATES for _ in range(_TRIALS_PER_RATE)]


def _risk(outcome: natural.Outcome) -> float:
    """Return the model's probability that the output is wrong."""
    return 1 - outcome.confidence if outcome.passed else outcome.confidence


def write(by_model: dict[str, natural.OutcomesBySet]) -> None:
    rows = []
    for name, judged_rows in product(natural.MODELS, _JUDGED_ROWS):
        trials = []
        for outcomes in by_model[name].values():
            trials += simulate(outcomes, judged_rows)
        means = [f"{mean:.1%}" for mean in np.mean(trials, axis=0)]
        rows.append([f"`{name}`", str(judged_rows), *means])
    head = ["model", "judged rows", "rate covered", "difference covered", "relative width"]
    publish("corrected", head, rows)


if __name__ == "__main__":
    write({name: natural.outcomes(name) for name in natural.MODELS})
