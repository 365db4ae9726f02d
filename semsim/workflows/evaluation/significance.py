"""Paired significance tests of two systems, and the slices in which each is ahead."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from semsim.workflows import metrics
from semsim.workflows.evaluation.slices import Slice, find_slices
from semsim.workflows.evaluation.systems import System
from semsim.workflows.metrics import Draws, Estimate


class PairedTest(NamedTuple):
    """Two systems on the `n` rows that both have, and the slices in which each wins."""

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
        if not metrics.is_significant(self.p, self.n):
            return None
        if self.difference.low > 0:
            return self.first
        return self.second if self.difference.high < 0 else None


def lead(first: System, second: System) -> np.ndarray:
    """Return, for each row, how much smaller the first system's loss is."""
    return second.loss - first.loss


def paired_test(first: System, second: System, candidates: Mapping[str, np.ndarray]) -> PairedTest:
    rows = np.flatnonzero(first.known & second.known)
    leads = lead(first, second)
    difference, p = _difference(first, second, rows)
    first_wins = _wins(leads, candidates)
    second_wins = _wins(-leads, candidates)
    return PairedTest(
        first.name, second.name, first.headline, len(rows), difference, p, first_wins, second_wins
    )


def _difference(first: System, second: System, rows: np.ndarray) -> tuple[Estimate, float | None]:
    """Return the first's headline metric less the second's, and its p unless it is undefined."""
    metric = first.headline
    of_first = first.metrics_on(rows)[metric]
    of_second = second.metrics_on(rows)[metric]
    named = {metric: lambda counts: of_first(counts) - of_second(counts)}
    draws = metrics.bootstrap(named, len(rows))[metric]
    difference = draws.estimate
    if np.isnan(difference.value):
        return difference, None
    if metric == "pearson":  # which is no mean over the rows
        gaps = np.full(len(rows), difference.value)
        p = _bootstrap_p(draws)
    else:
        gaps = lead(first, second)[rows]
        p = _permutation_p(gaps)
    differing = int((first.values[rows] != second.values[rows]).sum())
    widened = metrics.of_mean(difference, gaps, first.unit)
    bounded = widened.within(-float(first.span), float(first.span))
    return metrics.cautious(bounded, p, differing)


def _wins(leads: np.ndarray, candidates: Mapping[str, np.ndarray]) -> list[Slice]:
    """Return the slices in which the lead is unusually large, and surely above zero."""
    return [ahead for ahead in find_slices(leads, candidates) if ahead.loss.low > 0]


def _bootstrap_p(draws: Draws) -> float:
    drawn = draws.drawn[~np.isnan(draws.drawn)]
    rarer = min((drawn <= 0).sum(), (drawn >= 0).sum())
    return float(2 * (rarer + 1) / (len(drawn) + 1))


def _permutation_p(leads: np.ndarray) -> float:
    """Return the p of a paired permutation test, which swaps the systems on random rows.

    Unlike a bootstrap, this keeps its false positive rate on few rows.
    """
    leads = leads[leads != 0]
    rng = np.random.default_rng(0)
    count = 2 * metrics.resample_count(len(leads)) - 1
    swapped = np.array([leads @ (rng.random(len(leads)) < 0.5) for _ in range(count)])
    as_far = abs(leads.sum() - 2 * swapped) >= abs(leads.sum()) - 1e-9
    return float((1 + as_far.sum()) / (1 + count))
