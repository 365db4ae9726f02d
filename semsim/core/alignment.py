"""From a matrix of similarities to links. Nothing here knows about language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import scipy

Kind = Literal["one-to-one", "one-to-many"]
ONE_TO_ONE: Kind = "one-to-one"
ONE_TO_MANY: Kind = "one-to-many"

Constraints = Mapping[tuple[int, int], bool]
"""Links by the positions of their words: true if forced, false if forbidden."""

_TIE_BREAK = 1e-9
_MOST_CELLS = 16_000_000
"""4,000 words a side, which is about as many as prose has within the limit on its length."""


class Link(NamedTuple):
    a: int
    b: int
    weight: float
    kind: Kind = ONE_TO_ONE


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
    count = -(-height * width // _MOST_CELLS) or 1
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
    step = max(1, _MOST_CELLS // 2 // width)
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


def mirror(links: Sequence[Link]) -> list[Link]:
    return [Link(link.b, link.a, link.weight, link.kind) for link in links]


class Block(NamedTuple):
    """The weights between some rows and some columns of a matrix."""

    rows: Sequence[int]
    columns: Sequence[int]
    weights: np.ndarray


@dataclass(frozen=True, eq=False)
class Alignment:
    """A matrix and the links chosen from it, in the positions of the words that it compares."""

    rows: Sequence[int]
    columns: Sequence[int]
    blocks: Sequence[Block]
    """The matrix, which is 0 outside them. No two share a row or a column."""
    cells: Sequence[Link]
    """Links as rows and columns of the matrix. Those of weight 0 count in means."""

    @classmethod
    def of(
        cls, rows: Sequence[int], columns: Sequence[int], weights: np.ndarray, cells: Sequence[Link]
    ) -> "Alignment":
        kept = weights.astype(np.float32) if weights.size > _MOST_CELLS // 100 else weights
        return cls(rows, columns, [Block(range(len(rows)), range(len(columns)), kept)], cells)

    @classmethod
    def optimal(
        cls, rows: Sequence[int], columns: Sequence[int], weights: np.ndarray
    ) -> "Alignment":
        links = match(weights)
        return cls.of(rows, columns, weights, links + extend(weights, links))

    @classmethod
    def joined(
        cls,
        rows: Sequence[int],
        columns: Sequence[int],
        parts: Iterable[tuple[Sequence[int], Sequence[int], "Alignment"]],
    ) -> "Alignment":
        """From the alignments of parts, each with the rows and columns that it has in the whole."""
        blocks, cells = [], []
        for own_rows, own_columns, part in parts:
            blocks.append(Block(own_rows, own_columns, part.weights))
            cells += [c._replace(a=own_rows[c.a], b=own_columns[c.b]) for c in part.cells]
        return cls(rows, columns, blocks, cells)

    def mirrored(self) -> "Alignment":
        blocks = [Block(columns, rows, weights.T) for rows, columns, weights in self.blocks]
        return Alignment(self.columns, self.rows, blocks, mirror(self.cells))

    @property
    def weights(self) -> np.ndarray:
        shape = (len(self.rows), len(self.columns))
        if self.blocks and self.blocks[0].weights.shape == shape:
            return self.blocks[0].weights
        whole = np.zeros(shape, np.float32)
        for rows, columns, weights in self.blocks:
            whole[np.ix_(rows, columns)] = weights
        return whole

    def strongest(self) -> tuple[np.ndarray, np.ndarray]:
        """The largest weight in each row, and in each column."""
        of_rows, of_columns = np.zeros(len(self.rows)), np.zeros(len(self.columns))
        for rows, columns, weights in self.blocks:
            of_rows[rows], of_columns[columns] = weights.max(axis=1), weights.max(axis=0)
        return of_rows, of_columns

    @cached_property
    def links(self) -> list[Link]:
        """The links that have any weight, as positions of words."""
        return sorted(
            Link(self.rows[i], self.columns[j], weight, kind)
            for i, j, weight, kind in self.cells
            if weight > 0
        )

    def candidates(self, side: str, position: int, count: int) -> list[tuple[int, float]]:
        """The words on the other side that are most similar to one word, best first."""
        own, other = (self.rows, self.columns) if side == "a" else (self.columns, self.rows)
        line = own.index(position) if position in own else -1
        for rows, columns, weights in self.blocks:
            if side == "b":
                rows, columns, weights = columns, rows, weights.T
            if line in rows:
                found = weights[rows.index(line)]
                best = np.argsort(-found, kind="stable")[:count]
                return [(other[columns[k]], float(found[k])) for k in best if found[k] > 0]
        return []
