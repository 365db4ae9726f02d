"""Finds the groups of rows in which a loss is higher than chance allows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from semsim.workflows.evaluation import metrics

FALSE_ALARM_RATE = 0.01
"""The family-wise error rate: the chance of reporting any slice when the loss is pure noise."""

_SMALLEST, _MOST, _SHUFFLES = 5, 8, 999


class Slice(NamedTuple):
    name: str
    rows: np.ndarray
    loss: metrics.Estimate
    elsewhere: float
    p: float
    """Corrected for all the slices tried."""


def find_slices(loss: np.ndarray, candidates: Mapping[str, np.ndarray]) -> list[Slice]:
    """Each slice is tested against the worst slice of shuffled losses (Westfall and Young's max-T).

    `loss` is NaN for rows to leave out, and each candidate is a list of row numbers.
    """
    known = ~np.isnan(loss)
    total = known.sum()
    usable = {name: rows[known[rows]] for name, rows in candidates.items()}
    usable = {name: rows for name, rows in usable.items() if _SMALLEST <= len(rows) <= 0.75 * total}
    if not usable or np.ptp(loss[known]) < 1e-9:
        return []
    standard = ((loss[known] - loss[known].mean()) / loss[known].std()).astype(np.float32)
    sizes = np.array([len(rows) for rows in usable.values()])
    weights = np.repeat(1 / np.sqrt(sizes * (1 - sizes / total)), sizes).astype(np.float32)
    places = (known.cumsum() - 1)[np.concatenate(list(usable.values()))]
    members = sparse.csr_array((weights, places, np.r_[0, sizes.cumsum()]), (len(sizes), total))

    rng = np.random.default_rng(0)
    shuffles = _SHUFFLES if total <= 20_000 else _SHUFFLES // 5
    by_chance = np.array([(members @ rng.permutation(standard)).max() for _ in range(shuffles)])
    scores = dict(zip(usable, members @ standard, strict=True))
    found: list[Slice] = []
    remaining = known.copy()
    for name in sorted(scores, key=lambda name: -scores[name]):
        score, rows = scores[name], usable[name]
        p = (1 + (by_chance >= score - 1e-6).sum()) / (1 + shuffles)
        if p > FALSE_ALARM_RATE or len(found) == _MOST:
            break
        new = rows[remaining[rows]]
        excess = (loss[new] - loss[remaining].mean()).sum() if len(new) else 0
        if found and excess <= 3 * loss[remaining].std() * np.sqrt(len(new)):
            continue  # it only repeats a slice that is listed already
        remaining[rows] = False
        own = _mean_loss(loss[rows], loss[known])
        elsewhere = (loss[known].sum() - loss[rows].sum()) / (total - len(rows))
        found.append(Slice(name, rows, own, float(elsewhere), float(p)))
    return found


def _mean_loss(own: np.ndarray, of_all: np.ndarray) -> metrics.Estimate:
    found = metrics.estimate(metrics.mean(own), len(own))
    return metrics.of_mean(found, own, np.ptp(of_all) / 5).within(of_all.min(), of_all.max())
