"""How alike words are written, which across languages finds names and cognates."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from semsim.core.text import Word


def likeness(a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
    """From 0 to 1 for each two words. Accents and case play no part."""
    forms = ([_bare(word.lower) for word in words] for words in (a, b))
    return np.maximum(process.cdist(*forms, scorer=JaroWinkler.similarity) - 0.6, 0) * 2.5


def _bare(form: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
