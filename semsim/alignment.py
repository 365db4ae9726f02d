"""From a matrix of similarities to links. Nothing here knows about language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

Kind = Literal["one-to-one", "one-to-many"]
ONE_TO_ONE: Kind = "one-to-one"
ONE_TO_MANY: Kind = "one-to-many"

Constraints = Mapping[tuple[int, int], bool]
"""Links by the positions of their words: true if forced, false if forbidden."""

_TIE_BREAK = 1e-9


class Link(NamedTuple):
    a: int
    b: int
    weight: float
    kind: Kind = ONE_TO_ONE


def _prefer_near(weights: np.ndarray) -> np.ndarray:
    """Weights lowered by a trifle that grows with distance, so that ties go to the nearer word."""
    rows, columns = ((np.arange(size) + 0.5) / size for size in weights.shape)
    return weights - _TIE_BREAK * np.subtract.outer(rows, columns) ** 2


def match(weights: np.ndarray) -> list[Link]:
    """The one-to-one links with the largest total weight, one for each word of the shorter side."""
    if not weights.size:
        return []
    rows, columns = linear_sum_assignment(_prefer_near(weights), maximize=True)
    return [Link(int(i), int(j), float(weights[i, j])) for i, j in zip(rows, columns, strict=True)]


def extend(weights: np.ndarray, links: Sequence[Link]) -> list[Link]:
    """A link from each leftover word of the longer side to its most similar word in the shorter."""
    height, width = weights.shape
    if not weights.size:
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


@dataclass(frozen=True, eq=False)
class Alignment:
    """A matrix and the links chosen from it, in the positions of the words that it compares."""

    rows: Sequence[int]
    columns: Sequence[int]
    weights: np.ndarray
    cells: Sequence[Link]
    """Links as rows and columns of the matrix. Those of weight 0 count in means."""

    @classmethod
    def optimal(
        cls, rows: Sequence[int], columns: Sequence[int], weights: np.ndarray
    ) -> "Alignment":
        links = match(weights)
        return cls(rows, columns, weights, links + extend(weights, links))

    @property
    def links(self) -> list[Link]:
        """The links that have any weight, as positions of words."""
        found = (c._replace(a=self.rows[c.a], b=self.columns[c.b]) for c in self.cells)
        return sorted(link for link in found if link.weight > 0)

    def candidates(self, side: str, position: int, count: int) -> list[tuple[int, float]]:
        """The words on the other side that are most similar to one word, best first."""
        own, other = (self.rows, self.columns) if side == "a" else (self.columns, self.rows)
        if position not in own:
            return []
        weights = (self.weights if side == "a" else self.weights.T)[own.index(position)]
        best = np.argsort(-weights, kind="stable")[:count]
        return [(other[k], float(weights[k])) for k in best if weights[k] > 0]
