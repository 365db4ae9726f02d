"""Sentences on what stands out, each with its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from semsim.evaluation.metrics import TITLES
from semsim.evaluation.slices import Duel, Slice
from semsim.evaluation.systems import System


@dataclass(frozen=True, eq=False)
class Finding:
    text: str
    system: str
    rows: np.ndarray


def weaknesses(system: System, slices: Sequence[Slice]) -> Iterator[Finding]:
    for weak in slices[:2]:
        here, elsewhere = system.describe(weak.loss.value), system.describe(weak.elsewhere)
        text = (
            f"{system.name} is weak on the {len(weak.rows):,} rows with {weak.name}: "
            f"{system.loss_title} {here}, against {elsewhere} elsewhere."
        )
        yield Finding(text, system.name, weak.rows)


def verdict(duel: Duel) -> Finding:
    better, worse, lead = duel.first.name, duel.second.name, duel.lead
    difference, low, high = duel.test.difference
    if difference < 0:
        better, worse, lead, low, high = worse, better, -lead, -high, -low
    claim = f"{better} beats {worse}" if low > 0 else f"{better} and {worse} cannot be told apart"
    text = (
        f"{claim}: {TITLES[duel.metric]} differs by {abs(difference):.3f} "
        f"(95% interval {low:.3f} to {high:.3f})."
    )
    return Finding(text, worse, np.flatnonzero(lead > 0))
