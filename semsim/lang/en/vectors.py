"""The two distributional models of English that semsim brings along."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from semsim import resources
from semsim.core.parts import Encoder
from semsim.core.text import Word
from semsim.core.vectors import VectorModel, unit_rows
from semsim.lang.en import frequency
from semsim.lang.en.static import static_vectors
from semsim.runtime.caching import load_once

CENTRE_FILE = resources.PACKAGE_DATA / "lemma_centre.npy"

_FORM_DAMPING = 3e-3
"""A form with this share of all text has a vector of half the length."""

_LEMMA_DAMPING = 3e-4
"""The same for a lemma."""

_NEIGHBOURS_SEARCHED = 20_000
"""A word's nearest neighbours are sought among so many of the commonest words."""


def _damping(keys: Sequence[str], threshold: float) -> np.ndarray:
    """Return lengths that make a word count for less in a centroid, the commoner it is."""
    return np.array([[threshold / (threshold + frequency.share(key))] for key in keys], np.float32)


class FormVectors(VectorModel):
    """The parser's static vectors of lower-cased word forms."""

    def key(self, word: Word) -> str:
        return word.lower

    def _look_up(self, keys: list[str]) -> np.ndarray:
        return static_vectors(keys) * _damping(keys, _FORM_DAMPING)


@load_once
def _common_words() -> tuple[list[str], np.ndarray]:
    words = [word for word in frequency.shares() if word.isalpha()][:_NEIGHBOURS_SEARCHED]
    return words, static_vectors(words)


def nearest_words(word: str, count: int) -> list[tuple[str, float]]:
    """Return the common words with the most similar static vectors, and their cosines.

    The word itself, and its plural or singular, are left out.
    """
    words, table = _common_words()
    cosines = table @ static_vectors([word])[0]
    other_rows = (row for row in (-cosines).argsort() if words[row].rstrip("s") != word.rstrip("s"))
    return [(words[row], float(cosines[row])) for row in islice(other_rows, count)]


class LemmaVectors(VectorModel):
    """The encoder's vector of each lemma by itself, less what all such vectors have in common."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(cached_words=30_000)  # these are slow to look up
        self._encoder = encoder

    def key(self, word: Word) -> str:
        return word.lemma

    def _look_up(self, keys: list[str]) -> np.ndarray:
        vectors = self._encoder.encode_alone(keys)
        known = vectors.any(axis=1, keepdims=True)
        return unit_rows(vectors - _centre()) * known * _damping(keys, _LEMMA_DAMPING)


@load_once
def _centre() -> np.ndarray:
    return np.load(CENTRE_FILE)
