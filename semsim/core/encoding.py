"""Each word's vector in its context."""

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
