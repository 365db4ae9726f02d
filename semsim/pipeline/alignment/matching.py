"""From a matrix of weights to links, by maximum-weight matching."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import scipy

from semsim.core.alignment import MOST_CELLS, Alignment
from semsim.core.link import ONE_TO_MANY, Constraints, Link, mirror

_TIE_BREAK = 1e-9
"""Far below any real difference between two weights."""


def optimal_alignment(
    rows: Sequence[int], columns: Sequence[int], weights: np.ndarray
) -> Alignment:
    """Return the heaviest one-to-one links, and a link for each word that they leave over."""
    links = match(weights)
    return Alignment.of(rows, columns, weights, links + extend(weights, links))


def _prefer_near(weights: np.ndarray) -> np.ndarray:
    """Weights lowered by a trifle that grows with distance, so that ties go to the nearer word."""
    rows, columns = ((np.arange(size) + 0.5) / size for size in weights.shape)
    lowered = np.subtract.outer(rows, columns)
    lowered *= lowered
    lowered *= -_TIE_BREAK
    lowered += weights
    return lowered


def match(weights: np.ndarray) -> list[Link]:
    """The one-to-one links with the largest total weight, one for each word of the shorter side."""
    if not weights.size:
        return []
    costs = _prefer_near(weights)
    rows, columns = scipy.optimize.linear_sum_assignment(np.negative(costs, out=costs))
    return list(map(Link, rows.tolist(), columns.tolist(), weights[rows, columns].tolist()))


def stretches(height: int, width: int) -> list[tuple[slice, slice]]:
    """A whole matrix or, where that is too large to match, equal blocks along its diagonal."""
    count = max(1, math.ceil(height * width / MOST_CELLS))
    rows, columns = ([size * k // count for k in range(count + 1)] for size in (height, width))
    return [(slice(*rows[k : k + 2]), slice(*columns[k : k + 2])) for k in range(count)]


def best_total(weights: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> float:
    """The total weight of `match(weights[rows][:, columns])`, without making a large matrix."""
    if len(rows) * len(columns) <= 10_000:
        return sum(link.weight for link in match(weights[np.ix_(rows, columns)]))
    height, width = weights.shape
    uses = np.vstack([np.repeat(np.eye(height), width, axis=1), np.tile(np.eye(width), height)])
    supplies = np.r_[np.bincount(rows, minlength=height), np.bincount(columns, minlength=width)]
    return -scipy.optimize.linprog(-weights.ravel(), A_ub=uses, b_ub=supplies).fun


def maxima(
    weights: Callable[[slice], np.ndarray], height: int, width: int
) -> tuple[np.ndarray, np.ndarray]:
    """The largest in each row and in each column, of a matrix that is made some rows at a time."""
    step = max(1, MOST_CELLS // 2 // width)
    blocks = (weights(slice(first, first + step)) for first in range(0, height, step))
    of_rows, of_columns = zip(*((b.max(axis=1), b.max(axis=0)) for b in blocks), strict=True)
    return np.concatenate(of_rows), np.max(of_columns, axis=0)


def extend(weights: np.ndarray, links: Sequence[Link]) -> list[Link]:
    """A link from each leftover word of the longer side to its most similar word in the shorter."""
    height, width = weights.shape
    if not weights.size or height == width:
        return []
    if height < width:
        return mirror(extend(weights.T, mirror(links)))
    best = _prefer_near(weights).argmax(axis=1)
    leftover = sorted(set(range(height)) - {link.a for link in links})
    return [Link(i, int(best[i]), float(weights[i, best[i]]), ONE_TO_MANY) for i in leftover]


def match_greedily(weights: np.ndarray) -> list[Link]:
    """The heaviest free link each time, in the order taken. It can miss the optimum."""
    free, links = _prefer_near(weights), []
    for _ in range(min(weights.shape)):
        i, j = map(int, np.unravel_index(free.argmax(), free.shape))
        links.append(Link(i, j, float(weights[i, j])))
        free[i], free[:, j] = -np.inf, -np.inf
    return links


def constrain(
    weights: np.ndarray,
    rows: Sequence[int],
    columns: Sequence[int],
    constraints: Constraints,
    least: float = 0.01,
) -> np.ndarray:
    """A forbidden link weighs nothing. A forced one has no rivals and weighs `least` or more."""
    if not constraints:
        return weights
    changed, forced = weights.copy(), np.zeros(weights.shape, bool)
    for (a, b), is_forced in constraints.items():
        cell = np.outer(np.equal(rows, a), np.equal(columns, b))
        changed[cell] = 0
        forced |= cell & is_forced
    changed[forced.any(axis=1)], changed[:, forced.any(axis=0)] = 0, 0
    return np.where(forced, np.maximum(weights, least), changed)
