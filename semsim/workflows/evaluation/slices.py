"""Finds the groups of rows in which a loss is higher than chance allows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semsim.workflows import metrics

FALSE_ALARM_RATE = 0.01
"""The family-wise error rate: the chance of reporting any slice when the loss is pure noise."""

_FEWEST_ROWS = 5  # in a slice
_GREATEST_SHARE = 0.75  # of all rows; a larger slice leaves too little to be set against
_MOST_SLICES = 8  # that are reported
_SHUFFLES = 999  # so that p is a multiple of 0.001
_FEW_SHUFFLES = 199  # for more rows than the next, where many would be slow
_MOST_ROWS_FOR_MANY = 20_000


class Slice(NamedTuple):
    """A group of rows with its mean loss, and the mean loss of all other rows."""

    name: str
    rows: np.ndarray
    loss: metrics.Estimate
    elsewhere: float
    p: float
    """Corrected for all the slices tried."""


def find_slices(loss: np.ndarray, candidates: Mapping[str, np.ndarray]) -> list[Slice]:
    """Return the candidates whose loss is higher than chance allows, the worst first.

    Each is tested against the worst slice of shuffled losses (Westfall and Young's max-T).
    `loss` is NaN for rows to leave out, and each candidate is a list of row numbers.
    """
    known = ~np.isnan(loss)
    total = known.sum()
    tried = {}
    for name, members in candidates.items():
        rows = members[known[members]]
        if _FEWEST_ROWS <= len(rows) <= _GREATEST_SHARE * total:
            tried[name] = rows
    if not tried or np.ptp(loss[known]) < 1e-9:
        return []
    observed, by_chance = _z_scores(loss, list(tried.values()))
    scores = dict(zip(tried, observed, strict=True))

    slices: list[Slice] = []
    remaining = known.copy()
    for name in sorted(scores, key=lambda name: -scores[name]):
        p = (1 + (by_chance >= scores[name] - 1e-6).sum()) / (1 + len(by_chance))
        if p > FALSE_ALARM_RATE or len(slices) == _MOST_SLICES:
            break
        rows = tried[name]
        if slices and not _adds_something(rows, loss, remaining):
            continue
        remaining[rows] = False
        here = _mean_loss(loss[rows], loss[known])
        elsewhere = (loss[known].sum() - loss[rows].sum()) / (total - len(rows))
        slices.append(Slice(name, rows, here, float(elsewhere), float(p)))
    return slices


def _z_scores(loss: np.ndarray, groups: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Return each group's z-score of its loss, and the highest of any group in each shuffle."""
    known = ~np.isnan(loss)
    total = known.sum()
    standard = ((loss[known] - loss[known].mean()) / loss[known].std()).astype(np.float32)
    # A line for each group, so that one product with the losses gives all the z-scores.
    sizes = np.array([len(rows) for rows in groups])
    weights = np.repeat(1 / np.sqrt(sizes * (1 - sizes / total)), sizes).astype(np.float32)
    places = (known.cumsum() - 1)[np.concatenate(groups)]
    members = sparse.csr_array((weights, places, np.r_[0, sizes.cumsum()]), (len(sizes), total))

    rng = np.random.default_rng(0)
    shuffles = _SHUFFLES if total <= _MOST_ROWS_FOR_MANY else _FEW_SHUFFLES
    by_chance = np.array([(members @ rng.permutation(standard)).max() for _ in range(shuffles)])
    return members @ standard, by_chance


def _adds_something(rows: np.ndarray, loss: np.ndarray, remaining: np.ndarray) -> bool:
    """Return whether those of the rows that no listed slice has are three standard errors worse."""
    new = rows[remaining[rows]]
    if not len(new):
        return False
    excess = (loss[new] - loss[remaining].mean()).sum()
    return excess > 3 * loss[remaining].std() * np.sqrt(len(new))


def _mean_loss(of_slice: np.ndarray, of_all: np.ndarray) -> metrics.Estimate:
    mean = metrics.estimate(metrics.mean(of_slice), len(of_slice))
    return metrics.of_mean(mean, of_slice, np.ptp(of_all) / 5).within(of_all.min(), of_all.max())
