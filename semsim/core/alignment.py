"""The weights between the words of two texts, and the links chosen from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.link import Link, mirror
from semsim.runtime.caching import cached_property

MOST_CELLS = 16_000_000
"""The largest matrix that is matched whole: 4,000 words a side, or about the longest prose."""
_MOST_CELLS_IN_DOUBLE_PRECISION = MOST_CELLS // 100
"""A larger matrix is kept in single precision, which halves its memory."""


class WeightBlock(NamedTuple):
    """The weights between some rows and some columns of a matrix."""

    rows: Sequence[int]
    columns: Sequence[int]
    weights: np.ndarray

    def transposed(self) -> "WeightBlock":
        return WeightBlock(self.columns, self.rows, self.weights.T)


@dataclass(frozen=True, eq=False)
class Alignment:
    """A matrix of weights between words, and the links that were chosen from it."""

    rows: Sequence[int]
    """For each row of the matrix, the position of its word in A."""
    columns: Sequence[int]
    """For each column, the position of its word in B."""
    blocks: Sequence[WeightBlock]
    """The matrix, which is 0 outside these blocks. No two share a row or a column."""
    cells: Sequence[Link]
    """Links as rows and columns of the matrix. Those of weight 0 count in means."""

    @classmethod
    def of(
        cls, rows: Sequence[int], columns: Sequence[int], weights: np.ndarray, cells: Sequence[Link]
    ) -> "Alignment":
        """Return the alignment of one whole matrix."""
        if weights.size > _MOST_CELLS_IN_DOUBLE_PRECISION:
            weights = weights.astype(np.float32)
        block = WeightBlock(range(len(rows)), range(len(columns)), weights)
        return cls(rows, columns, [block], cells)

    @classmethod
    def joined(
        cls,
        rows: Sequence[int],
        columns: Sequence[int],
        parts: Iterable[tuple[Sequence[int], Sequence[int], "Alignment"]],
    ) -> "Alignment":
        """Join the alignments of parts. Each comes with its rows and columns in the whole."""
        blocks, cells = [], []
        for part_rows, part_columns, part in parts:
            blocks.append(WeightBlock(part_rows, part_columns, part.weights))
            for cell in part.cells:
                cells.append(cell._replace(a=part_rows[cell.a], b=part_columns[cell.b]))
        return cls(rows, columns, blocks, cells)

    def mirrored(self) -> "Alignment":
        blocks = [block.transposed() for block in self.blocks]
        return Alignment(self.columns, self.rows, blocks, mirror(self.cells))

    @property
    def weights(self) -> np.ndarray:
        """The whole matrix."""
        shape = (len(self.rows), len(self.columns))
        if self.blocks and self.blocks[0].weights.shape == shape:
            return self.blocks[0].weights
        whole = np.zeros(shape, np.float32)
        for rows, columns, weights in self.blocks:
            whole[np.ix_(rows, columns)] = weights
        return whole

    def largest_weights(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the largest weight in each row, and in each column."""
        of_rows = np.zeros(len(self.rows))
        of_columns = np.zeros(len(self.columns))
        for rows, columns, weights in self.blocks:
            of_rows[rows] = weights.max(axis=1)
            of_columns[columns] = weights.max(axis=0)
        return of_rows, of_columns

    @cached_property
    def links(self) -> list[Link]:
        """The links that have any weight, as positions of words."""
        return sorted(
            Link(self.rows[row], self.columns[column], weight, kind)
            for row, column, weight, kind in self.cells
            if weight > 0
        )

    def candidates(self, side: str, position: int, count: int) -> list[tuple[int, float]]:
        """Return the positions and weights of a word's most similar words on the other side."""
        if side == "b":
            return self.mirrored().candidates("a", position, count)
        if position not in self.rows:
            return []
        row = self.rows.index(position)
        for block in self.blocks:
            if row in block.rows:
                weights = block.weights[block.rows.index(row)]
                best_first = np.argsort(-weights, kind="stable")[:count]
                return [
                    (self.columns[block.columns[index]], float(weights[index]))
                    for index in best_first
                    if weights[index] > 0
                ]
        return []
