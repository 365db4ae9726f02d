"""Corpus statistics: fitted once on the training texts, and stored in the model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from semsim.measures.registry import MEASURES
from semsim.pair import Pair

Fit = Callable[[Sequence[Pair], np.ndarray], dict[str, Any]]

STATISTICS: dict[str, Fit] = {}


def statistic(name: str) -> Callable[[Fit], Fit]:
    """Register a function from training pairs and their gold to JSON values and arrays."""
    return lambda fit: STATISTICS.setdefault(name, fit)


def fit_statistics(
    measures: Iterable[str], pairs: Sequence[Pair], gold: np.ndarray
) -> dict[str, Any]:
    needed = {need for name in measures for need in MEASURES[name].needs}
    return {name: fit(pairs, gold) for name, fit in STATISTICS.items() if name in needed}
