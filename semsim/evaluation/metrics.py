"""Metrics with seeded percentile-bootstrap intervals.

A metric takes how often each row was drawn, so a resample needs no copy of the data.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

Metric = Callable[[np.ndarray], float]

TITLES = {
    "pearson": "Pearson's r",
    "spearman": "Spearman's ρ",
    "mse": "MSE",
    "accuracy": "accuracy",
    "mean": "mean score",
    "weighted_mean_pearson": "size-weighted mean of the groups' r",
}


class Estimate(NamedTuple):
    """A value with its 95% interval; NaN where it is undefined."""

    value: float
    low: float
    high: float

    def to_dict(self, name: str) -> dict[str, Any]:
        if np.isnan(self.value):
            return {name: None, f"{name}_ci": None}
        return {name: self.value, f"{name}_ci": [self.low, self.high]}

    def text(self, digits: int = 3) -> str:
        value, low, high = (f"{figure:.{digits}f}" for figure in self)
        return "–" if np.isnan(self.value) else f"{value} ({low} to {high})"


class PairedTest(NamedTuple):
    difference: Estimate
    p: float | None


class Measurement(NamedTuple):
    """All the metrics of one system on `n` rows."""

    n: int
    pooled: dict[str, Estimate]
    groups: dict[str, "Measurement"]
    over_groups: dict[str, Estimate]
    confusion: dict[str, dict[str, int]] | None = None
    differences: dict[str, int] | None = None

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"n": self.n}
        for name, pooled in self.pooled.items():
            found |= pooled.to_dict(name)
        groups = {group: own.to_dict() for group, own in self.groups.items()} or None
        parts = {"confusion": self.confusion, "groups": groups, "differences": self.differences}
        found |= {name: part for name, part in parts.items() if part is not None}
        for name, averaged in self.over_groups.items():
            found |= averaged.to_dict(name)
        return found


def resamples(size: int) -> Iterator[np.ndarray]:
    rng = np.random.default_rng(0)
    for _ in range(1000 if size <= 10_000 else 200):
        yield np.bincount(rng.integers(size, size=size), minlength=size).astype(float)


def mean(values: np.ndarray) -> Metric:
    return lambda counts: counts @ values / counts.sum()


def _correlation(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> float:
    x, y = (v - counts @ v / counts.sum() for v in (x, y))
    spreads = counts @ x**2, counts @ y**2
    return counts @ (x * y) / np.sqrt(spreads[0] * spreads[1]) if min(spreads) > 1e-18 else np.nan


def pearson(x: np.ndarray, y: np.ndarray) -> Metric:
    return lambda counts: _correlation(x, y, counts)


def spearman(x: np.ndarray, y: np.ndarray) -> Metric:
    places = [np.unique(values, return_inverse=True)[1] for values in (x, y)]

    def ranks(place: np.ndarray, counts: np.ndarray) -> np.ndarray:
        ties = np.bincount(place, counts)
        return (ties.cumsum() - ties / 2)[place]

    return lambda counts: _correlation(ranks(places[0], counts), ranks(places[1], counts), counts)


def weighted_mean_pearson(x: np.ndarray, y: np.ndarray, groups: np.ndarray) -> Metric:
    """Each group's own r, weighted by its size. Groups without an r are left out."""
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]

    def metric(counts: np.ndarray) -> float:
        total = size = 0.0
        for rows in members:
            drawn = counts[rows].sum()
            if drawn and not np.isnan(r := _correlation(x[rows], y[rows], counts[rows])):
                total, size = total + drawn * r, size + drawn
        return total / size if size else np.nan

    return metric


def estimate(metric: Metric, size: int) -> Estimate:
    return _bootstrap(metric, size)[0]


def _bootstrap(metric: Metric, size: int) -> tuple[Estimate, np.ndarray]:
    value = metric(np.ones(size)) if size else np.nan
    if np.isnan(value):
        return Estimate(np.nan, np.nan, np.nan), np.zeros(0)
    drawn = np.array([metric(counts) for counts in resamples(size)])
    low, high = np.nanquantile(drawn, [0.025, 0.975]).tolist()
    return Estimate(float(value), low, high), drawn[~np.isnan(drawn)]


def paired(first: Metric, second: Metric, size: int) -> PairedTest:
    """The first less the second on the same resamples, with a two-sided p."""
    difference, drawn = _bootstrap(lambda counts: first(counts) - second(counts), size)
    if np.isnan(difference.value):
        return PairedTest(difference, None)
    rarer = min((drawn <= 0).sum(), (drawn >= 0).sum())
    return PairedTest(difference, min(1.0, float(2 * (rarer + 1) / (len(drawn) + 1))))
