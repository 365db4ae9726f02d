"""From a matrix of weights to links, by maximum-weight matching."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import scipy

from semsim.core.alignment import MOST_CELLS, Alignment
from semsim.core.link import ONE_TO_MANY, Constraints, Link, mirror

_TIE_BREAK = 1e-9
"""Far below any real difference between two weights."""
_MOST_CELLS_TO_EXPAND = 10_000
"""Above this size, `best_total` solves a linear program over the distinct words instead."""


def optimal_alignment(
    rows: Sequence[int], columns: Sequence[int], weights: np.ndarray
) -> Alignment:
    """Return the heaviest one-to-one links, and a link for each word that they leave over."""
    links = match(weights)
    return Alignment.of(rows, columns, weights, links + extend(weights, links))


def displacements(height: int, width: int) -> np.ndarray:
    """Return how much later in its text each word of A stands than each of B, from -1 to 1."""
    places_a = (np.arange(height) + 0.5) / height
    places_b = (np.arange(width) + 0.5) / width
    return np.subtract.outer(places_a, places_b)


def _prefer_near(weights: np.ndarray) -> np.ndarray:
    """Return the weights less a trifle that grows with distance, so ties go to the nearer word."""
    lowered = displacements(*weights.shape)  # changed in place, since it may be large
    lowered *= lowered
    lowered *= -_TIE_BREAK
    lowered += weights
    return lowered


def match(weights: np.ndarray) -> list[Link]:
    """Return the one-to-one links of largest total weight, one for each word of the short side."""
    if not weights.size:
        return []
    costs = _prefer_near(weights)
    rows, columns = scipy.optimize.linear_sum_assignment(np.negative(costs, out=costs))
    return list(map(Link, rows.tolist(), columns.tolist(), weights[rows, columns].tolist()))


def stretches(height: int, width: int) -> list[tuple[slice, slice]]:
    """Return a whole matrix or, if that is too large to match, equal blocks along its diagonal."""
    count = max(1, math.ceil(height * width / MOST_CELLS))
    blocks = []
    for block in range(count):
        rows = slice(height * block // count, height * (block + 1) // count)
        columns = slice(width * block // count, width * (block + 1) // count)
        blocks.append((rows, columns))
    return blocks


def best_total(weights: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> float:
    """Return the total weight of `match(weights[rows][:, columns])`.

    `rows` and `columns` index a small matrix, and may repeat. Many repeats are not written out.
    """
    if len(rows) * len(columns) <= _MOST_CELLS_TO_EXPAND:
        return sum(link.weight for link in match(weights[np.ix_(rows, columns)]))
    # A transport problem: each row and column may be used as often as it occurs.
    height, width = weights.shape
    uses = np.vstack([np.repeat(np.eye(height), width, axis=1), np.tile(np.eye(width), height)])
    supplies = np.r_[np.bincount(rows, minlength=height), np.bincount(columns, minlength=width)]
    return -scipy.optimize.linprog(-weights.ravel(), A_ub=uses, b_ub=supplies).fun


def maxima(
    weights: Callable[[slice], np.ndarray], height: int, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return the largest weight in each row and in each column, making some rows at a time."""
    step = max(1, MOST_CELLS // 2 // width)
    row_maxima = []
    column_maxima = []
    for first in range(0, height, step):
        block = weights(slice(first, first + step))
        row_maxima.append(block.max(axis=1))
        column_maxima.append(block.max(axis=0))
    return np.concatenate(row_maxima), np.max(column_maxima, axis=0)


def extend(weights: np.ndarray, links: Sequence[Link]) -> list[Link]:
    """Return a link from each leftover word of the longer side to its most similar word."""
    height, width = weights.shape
    if not weights.size or height == width:
        return []
    if height < width:
        return mirror(extend(weights.T, mirror(links)))
    best = _prefer_near(weights).argmax(axis=1)
    leftover = sorted(set(range(height)) - {link.a for link in links})
    return [Link(i, int(best[i]), float(weights[i, best[i]]), ONE_TO_MANY) for i in leftover]


def match_greedily(weights: np.ndarray) -> list[Link]:
    """Return the links got by taking the heaviest free one each time. It can miss the optimum."""
    free = _prefer_near(weights)
    links = []
    for _ in range(min(weights.shape)):
        i, j = map(int, np.unravel_index(free.argmax(), free.shape))
        links.append(Link(i, j, float(weights[i, j])))
        free[i] = -np.inf
        free[:, j] = -np.inf
    return links


def constrain(
    weights: np.ndarray,
    rows: Sequence[int],
    columns: Sequence[int],
    constraints: Constraints,
    least: float = 0.01,
) -> np.ndarray:
    """Return the weights with the user's constraints applied.

    A forbidden link weighs nothing. A forced one has no rivals, and weighs `least` or more.
    """
    if not constraints:
        return weights
    changed = weights.copy()
    forced = np.zeros(weights.shape, bool)
    for (a, b), is_forced in constraints.items():
        cell = np.outer(np.equal(rows, a), np.equal(columns, b))
        changed[cell] = 0
        if is_forced:
            forced |= cell
    changed[forced.any(axis=1)] = 0
    changed[:, forced.any(axis=0)] = 0
    return np.where(forced, np.maximum(weights, least), changed)
