"""The static word vectors that come with a parser."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from semsim.core.vectors import unit_rows

if TYPE_CHECKING:
    from spacy.language import Language


class StaticVectors:
    def __init__(self, nlp: "Language") -> None:
        self._vectors = nlp.vocab.vectors
        self._ranks = {key: rank for rank, key in enumerate(self._vectors.key2row)}

    def rank(self, form: str) -> int | None:
        """The vectors are listed commonest word first."""
        return self._ranks.get(self._key(form))

    def vectors(self, forms: Sequence[str]) -> np.ndarray:
        rows = np.array([self._vectors.key2row.get(self._key(form), -1) for form in forms], int)
        return unit_rows(self._vectors.data[rows]) * (rows >= 0)[:, None]

    def _key(self, form: str) -> int:
        """Of the commoner of the word's two spellings, with and without a capital."""
        from spacy.strings import get_string_id

        keys = map(get_string_id, (form, form.capitalize()))
        return min(keys, key=lambda key: self._ranks.get(key, len(self._ranks)))
