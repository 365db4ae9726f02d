"""The static word vectors that come with a parser."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from semsim.core.vectors import unit_rows

if TYPE_CHECKING:
    from spacy.language import Language


def look_up_vectors(table: np.ndarray, row_of: Mapping[int, int], keys: list[int]) -> np.ndarray:
    """Return a vector of length 1 for each of spaCy's string ids, or zeros if it has none."""
    rows = np.array([row_of.get(key, -1) for key in keys], int)
    is_known = rows >= 0
    return unit_rows(table[rows]) * is_known[:, None]


class StaticVectors:
    """A spaCy pipeline's table of vectors, which lists the commonest word first."""

    def __init__(self, nlp: "Language") -> None:
        self._vectors = nlp.vocab.vectors
        self._ranks = {key: rank for rank, key in enumerate(self._vectors.key2row)}

    def rank(self, form: str) -> int | None:
        """Return the word's rank by frequency, from 0, or None if it is unknown."""
        return self._ranks.get(self._key(form))

    def vectors(self, forms: Sequence[str]) -> np.ndarray:
        keys = [self._key(form) for form in forms]
        return look_up_vectors(np.asarray(self._vectors.data), self._vectors.key2row, keys)

    def _key(self, form: str) -> int:
        """Return the id of the commoner of the word's spellings, with and without a capital."""
        from spacy.strings import get_string_id

        keys = [get_string_id(form), get_string_id(form.capitalize())]
        return min(keys, key=lambda key: self._ranks.get(key, len(self._ranks)))
