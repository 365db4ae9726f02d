"""Paired significance tests of two systems, and the slices in which each is ahead."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from semsim.workflows.evaluation import metrics
from semsim.workflows.evaluation.metrics import Draws, Estimate
from semsim.workflows.evaluation.slices import Slice, find_slices
from semsim.workflows.evaluation.systems import System

SIGNIFICANCE, FEWEST_ROWS = 0.05, 10


class PairedTest(NamedTuple):
    first: str
    second: str
    metric: str
    n: int
    difference: Estimate
    """The first less the second."""
    p: float | None
    first_wins: list[Slice]
    second_wins: list[Slice]

    @property
    def winner(self) -> str | None:
        if self.p is None or self.p >= SIGNIFICANCE or self.n < FEWEST_ROWS:
            return None
        if self.difference.low > 0:
            return self.first
        return self.second if self.difference.high < 0 else None


def lead(first: System, second: System) -> np.ndarray:
    """For each row, how much smaller the first system's loss is."""
    return second.loss - first.loss


def paired_test(first: System, second: System, candidates: Mapping[str, np.ndarray]) -> PairedTest:
    rows, metric = np.flatnonzero(first.known & second.known), first.headline
    one, two = first.metrics_on(rows)[metric], second.metrics_on(rows)[metric]
    draws = metrics.bootstrap({metric: lambda counts: one(counts) - two(counts)}, len(rows))[metric]
    leads, p, difference = lead(first, second), None, draws.estimate
    if not np.isnan(difference.value):
        p = _bootstrap_p(draws) if metric == "pearson" else _permutation_p(leads[rows])
        # No paired test can say more than that all the rows which differ point one way.
        differing = int((first.values[rows] != second.values[rows]).sum())
        p = min(max(p, 2.0 ** (1 - differing)), 1.0)
        gaps = np.full(len(rows), difference.value) if metric == "pearson" else leads[rows]
        difference, p = _in_agreement(metrics.of_mean(difference, gaps, first.unit), p)
    wins = [[s for s in find_slices(own, candidates) if s.loss.low > 0] for own in (leads, -leads)]
    return PairedTest(first.name, second.name, metric, len(rows), difference, p, *wins)


def _in_agreement(difference: Estimate, p: float) -> tuple[Estimate, float]:
    """The interval and the test are two methods. Where they disagree, the more cautious holds."""
    if p >= SIGNIFICANCE:
        return difference.covering(Estimate(0, 0, 0)), p
    return difference, SIGNIFICANCE if difference.low <= 0 <= difference.high else p


def _bootstrap_p(draws: Draws) -> float:
    drawn = draws.drawn[~np.isnan(draws.drawn)]
    rarer = min((drawn <= 0).sum(), (drawn >= 0).sum())
    return float(2 * (rarer + 1) / (len(drawn) + 1))


def _permutation_p(leads: np.ndarray) -> float:
    """A paired permutation test, which swaps the two systems on random rows.

    Unlike a bootstrap, this keeps its false positive rate on few rows.
    """
    leads, rng = leads[leads != 0], np.random.default_rng(0)
    count = 2 * metrics.resample_count(len(leads)) - 1
    swapped = np.array([leads @ (rng.random(len(leads)) < 0.5) for _ in range(count)])
    as_far = abs(leads.sum() - 2 * swapped) >= abs(leads.sum()) - 1e-9
    return float((1 + as_far.sum()) / (1 + count))
