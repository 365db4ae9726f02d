"""Distributional models: a vector for each word, compared by cosine."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from semsim import resources
from semsim.core.text import Word
from semsim.encoders.minilm import MAX_PIECES, encoder
from semsim.lang.en import frequency
from semsim.lang.en.parser import pipeline
from semsim.runtime.caching import load_once

CENTRE_FILE = resources.PACKAGE_DATA / "lemma_centre.npy"


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; a row of zeros stays as it is."""
    lengths = np.sqrt(np.add.reduce(vectors * vectors, axis=-1, keepdims=True))
    return vectors / (lengths + (lengths == 0))


def same_keys(a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    """A matrix that is true where the two sequences have equal strings."""
    numbers = {key: number for number, key in enumerate(a)}
    return np.equal.outer([numbers[key] for key in a], [numbers.get(key, -1) for key in b])


class VectorModel(ABC):
    _CACHED_WORDS = 5000

    def __init__(self) -> None:
        self._cache: dict[str, np.ndarray] = {}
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
            if len(self._cache) > self._CACHED_WORDS:
                self._cache.clear()
            if missing := [key for key in dict.fromkeys(keys) if key not in self._cache]:
                self._cache.update(zip(missing, self._look_up(missing), strict=True))
            return np.array([self._cache[key] for key in keys])

    def known(self, words: Sequence[Word]) -> np.ndarray:
        return np.count_nonzero(self.vectors(words), axis=1) > 0

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Cosines from 0 to 1. Identical words weigh 1 even where they are unknown."""
        vectors = unit_rows(self.vectors([*a, *b]).astype(float))
        cosines = vectors[: len(a)] @ vectors[len(a) :].T
        cosines[same_keys(list(map(self.key, a)), list(map(self.key, b)))] = 1
        return cosines.clip(0, 1, out=cosines)


def _damping(keys: Sequence[str], threshold: float) -> np.ndarray:
    """Lengths that make a word count for less in a centroid, the commoner it is."""
    return np.array([[threshold / (threshold + frequency.share(key))] for key in keys], np.float32)


class FormVectors(VectorModel):
    """The parser's static vectors of lower-cased word forms."""

    def key(self, word: Word) -> str:
        return word.lower

    def _look_up(self, keys: list[str]) -> np.ndarray:
        return static_vectors(keys) * _damping(keys, 3e-3)


def static_vectors(keys: Sequence[str]) -> np.ndarray:
    table = pipeline().vocab.vectors
    rows = np.asarray(table.find(keys=list(keys)))
    return unit_rows(np.asarray(table.data)[rows]) * (rows >= 0)[:, None]


@load_once
def _common_words() -> tuple[list[str], np.ndarray]:
    words = [word for word in frequency.shares() if word.isalpha()][:20_000]
    return words, static_vectors(words)


def nearest_words(word: str, count: int) -> list[tuple[str, float]]:
    """The common words with the most similar static vectors, other than the word's own forms."""
    words, table = _common_words()
    cosines = table @ static_vectors([word])[0]
    others = (k for k in (-cosines).argsort() if words[k].rstrip("s") != word.rstrip("s"))
    return [(words[k], float(cosines[k])) for k in islice(others, count)]


class LemmaVectors(VectorModel):
    """The encoder's vector of each lemma by itself, less what all such vectors have in common."""

    _CACHED_WORDS = 30_000  # these are slow to look up

    def key(self, word: Word) -> str:
        return word.lemma

    def _look_up(self, keys: list[str]) -> np.ndarray:
        vectors = _encode_alone(keys)
        known = vectors.any(axis=1, keepdims=True)
        return unit_rows(vectors - _centre()) * known * _damping(keys, 3e-4)


def _encode_alone(keys: Sequence[str]) -> np.ndarray:
    model = encoder()
    pieces = [model.pieces(key)[:MAX_PIECES] for key in keys]
    known = np.array([[bool(ids) and model.unknown not in ids] for ids in pieces])
    return unit_rows(np.array([states.mean(axis=0) for states in model.encode(pieces)])) * known


@load_once
def _centre() -> np.ndarray:
    return np.load(CENTRE_FILE)


def compile_centre(path: Path) -> None:
    common = [word for word in frequency.shares() if word.isalpha()][:4000]
    np.save(path, _encode_alone(common).mean(axis=0))
