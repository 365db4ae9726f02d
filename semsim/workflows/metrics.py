"""Metrics with seeded percentile-bootstrap intervals.

A metric takes how often each row was drawn, with a column for each resample. So resamples need no
copy of the data, and many are worked out at once.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

Metric = Callable[[np.ndarray], np.ndarray]

TITLES = {
    "pearson": "Pearson's r",
    "spearman": "Spearman's ρ",
    "kendall": "Kendall's τ",
    "auc": "AUC",
    "mse": "MSE",
    "accuracy": "accuracy",
    "mean": "mean score",
    "fail_rate": "share wrong",
    "chrf": "chrF",
    "wer": "word error rate",
    "weighted_mean_pearson": "size-weighted mean of the groups' r",
}
SIGNIFICANCE = 0.05  # the conventional level, which matches the 95% intervals
FEWEST_ROWS = 10  # on fewer shared rows, no system is called the winner
MANY_RESAMPLES = 1000
FEW_RESAMPLES = 200  # where many would be slow: for more rows or groups than the next two
_MOST_ROWS_FOR_MANY = 10_000
_MOST_GROUPS_FOR_MANY = 50
_COUNTS_AT_ONCE = 200_000  # bounds the memory that a block of resamples takes
_Z = float(stats.norm.ppf(0.975))  # for a 95% interval
_LOWEST = {
    "accuracy": 0,
    "auc": 0,
    "aer": 0,
    "precision": 0,
    "recall": 0,
    "f1": 0,
    "pearson": -1,
    "spearman": -1,
    "kendall": -1,
}
"""The lowest value of each metric that is bounded. The highest is 1."""


class Estimate(NamedTuple):
    """A value with its 95% interval; NaN where it is undefined."""

    value: float
    low: float
    high: float

    def covering(self, other: "Estimate") -> "Estimate":
        """Return the estimate with its interval widened to hold the other's."""
        return Estimate(self.value, min(self.low, other.low), max(self.high, other.high))

    def within(self, lowest: float, highest: float) -> "Estimate":
        """Return the estimate with its interval cut off at these bounds."""
        return Estimate(self.value, max(self.low, lowest), min(self.high, highest))

    def negated(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    def to_dict(self, name: str) -> dict[str, Any]:
        if np.isnan(self.value):
            return {name: None, f"{name}_ci": None}
        return {name: self.value, f"{name}_ci": [self.low, self.high]}

    def text(self, digits: int = 3) -> str:
        value, low, high = (f"{figure:.{digits}f}" for figure in self)
        return "–" if np.isnan(self.value) else f"{value} ({low} to {high})"


UNDEFINED = Estimate(np.nan, np.nan, np.nan)


class Draws(NamedTuple):
    """A metric on the rows themselves, and on each resample of them."""

    value: float
    drawn: np.ndarray

    @property
    def estimate(self) -> Estimate:
        ordered = np.sort(self.drawn[~np.isnan(self.drawn)])
        if np.isnan(self.value) or not len(ordered):
            return UNDEFINED
        places = np.array([0.025, 0.975]) * (len(ordered) - 1)  # np.quantile is slow to call
        return Estimate(self.value, *np.interp(places, np.arange(len(ordered)), ordered).tolist())


class Measurement(NamedTuple):
    """All the metrics of one system on `n` rows."""

    n: int
    pooled: dict[str, Estimate]
    groups: dict[str, "Measurement"]
    over_groups: dict[str, Estimate]
    confusion: dict[str, dict[str, int]] | None = None
    differences: dict[str, int] | None = None
    threshold: float | None = None
    declined: int | None = None
    failed: int | None = None
    unchecked: int | None = None

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"n": self.n}
        for name, pooled in self.pooled.items():
            fields |= pooled.to_dict(name)
        parts = {
            "threshold": self.threshold,
            "confusion": self.confusion,
            "groups": {group: measured.to_dict() for group, measured in self.groups.items()}
            or None,
            "differences": self.differences,
            "declined": self.declined,
            "failed": self.failed,
            "unchecked": self.unchecked,
        }
        fields |= {name: part for name, part in parts.items() if part is not None}
        for name, averaged in self.over_groups.items():
            fields |= averaged.to_dict(name)
        return fields


def resample_count(rows: int, groups: int = 1) -> int:
    if rows <= _MOST_ROWS_FOR_MANY and groups <= _MOST_GROUPS_FOR_MANY:
        return MANY_RESAMPLES
    return FEW_RESAMPLES


def resamples(size: int, count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield blocks of counts. The first column of all is the rows themselves, each drawn once."""
    step = max(_COUNTS_AT_ONCE // size, 1)
    for first in range(0, count + 1, step):
        width = min(step, count + 1 - first)
        if first == 0:
            drawn = np.vstack([np.arange(size), rng.integers(size, size=(width - 1, size))])
        else:
            drawn = rng.integers(size, size=(width, size))
        places = drawn * width + np.arange(width)[:, None]
        yield np.bincount(places.ravel(), minlength=size * width).reshape(size, width).astype(float)


def bootstrap(
    named: Mapping[str, Metric],
    size: int,
    count: int | None = None,
    rng: np.random.Generator | None = None,
) -> dict[str, Draws]:
    """Return the draws of each metric, all on the same `count` resamples of `size` rows."""
    count = count or resample_count(size)
    if not size:
        return dict.fromkeys(named, Draws(np.nan, np.full(count, np.nan)))
    blocks = resamples(size, count, rng or np.random.default_rng(0))
    with np.errstate(invalid="ignore", divide="ignore"):
        by_metric = np.hstack([[metric(counts) for metric in named.values()] for counts in blocks])
    return {
        name: Draws(float(values[0]), values[1:])
        for name, values in zip(named, by_metric, strict=True)
    }


def estimate(metric: Metric, size: int) -> Estimate:
    return bootstrap({"": metric}, size)[""].estimate


def mean(values: np.ndarray) -> Metric:
    return lambda counts: values @ counts / len(values)


def pearson(x: np.ndarray, y: np.ndarray) -> Metric:
    size = max(len(x), 1)
    x = x - x.sum() / size
    y = y - y.sum() / size
    moments = np.array([x, y, x * x, y * y, x * y]) / size

    def metric(counts: np.ndarray) -> np.ndarray:
        mean_x, mean_y, xx, yy, xy = moments @ counts
        spread_x, spread_y = xx - mean_x**2, yy - mean_y**2
        varies = (spread_x > 1e-9 * xx) & (spread_y > 1e-9 * yy)
        r = (xy - mean_x * mean_y) / np.sqrt(spread_x * spread_y)
        return np.where(varies, r.clip(-1, 1), np.nan)

    return metric


def _ranks(values: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Return a function from counts to centred ranks.

    A row's centred rank is how many drawn values are lower than its own, less how many are higher.
    """
    order = np.argsort(values)
    lower = values[order].searchsorted(values, "left")
    not_higher = values[order].searchsorted(values, "right")

    def ranks(counts: np.ndarray) -> np.ndarray:
        up_to = np.zeros((len(values) + 1, counts.shape[1]))
        counts.take(order, axis=0).cumsum(axis=0, out=up_to[1:])
        return up_to.take(lower, axis=0) + up_to.take(not_higher, axis=0) - len(values)

    return ranks


def _dot(counts: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return, for each resample, the sum of a * b over the drawn rows."""
    return np.einsum("ij,ij,ij->j", counts, a, b)


def spearman(x: np.ndarray, y: np.ndarray) -> Metric:
    ranks_of_x, ranks_of_y = _ranks(x), _ranks(y)

    def metric(counts: np.ndarray) -> np.ndarray:
        a, b = ranks_of_x(counts), ranks_of_y(counts)
        return _dot(counts, a, b) / np.sqrt(_dot(counts, a, a) * _dot(counts, b, b))

    return metric


def auc(scores: np.ndarray, is_yes: np.ndarray) -> Metric:
    """Return the metric of the chance that a yes scores higher than a no. A tie counts half."""
    ranks = _ranks(scores)

    def metric(counts: np.ndarray) -> np.ndarray:
        yes = is_yes @ counts
        return 0.5 + is_yes @ (counts * ranks(counts)) / (2 * yes * (len(scores) - yes))

    return metric


def kendall(x: np.ndarray, y: np.ndarray) -> Metric:
    def tau(resample: np.ndarray) -> float:
        if len(x) < 3:
            return np.nan
        rows = np.repeat(np.arange(len(x)), resample.astype(int))
        return stats.kendalltau(x[rows], y[rows], method="asymptotic").statistic

    return lambda counts: np.array([tau(resample) for resample in counts.T])


def best_threshold(scores: np.ndarray, is_yes: np.ndarray) -> float:
    """Return the least score to take for a yes, so that the most rows are right."""
    distinct, place = np.unique(scores, return_inverse=True)
    if not len(distinct):
        return 0.0
    gains = np.r_[0, np.bincount(place, 1 - 2.0 * is_yes).cumsum()]
    cuts = np.r_[distinct[0], (distinct[1:] + distinct[:-1]) / 2, distinct[-1] + 0.01]
    return float(cuts[gains.argmax()])


def weighted_mean(groups: Sequence[Draws], sizes: Sequence[int]) -> Estimate:
    """Return the size-weighted mean over the groups in which the metric is defined."""
    values = np.ma.masked_invalid([[group.value, *group.drawn] for group in groups])
    means = np.ma.filled(np.ma.average(values, axis=0, weights=sizes), np.nan)
    if np.isnan(means[1:]).all():
        return UNDEFINED
    # The resamples of a small group are biased, which would not average out over many groups.
    return Draws(float(means[0]), means[1:] - np.nanmean(means[1:]) + means[0]).estimate


def wilson(rate: float, size: float) -> Estimate:
    """Return Wilson's interval of a rate, which unlike a bootstrap's has a width at 0 and 1.

    `size` need not be whole.
    """
    weight = _Z**2 / size
    middle = (rate + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt((rate * (1 - rate) + weight / 4) / size) / (1 + weight)
    return Estimate(rate, min(max(middle - reach, 0), rate), max(min(middle + reach, 1), rate))


def share(count: int, size: int) -> Estimate:
    return wilson(count / size, size) if size else UNDEFINED


def student(values: np.ndarray, unit: float = 1) -> Estimate:
    """Return Student's t interval of the mean, as if one row had been `unit` further from it.

    A bootstrap is too sure of few rows, and wholly sure of rows that are all alike.
    """
    size = len(values)
    middle = float(values.mean())
    error = math.sqrt((((values - middle) ** 2).sum() + unit**2) / max(size - 1, 1) / size)
    reach = float(stats.t.ppf(0.975, max(size - 1, 1))) * error
    return Estimate(middle, middle - reach, middle + reach)


def of_mean(bootstrapped: Estimate, values: np.ndarray, unit: float = 1) -> Estimate:
    """Return a bootstrap's estimate of the mean, with an interval no narrower than Student's."""
    return bootstrapped.covering(student(values, unit)) if len(values) else bootstrapped


def never_exact(name: str, estimated: Estimate, size: int) -> Estimate:
    """Return the estimate with Wilson's interval if it is a share, or if all resamples agree.

    This holds only for a bounded metric, whose range is mapped to 0 to 1 and back.
    """
    if np.isnan(estimated.value) or name not in _LOWEST:
        return estimated
    if name != "accuracy" and estimated.high - estimated.low > 1e-9:
        return estimated
    lowest = _LOWEST[name]
    span = 1 - lowest
    _, low, high = wilson(float(np.clip((estimated.value - lowest) / span, 0, 1)), size)
    return Estimate(estimated.value, lowest + span * low, lowest + span * high)


def estimates(draws: Mapping[str, Draws], size: int) -> dict[str, Estimate]:
    """Return each metric's estimate from its draws on `size` rows."""
    return {name: never_exact(name, drawn.estimate, size) for name, drawn in draws.items()}


def cautious(difference: Estimate, p: float, differing: int) -> tuple[Estimate, float]:
    """Return a paired test's interval and p. Where the two disagree, the more cautious holds.

    `differing` is the number of rows on which the two systems differ.
    """
    # No paired test can say more than that all the rows which differ point one way.
    p = min(max(p, 2.0 ** (1 - differing)), 1.0)
    if p >= SIGNIFICANCE:
        return difference.covering(Estimate(0, 0, 0)), p
    return difference, SIGNIFICANCE if difference.low <= 0 <= difference.high else p


def is_significant(p: float | None, rows: int) -> bool:
    """Return whether a paired test on so many rows may name a winner."""
    return p is not None and p < SIGNIFICANCE and rows >= FEWEST_ROWS
