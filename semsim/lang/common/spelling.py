"""How alike words are written, which across languages finds names and cognates."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from semsim.core.text import Word

_CHANCE_SIMILARITY = 0.6
"""The Jaro-Winkler similarity up to which two words count as unrelated."""

_STRETCH = 1 / (1 - _CHANCE_SIMILARITY)


def likeness(a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
    """Return a value from 0 to 1 for each two words. Accents and case play no part."""
    forms_a = [_without_accents(word.lower) for word in a]
    forms_b = [_without_accents(word.lower) for word in b]
    similarities = process.cdist(forms_a, forms_b, scorer=JaroWinkler.similarity)
    return np.maximum(similarities - _CHANCE_SIMILARITY, 0) * _STRETCH


def _without_accents(form: str) -> str:
    decomposed = unicodedata.normalize("NFD", form)
    return "".join(character for character in decomposed if not unicodedata.combining(character))
