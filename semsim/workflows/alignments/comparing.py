"""The paired test of two systems' alignment error rates."""

from typing import Any, NamedTuple

import numpy as np

from semsim.workflows import metrics
from semsim.workflows.alignments.scoring import Counts, ScoredSystem
from semsim.workflows.metrics import Estimate
from semsim.workflows.tables.table import counted

_SWAPS_AT_ONCE = 100  # bounds the memory that the permutation test takes
_SMALLEST_P_SHOWN = 0.001


class LinkComparison(NamedTuple):
    """Two systems on the same `n` sentence pairs."""

    first: str
    second: str
    n: int
    difference: Estimate
    """The first's AER less the second's."""
    p: float | None

    @property
    def winner(self) -> str | None:
        if not metrics.is_significant(self.p, self.n):
            return None
        return self.first if self.difference.value < 0 else self.second

    @property
    def text(self) -> str:
        """The outcome in a sentence."""
        if self.p is None:
            return f"{self.first} and {self.second} cannot be compared, as one has no AER."
        ahead, behind = self.first, self.second
        gap, low, high = (100 * figure for figure in self.difference)
        if gap > 0:
            ahead, behind = behind, ahead
        else:
            gap, low, high = -gap, -high, -low
        p = f"p < {_SMALLEST_P_SHOWN}" if self.p < _SMALLEST_P_SHOWN else f"p = {self.p:.3f}"
        lead = f"{gap:z.1f} points lower (95% interval {low:z.1f} to {high:z.1f}, {p})"
        if self.winner:
            return f"{ahead} is better than {behind}: its AER is {lead}."
        opening = (
            f"{self.first} and {self.second} cannot be told apart on {counted(self.n, 'pair')}"
        )
        if gap == 0:
            return f"{opening}: their AER is the same."
        if self.n < metrics.FEWEST_ROWS:
            return f"{opening}, which is too few: the AER of {ahead} is {gap:.1f} points lower."
        return f"{opening}: the AER of {ahead} is {lead}, which may be chance."

    def to_dict(self) -> dict[str, Any]:
        return {
            "first": self.first,
            "second": self.second,
            "metric": "aer",
            **self.difference.to_dict("difference"),
            "p": self.p,
            "winner": self.winner,
            "text": self.text,
        }


def compare(first: ScoredSystem, second: ScoredSystem) -> LinkComparison:
    """Return the difference in AER, with a paired bootstrap's interval and a permutation's p."""
    size = len(first.corpus)
    of_first, of_second = first.metrics["aer"], second.metrics["aer"]
    difference = metrics.estimate(lambda drawn: of_first(drawn) - of_second(drawn), size)
    if np.isnan(difference.value):
        return LinkComparison(first.name, second.name, size, difference, None)
    differs = (_terms(first.counts) != _terms(second.counts)).any(axis=0)
    p = _permutation_p(first.counts, second.counts)
    difference, p = metrics.cautious(difference, p, int(differs.sum()))
    return LinkComparison(first.name, second.name, size, difference, p)


def _terms(counts: Counts) -> np.ndarray:
    """Return what each sentence pair adds to AER's numerator and to its denominator."""
    return np.array([counts.errors, counts.at_stake], float)


def _permutation_p(first: Counts, second: Counts) -> float:
    """Return the share of random swaps of the systems' sentences that leave as large a gap."""
    of_first, of_second = _terms(first), _terms(second)
    changes = of_second - of_first
    size = changes.shape[1]

    def gaps(is_swapped: np.ndarray) -> np.ndarray:
        moved = changes @ is_swapped
        errors_1, at_stake_1 = of_first.sum(axis=1, keepdims=True) + moved
        errors_2, at_stake_2 = of_second.sum(axis=1, keepdims=True) - moved
        return abs(errors_1 / at_stake_1.clip(1) - errors_2 / at_stake_2.clip(1))

    (observed,) = gaps(np.zeros((size, 1)))
    rng = np.random.default_rng(0)
    blocks = 2 * metrics.resample_count(size) // _SWAPS_AT_ONCE
    swapped = np.hstack([gaps(rng.random((size, _SWAPS_AT_ONCE)) < 0.5) for _ in range(blocks)])
    return float((1 + (swapped >= observed - 1e-12).sum()) / (1 + len(swapped)))
