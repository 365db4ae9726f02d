"""Distributional models: a vector for each word, compared by cosine."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence

import cachetools
import numpy as np

from semsim.core.text import Word


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Return the rows scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.add.reduce(vectors * vectors, axis=-1, keepdims=True))
    lengths[lengths == 0] = 1
    return vectors / lengths


def same_keys(a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    """Return a matrix that is true where the two sequences have equal strings."""
    numbers = {key: number for number, key in enumerate(a)}
    return np.equal.outer([numbers[key] for key in a], [numbers.get(key, -1) for key in b])


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(unit_rows(a) @ unit_rows(b))


class VectorModel(ABC):
    """A word measure that looks up a vector for each word, and keeps the latest in a cache."""

    def __init__(self, cached_words: int = 5000) -> None:
        self._cache = cachetools.FIFOCache[str, np.ndarray](cached_words)
        self._lock = threading.Lock()

    @abstractmethod
    def key(self, word: Word) -> str:
        """Return the string under which the word is looked up."""

    @abstractmethod
    def _look_up(self, keys: list[str]) -> np.ndarray:
        """Return a row for each key, of zeros where the key is unknown."""

    def vectors(self, words: Sequence[Word]) -> np.ndarray:
        keys = [self.key(word) for word in words]
        with self._lock:
            by_key = {key: self._cache[key] for key in keys if key in self._cache}
        missing = [key for key in dict.fromkeys(keys) if key not in by_key]
        if missing:
            looked_up = dict(zip(missing, self._look_up(missing), strict=True))
            with self._lock:
                self._cache.update(looked_up)
            by_key |= looked_up
        return np.array([by_key[key] for key in keys])

    def known(self, words: Sequence[Word]) -> np.ndarray:
        return np.count_nonzero(self.vectors(words), axis=1) > 0

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Return the cosines, clipped to 0–1. Identical words get 1 even if they are unknown."""
        vectors = unit_rows(self.vectors([*a, *b]).astype(float))
        cosines = vectors[: len(a)] @ vectors[len(a) :].T
        keys_a = [self.key(word) for word in a]
        keys_b = [self.key(word) for word in b]
        cosines[same_keys(keys_a, keys_b)] = 1
        return cosines.clip(0, 1, out=cosines)
