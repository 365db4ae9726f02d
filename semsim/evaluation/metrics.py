"""Metrics with seeded percentile-bootstrap intervals.

A metric takes how often each row was drawn, so a resample needs no copy of the data.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

Metric = Callable[[np.ndarray], float]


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
        drawn = [(counts[m].sum(), m) for m in members if counts[m].any()]
        found = [(n, r) for n, m in drawn if not np.isnan(r := _correlation(x[m], y[m], counts[m]))]
        return sum(n * r for n, r in found) / sum(n for n, _ in found) if found else np.nan

    return metric


def estimate(name: str, metric: Metric, size: int) -> dict[str, Any]:
    """The metric under `name` and its 95% interval under `name_ci`; None where undefined."""
    return _bootstrap(name, metric, size)[0]


def _bootstrap(name: str, metric: Metric, size: int) -> tuple[dict[str, Any], np.ndarray]:
    value = metric(np.ones(size)) if size else np.nan
    if np.isnan(value):
        return {name: None, f"{name}_ci": None}, np.zeros(0)
    drawn = np.array([metric(counts) for counts in resamples(size)])
    return {name: float(value), f"{name}_ci": np.nanquantile(drawn, [0.025, 0.975]).tolist()}, drawn


def paired(first: Metric, second: Metric, size: int) -> dict[str, Any]:
    """The first less the second on the same resamples, with a two-sided p."""
    found, differences = _bootstrap(
        "difference", lambda counts: first(counts) - second(counts), size
    )
    if found["difference"] is None:
        return found | {"p": None}
    differences = differences[~np.isnan(differences)]
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    return found | {"p": min(1.0, float(2 * (rarer + 1) / (len(differences) + 1)))}
