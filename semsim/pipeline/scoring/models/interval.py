"""80% prediction intervals, from a model's errors on pairs that it was not fitted to."""

from dataclasses import dataclass

import numpy as np

COVERAGE = 0.8
_PAIRS_PER_BAND, _MOST_BANDS = 150, 10


@dataclass(frozen=True, eq=False)
class Interval:
    """Errors differ along the scale, so each band of scores has its own quantiles."""

    scores: np.ndarray
    below: np.ndarray
    above: np.ndarray

    @classmethod
    def calibrate(cls, scores: np.ndarray, gold: np.ndarray) -> "Interval":
        count = int(np.clip(len(scores) // _PAIRS_PER_BAND, 1, _MOST_BANDS))
        rows = []
        for band in np.array_split(np.argsort(scores, kind="stable"), count):
            errors, tail = gold[band] - scores[band], (1 - COVERAGE) / 2
            # Weibull's positions are the conformal ones: right on average for a new pair.
            rows.append(
                [scores[band].mean(), *np.quantile(errors, [tail, 1 - tail], method="weibull")]
            )
        return cls(*np.array(rows).T)

    def around(self, score: float, scale: tuple[float, float]) -> tuple[float, float]:
        below, above = (float(np.interp(score, self.scores, x)) for x in (self.below, self.above))
        return max(scale[0], score + min(below, 0)), min(scale[1], score + max(above, 0))
