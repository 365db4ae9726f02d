"""Distributional models: a vector for each word, compared by cosine."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence

import cachetools
import numpy as np

from semsim.core.text import Word


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a row of zeros stays as it is."""
    lengths = np.sqrt(np.add.reduce(vectors * vectors, axis=-1, keepdims=True))
    return vectors / (lengths + (lengths == 0))


def same_keys(a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    """A matrix that is true where the two sequences have equal strings."""
    numbers = {key: number for number, key in enumerate(a)}
    return np.equal.outer([numbers[key] for key in a], [numbers.get(key, -1) for key in b])


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(unit_rows(a) @ unit_rows(b))


class VectorModel(ABC):
    def __init__(self, cached_words: int = 5000) -> None:
        self._cache = cachetools.FIFOCache[str, np.ndarray](cached_words)
        self._lock = threading.Lock()

    @abstractmethod
    def key(self, word: Word) -> str:
        """The string under which the word is looked up."""

    @abstractmethod
    def _look_up(self, keys: list[str]) -> np.ndarray:
        """A row for each key, of zeros where the key is unknown."""

    def vectors(self, words: Sequence[Word]) -> np.ndarray:
        keys = [self.key(word) for word in words]
        with self._lock:
            found = {key: self._cache[key] for key in keys if key in self._cache}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            new = dict(zip(missing, self._look_up(missing), strict=True))
            with self._lock:
                self._cache.update(new)
            found |= new
        return np.array([found[key] for key in keys])

    def known(self, words: Sequence[Word]) -> np.ndarray:
        return np.count_nonzero(self.vectors(words), axis=1) > 0

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Cosines from 0 to 1. Identical words weigh 1 even where they are unknown."""
        vectors = unit_rows(self.vectors([*a, *b]).astype(float))
        cosines = vectors[: len(a)] @ vectors[len(a) :].T
        cosines[same_keys(list(map(self.key, a)), list(map(self.key, b)))] = 1
        return cosines.clip(0, 1, out=cosines)
