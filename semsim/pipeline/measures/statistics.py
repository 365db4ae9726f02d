"""What measures need beyond one pair: corpus statistics, and work best done for many at once."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.registry import MEASURES

Fit = Callable[[Sequence[AlignedPair], np.ndarray], dict[str, Any]]
Prepare = Callable[[Sequence[AlignedPair]], None]

STATISTICS: dict[str, Fit] = {}
"""The function that fits each statistic, by the name under which measures need it."""

LEARNT_FROM_GOLD: set[str] = set()
"""The statistics that see the gold, and so must be fitted anew for each fold."""

_PREPARATIONS: dict[str, Prepare] = {}


def statistic(name: str, learns_from_gold: bool = False) -> Callable[[Fit], Fit]:
    """Register a function from training pairs and their gold to what the model stores of them."""
    if learns_from_gold:
        LEARNT_FROM_GOLD.add(name)
    return lambda fit: STATISTICS.setdefault(name, fit)


def preparation(need: str) -> Callable[[Prepare], Prepare]:
    """Register a function that does in one batch what each pair would else do by itself."""
    return lambda prepare: _PREPARATIONS.setdefault(need, prepare)


def needs(measures: Iterable[str]) -> set[str]:
    """Return the resources and statistics that any of the named measures needs."""
    return {need for name in measures for need in MEASURES[name].needs}


def fit_statistics(
    measures: Iterable[str], pairs: Sequence[AlignedPair], gold: np.ndarray
) -> dict[str, Any]:
    """Return the statistics that the measures need, fitted to the training pairs."""
    needed = needs(measures)
    return {name: fit(pairs, gold) for name, fit in STATISTICS.items() if name in needed}


def prepare(needed: set[str], pairs: Sequence[AlignedPair]) -> None:
    """Run the batch preparations that are registered for these needs."""
    if not pairs:
        return
    for need in sorted(needed & _PREPARATIONS.keys()):
        _PREPARATIONS[need](pairs)


def feature_matrix(measures: Sequence[str], pairs: Sequence[AlignedPair]) -> np.ndarray:
    """Return the measures' values, with a row for each pair and a column for each measure."""
    prepare(needs(measures), pairs)
    rows = [[MEASURES[name](pair) for name in measures] for pair in pairs]
    return np.array(rows, float).reshape(len(pairs), len(measures))
