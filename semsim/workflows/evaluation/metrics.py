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
MANY_RESAMPLES, FEW_RESAMPLES = 1000, 200
_COUNTS_AT_ONCE = 200_000
_Z = float(stats.norm.ppf(0.975))
_LOWEST = {"accuracy": 0, "auc": 0, "pearson": -1, "spearman": -1, "kendall": -1}


class Estimate(NamedTuple):
    """A value with its 95% interval; NaN where it is undefined."""

    value: float
    low: float
    high: float

    def covering(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value, min(self.low, other.low), max(self.high, other.high))

    def within(self, lowest: float, highest: float) -> "Estimate":
        return Estimate(self.value, max(self.low, lowest), min(self.high, highest))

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
        found: dict[str, Any] = {"n": self.n}
        for name, pooled in self.pooled.items():
            found |= pooled.to_dict(name)
        parts = {
            "threshold": self.threshold,
            "confusion": self.confusion,
            "groups": {group: own.to_dict() for group, own in self.groups.items()} or None,
            "differences": self.differences,
            "declined": self.declined,
            "failed": self.failed,
            "unchecked": self.unchecked,
        }
        found |= {name: part for name, part in parts.items() if part is not None}
        for name, averaged in self.over_groups.items():
            found |= averaged.to_dict(name)
        return found


def resample_count(rows: int, groups: int = 1) -> int:
    return MANY_RESAMPLES if rows <= 10_000 and groups <= 50 else FEW_RESAMPLES


def resamples(size: int, count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Blocks of counts. The first column of all is the rows themselves, each drawn once."""
    step = max(_COUNTS_AT_ONCE // size, 1)
    for first in range(0, count + 1, step):
        width = min(step, count + 1 - first)
        drawn = rng.integers(size, size=(width - (first == 0), size))
        if first == 0:
            drawn = np.vstack([np.arange(size), drawn])
        places = drawn * width + np.arange(width)[:, None]
        yield np.bincount(places.ravel(), minlength=size * width).reshape(size, width).astype(float)


def bootstrap(
    named: Mapping[str, Metric],
    size: int,
    count: int | None = None,
    rng: np.random.Generator | None = None,
) -> dict[str, Draws]:
    """Every metric on the same resamples."""
    count = count or resample_count(size)
    if not size:
        return dict.fromkeys(named, Draws(np.nan, np.full(count, np.nan)))
    blocks = resamples(size, count, rng or np.random.default_rng(0))
    with np.errstate(invalid="ignore", divide="ignore"):
        found = np.hstack([[metric(counts) for metric in named.values()] for counts in blocks])
    return {name: Draws(float(own[0]), own[1:]) for name, own in zip(named, found, strict=True)}


def estimate(metric: Metric, size: int) -> Estimate:
    return bootstrap({"": metric}, size)[""].estimate


def mean(values: np.ndarray) -> Metric:
    return lambda counts: values @ counts / len(values)


def pearson(x: np.ndarray, y: np.ndarray) -> Metric:
    x, y = (values - values.sum() / max(len(values), 1) for values in (x, y))
    moments = np.array([x, y, x * x, y * y, x * y]) / max(len(x), 1)

    def metric(counts: np.ndarray) -> np.ndarray:
        mean_x, mean_y, xx, yy, xy = moments @ counts
        spread_x, spread_y = xx - mean_x**2, yy - mean_y**2
        varies = (spread_x > 1e-9 * xx) & (spread_y > 1e-9 * yy)
        r = (xy - mean_x * mean_y) / np.sqrt(spread_x * spread_y)
        return np.where(varies, r.clip(-1, 1), np.nan)

    return metric


def _ranks(values: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """For each row, how many drawn values are lower less how many are higher."""
    order = np.argsort(values)
    lower, not_higher = (values[order].searchsorted(values, side) for side in ("left", "right"))

    def ranks(counts: np.ndarray) -> np.ndarray:
        up_to = np.zeros((len(values) + 1, counts.shape[1]))
        counts.take(order, axis=0).cumsum(axis=0, out=up_to[1:])
        return up_to.take(lower, axis=0) + up_to.take(not_higher, axis=0) - len(values)

    return ranks


def spearman(x: np.ndarray, y: np.ndarray) -> Metric:
    ranks_of_x, ranks_of_y = _ranks(x), _ranks(y)

    def metric(counts: np.ndarray) -> np.ndarray:
        a, b = ranks_of_x(counts), ranks_of_y(counts)
        ab, aa, bb = (np.einsum("ij,ij,ij->j", counts, *two) for two in ((a, b), (a, a), (b, b)))
        return ab / np.sqrt(aa * bb)

    return metric


def auc(scores: np.ndarray, is_yes: np.ndarray) -> Metric:
    """The chance that a yes scores higher than a no. A tie counts half."""
    ranks = _ranks(scores)

    def metric(counts: np.ndarray) -> np.ndarray:
        yes = is_yes @ counts
        return 0.5 + is_yes @ (counts * ranks(counts)) / (2 * yes * (len(scores) - yes))

    return metric


def kendall(x: np.ndarray, y: np.ndarray) -> Metric:
    def tau(counts: np.ndarray) -> float:
        rows = np.repeat(np.arange(len(x)), counts.astype(int))
        return stats.kendalltau(x[rows], y[rows], method="asymptotic").statistic

    return lambda counts: np.array([tau(own) if len(x) > 2 else np.nan for own in counts.T])


def best_threshold(scores: np.ndarray, is_yes: np.ndarray) -> float:
    """The least score to take for a yes, so that the most rows are right."""
    distinct, place = np.unique(scores, return_inverse=True)
    if not len(distinct):
        return 0.0
    gains = np.r_[0, np.bincount(place, 1 - 2.0 * is_yes).cumsum()]
    cuts = np.r_[distinct[0], (distinct[1:] + distinct[:-1]) / 2, distinct[-1] + 0.01]
    return float(cuts[gains.argmax()])


def weighted_mean(groups: Sequence[Draws], sizes: Sequence[int]) -> Estimate:
    """Of the groups in which the metric is defined."""
    values = np.ma.masked_invalid([[own.value, *own.drawn] for own in groups])
    means = np.ma.filled(np.ma.average(values, axis=0, weights=sizes), np.nan)
    if np.isnan(means[1:]).all():
        return UNDEFINED
    # The resamples of a small group are biased, which would not average out over many groups.
    return Draws(float(means[0]), means[1:] - np.nanmean(means[1:]) + means[0]).estimate


def wilson(rate: float, size: float) -> Estimate:
    """Unlike a bootstrap's, this interval has a width at 0 and at 1. `size` need not be whole."""
    weight = _Z**2 / size
    middle = (rate + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt((rate * (1 - rate) + weight / 4) / size) / (1 + weight)
    return Estimate(rate, min(max(middle - reach, 0), rate), max(min(middle + reach, 1), rate))


def share(count: int, size: int) -> Estimate:
    return wilson(count / size, size) if size else UNDEFINED


def student(values: np.ndarray, unit: float = 1) -> Estimate:
    """Student's t interval of the mean, as if one row had been `unit` further from it.

    A bootstrap is too sure of few rows, and wholly sure of rows that are all alike.
    """
    size, middle = len(values), float(values.mean())
    error = math.sqrt((((values - middle) ** 2).sum() + unit**2) / max(size - 1, 1) / size)
    reach = float(stats.t.ppf(0.975, max(size - 1, 1))) * error
    return Estimate(middle, middle - reach, middle + reach)


def of_mean(found: Estimate, values: np.ndarray, unit: float = 1) -> Estimate:
    """A bootstrap's interval of the mean, widened to Student's."""
    return found.covering(student(values, unit)) if len(values) else found


def never_exact(name: str, found: Estimate, size: int) -> Estimate:
    """A bounded metric gets Wilson's interval where it is a share, or all resamples agree."""
    if np.isnan(found.value) or name not in _LOWEST:
        return found
    if name != "accuracy" and found.high - found.low > 1e-9:
        return found
    lowest = _LOWEST[name]
    _, low, high = wilson(float(np.clip((found.value - lowest) / (1 - lowest), 0, 1)), size)
    return Estimate(found.value, *(lowest + (1 - lowest) * end for end in (low, high)))
