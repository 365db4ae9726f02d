"""Failure rates from few human labels and semsim's risk for every row.

This is prediction-powered inference (Angelopoulos et al. 2023) with power tuning (PPI++). The
labels correct whatever bias semsim has, and semsim narrows the interval as far as it agrees.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import stats

from semsim.workflows.evaluation.metrics import Estimate, wilson

FEWEST_LABELS = 10
_UNLIKELY_BY_CHANCE = 0.001
_PSEUDO_ERRORS = 1.0
"""Added to the squared residuals, or a few labels that all agree would leave no doubt."""


class CorrectedRate(NamedTuple):
    rate: Estimate
    labels: int
    more_to_halve: int | None
    """How many more labels would halve the interval; None if all the rows would not."""
    influence: np.ndarray
    """Each row's part in the estimate's error, from which two rates' correlation follows."""


def could_be_random(risks: np.ndarray, labels: np.ndarray) -> bool:
    """Whether the labelled rows' risks are like the others'. Picked rows rarely are."""
    own, others = (risks[~np.isnan(risks) & (np.isnan(labels) == flag)] for flag in (False, True))
    if not (len(own) and len(others)):
        return True
    return stats.ks_2samp(own, others, method="asymp").pvalue >= _UNLIKELY_BY_CHANCE


def corrected_rate(risks: np.ndarray, labels: np.ndarray) -> CorrectedRate | None:
    """`labels` is 1 for wrong, 0 for right and NaN for none. Rows without a risk are left out."""
    is_known, is_labelled = ~np.isnan(risks), ~np.isnan(risks + labels)
    size, count = int(is_known.sum()), int(is_labelled.sum())
    if count < min(FEWEST_LABELS, size) or count < 3:
        return None
    predicted = risks - risks[is_known].mean()
    x, y = (own[is_labelled] - own[is_labelled].mean() for own in (predicted, labels))
    weight = float(np.clip(x @ y / (x @ x), 0, 1)) if x @ x > 1e-9 else 0.0
    rate = labels[is_labelled].mean() - weight * predicted[is_labelled].mean()
    residuals = y - weight * x
    left = (residuals @ residuals + _PSEUDO_ERRORS) / (y @ y + _PSEUDO_ERRORS)
    left = min(left * (count - 1) / (count - 2), 1)  # the weight took a degree of freedom
    variance = left / count + (1 - left) / size  # in units of one label's
    room = variance / 4 - (1 - left) / size
    needed = math.ceil(left / room) if room > 0 else math.inf
    influence = np.nan_to_num(weight * predicted / size)
    influence[is_labelled] += residuals / count
    return CorrectedRate(
        wilson(float(np.clip(rate, 0, 1)), 1 / variance),
        count,
        int(needed - count) if needed <= size else None,
        influence,
    )


def difference(first: CorrectedRate, second: CorrectedRate) -> Estimate:
    """The first less the second, by Newcombe's square-and-add method for correlated rates."""
    norms = np.linalg.norm(first.influence) * np.linalg.norm(second.influence)
    count = min(first.labels, second.labels)
    correlation = first.influence @ second.influence / norms * (count - 3) / count if norms else 0

    def reach(one: float, two: float) -> float:
        return math.sqrt(one**2 + two**2 - 2 * correlation * one * two)

    a, b = first.rate, second.rate
    gap = a.value - b.value
    return Estimate(
        gap,
        gap - reach(a.value - a.low, b.high - b.value),
        gap + reach(a.high - a.value, b.value - b.low),
    )
