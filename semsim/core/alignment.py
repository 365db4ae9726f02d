"""The weights between the words of two texts, and the links chosen from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.link import Link, mirror
from semsim.runtime.caching import cached_property

MOST_CELLS = 16_000_000
"""4,000 words a side, which is about as many as prose has within the limit on its length."""


class WeightBlock(NamedTuple):
    """The weights between some rows and some columns of a matrix."""

    rows: Sequence[int]
    columns: Sequence[int]
    weights: np.ndarray


@dataclass(frozen=True, eq=False)
class Alignment:
    """A matrix and the links chosen from it, in the positions of the words that it compares."""

    rows: Sequence[int]
    columns: Sequence[int]
    blocks: Sequence[WeightBlock]
    """The matrix, which is 0 outside them. No two share a row or a column."""
    cells: Sequence[Link]
    """Links as rows and columns of the matrix. Those of weight 0 count in means."""

    @classmethod
    def of(
        cls, rows: Sequence[int], columns: Sequence[int], weights: np.ndarray, cells: Sequence[Link]
    ) -> "Alignment":
        kept = weights.astype(np.float32) if weights.size > MOST_CELLS // 100 else weights
        return cls(rows, columns, [WeightBlock(range(len(rows)), range(len(columns)), kept)], cells)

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
            blocks.append(WeightBlock(own_rows, own_columns, part.weights))
            cells += [c._replace(a=own_rows[c.a], b=own_columns[c.b]) for c in part.cells]
        return cls(rows, columns, blocks, cells)

    def mirrored(self) -> "Alignment":
        blocks = [WeightBlock(columns, rows, weights.T) for rows, columns, weights in self.blocks]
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
