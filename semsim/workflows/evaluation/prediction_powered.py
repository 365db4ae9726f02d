"""Failure rates from few human labels and semsim's risk for every row.

This is prediction-powered inference (Angelopoulos et al. 2023) with power tuning (PPI++). The
labels correct whatever bias semsim has, and semsim narrows the interval as far as it agrees.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import stats

from semsim.workflows.metrics import Estimate, wilson

FEWEST_LABELS = 10  # for a rate, unless the file has fewer rows
_UNLIKELY_BY_CHANCE = 0.001  # the p under which the labelled rows are not taken for random
_PSEUDO_ERRORS = 1.0
"""Added to the squared residuals, or a few labels that all agree would leave no doubt."""


class CorrectedRate(NamedTuple):
    """The share of a system's outputs that people would fail."""

    rate: Estimate
    labels: int
    more_to_halve: int | None
    """How many more labels would halve the interval; None if all the rows would not."""
    influence: np.ndarray
    """Each row's part in the estimate's error, from which two rates' correlation follows."""


def could_be_random(risks: np.ndarray, labels: np.ndarray) -> bool:
    """Return whether the labelled rows' risks are like the rest. Picked rows' rarely are."""
    labelled = risks[~np.isnan(risks) & ~np.isnan(labels)]
    others = risks[~np.isnan(risks) & np.isnan(labels)]
    if not (len(labelled) and len(others)):
        return True
    return stats.ks_2samp(labelled, others, method="asymp").pvalue >= _UNLIKELY_BY_CHANCE


def corrected_rate(risks: np.ndarray, labels: np.ndarray) -> CorrectedRate | None:
    """Return the rate, or None if there are too few labels.

    `labels` is 1 for wrong, 0 for right and NaN for none. Rows without a risk are left out.
    """
    is_known = ~np.isnan(risks)
    is_labelled = ~np.isnan(risks + labels)
    size = int(is_known.sum())
    count = int(is_labelled.sum())
    if count < min(FEWEST_LABELS, size) or count < 3:
        return None
    predicted = risks - risks[is_known].mean()
    # The labels are regressed on the risks, both centred. The slope is the weight of the risks.
    x = predicted[is_labelled] - predicted[is_labelled].mean()
    y = labels[is_labelled] - labels[is_labelled].mean()
    weight = float(np.clip(x @ y / (x @ x), 0, 1)) if x @ x > 1e-9 else 0.0
    rate = labels[is_labelled].mean() - weight * predicted[is_labelled].mean()
    residuals = y - weight * x
    unexplained = (residuals @ residuals + _PSEUDO_ERRORS) / (y @ y + _PSEUDO_ERRORS)
    unexplained = min(
        unexplained * (count - 1) / (count - 2), 1
    )  # the weight took a degree of freedom
    variance = unexplained / count + (1 - unexplained) / size  # in units of one label's
    variance_for_labels = variance / 4 - (1 - unexplained) / size
    needed = math.ceil(unexplained / variance_for_labels) if variance_for_labels > 0 else math.inf
    influence = np.nan_to_num(weight * predicted / size)
    influence[is_labelled] += residuals / count
    return CorrectedRate(
        wilson(float(np.clip(rate, 0, 1)), 1 / variance),
        count,
        int(needed - count) if needed <= size else None,
        influence,
    )


def difference(first: CorrectedRate, second: CorrectedRate) -> Estimate:
    """Return the first less the second, by Newcombe's method for correlated rates."""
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


def p_value(gap: Estimate) -> float:
    """Return the p of a difference, from how far its interval reaches towards zero."""
    reach = gap.value - gap.low if gap.value > 0 else gap.high - gap.value
    if reach <= 0:
        return 1.0
    return float(2 * stats.norm.sf(stats.norm.ppf(0.975) * abs(gap.value) / reach))
