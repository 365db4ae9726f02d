"""Each word's vector in its context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semsim.runtime.caching import cached_property


@dataclass(frozen=True, eq=False)
class Encoding:
    shares: np.ndarray
    """A row for each word. Their sum points the way of the text's mean-pooled vector."""
    words: np.ndarray
    """A unit vector for each word."""

    @cached_property
    def whole(self) -> np.ndarray:
        return self.shares.sum(axis=0, dtype=float)

    def placed(self, positions: Sequence[int], size: int) -> "Encoding":
        """As those words of a longer text, whose other words have zeros."""
        if len(positions) == size:
            return self
        shares, words = (np.zeros((size, v.shape[1]), v.dtype) for v in (self.shares, self.words))
        shares[positions], words[positions] = self.shares, self.words
        return Encoding(shares, words)
