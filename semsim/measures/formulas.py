"""Small formulas that several families use. Each gives None where it is undefined."""

from collections.abc import Collection, Sequence

import numpy as np


def jaccard(a: Collection[object], b: Collection[object]) -> float | None:
    union = {*a, *b}
    return len(set(a).intersection(b)) / len(union) if union else None


def mean(values: Collection[float]) -> float | None:
    return sum(values) / len(values) if values else None


def containment(a: Collection[object], b: Collection[object]) -> float | None:
    return len(set(a).intersection(b)) / len(set(a)) if a else None


def ngrams(items: Sequence[str], n: int) -> set[tuple[str, ...]]:
    return set(zip(*(items[start:] for start in range(n)), strict=False))


def correlation(a: np.ndarray, b: np.ndarray) -> float | None:
    return float(np.corrcoef(a, b)[0, 1]) if len(a) > 1 and np.ptp(a) and np.ptp(b) else None
