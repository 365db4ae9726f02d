"""80% prediction intervals, from a model's errors on pairs that it was not fitted to."""

from dataclasses import dataclass

import numpy as np

COVERAGE = 0.8
"""The share of gold scores that an interval is meant to hold."""

_PAIRS_PER_BAND = 150
"""The fewest pairs in a band of scores, unless there is only one band."""

_MOST_BANDS = 10
"""More pairs than these bands need make them fuller, and not narrower."""


@dataclass(frozen=True, eq=False)
class Interval:
    """The quantiles of a model's errors, for each band of scores, since they differ by score."""

    scores: np.ndarray
    """The mean score of each band."""
    below: np.ndarray
    above: np.ndarray

    @classmethod
    def calibrate(cls, scores: np.ndarray, gold: np.ndarray) -> "Interval":
        bands = int(np.clip(len(scores) // _PAIRS_PER_BAND, 1, _MOST_BANDS))
        tail = (1 - COVERAGE) / 2
        rows = []
        for band in np.array_split(np.argsort(scores, kind="stable"), bands):
            errors = gold[band] - scores[band]
            # Weibull's positions are the conformal ones: right on average for a new pair.
            below, above = np.quantile(errors, [tail, 1 - tail], method="weibull")
            rows.append([scores[band].mean(), below, above])
        return cls(*np.array(rows).T)

    def around(self, score: float, scale: tuple[float, float]) -> tuple[float, float]:
        """Return the ends of the interval, which holds the score and stays on the scale."""
        below = float(np.interp(score, self.scores, self.below))
        above = float(np.interp(score, self.scores, self.above))
        return max(scale[0], score + min(below, 0)), min(scale[1], score + max(above, 0))
