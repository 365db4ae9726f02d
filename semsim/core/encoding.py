"""Each word's vector in its context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.runtime.caching import cached_property


@dataclass(frozen=True, eq=False)
class Encoding:
    """The vectors that an encoder gives to the words of one text."""

    shares: np.ndarray
    """A row for each word. Their sum has the direction of the text's mean-pooled vector."""
    words: np.ndarray
    """A unit vector for each word."""

    @cached_property
    def whole(self) -> np.ndarray:
        """The vector of the whole text."""
        return self.shares.sum(axis=0, dtype=float)

    def placed(self, positions: Sequence[int], size: int) -> "Encoding":
        """Return the encoding of a text of `size` words: these at `positions`, the rest zeros."""
        if len(positions) == size:
            return self

        def padded(vectors: np.ndarray) -> np.ndarray:
            rows = np.zeros((size, vectors.shape[1]), vectors.dtype)
            rows[positions] = vectors
            return rows

        return Encoding(padded(self.shares), padded(self.words))
