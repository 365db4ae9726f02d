"""The resources that a model compares words with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import VectorModel
from semsim.errors import InputError


class WordMeasure(Protocol):
    def key(self, word: Word) -> str:
        """Words with one key are identical to this measure."""

    def known(self, words: Sequence[Word]) -> np.ndarray: ...

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray: ...


LEARNED = "learned"

WORD_MEASURES = {
    LEARNED: "Learned link weights",
    "lemma-vectors": "Lemma vectors",
    "form-vectors": "Word-form vectors",
    "leacock-chodorow": "WordNet path (Leacock–Chodorow)",
    "lin": "WordNet information (Lin)",
    "resnik": "WordNet common ancestor (Resnik)",
    "jiang-conrath": "WordNet distance (Jiang–Conrath)",
}
"""The name and title of each measure that words can be linked by."""


class Concepts(Protocol):
    def cosine(self, a: Sequence[Word], b: Sequence[Word]) -> float | None: ...

    def products(self, a: Sequence[Word], b: Sequence[Word]) -> tuple[float, float, float]:
        """The dot product of two texts' vectors, and the length of each."""

    def knows(self, word: Word) -> bool: ...


@dataclass(frozen=True)
class Lexicon:
    vectors: Mapping[str, VectorModel] = field(default_factory=dict)
    taxonomies: Mapping[str, WordMeasure] = field(default_factory=dict)
    concepts: Mapping[str, Callable[[], Concepts]] = field(default_factory=dict)
    """Each is built when it is first called for."""
    bridges: tuple[str, ...] = ()
    """The translators for back-translation."""

    @property
    def word_measures(self) -> list[str]:
        own = {LEARNED, *self.vectors, *self.taxonomies}
        return [name for name in WORD_MEASURES if name in own]

    def measure(self, name: str) -> WordMeasure:
        measures: dict[str, WordMeasure] = {**self.vectors, **self.taxonomies}
        if name not in measures:
            known = ", ".join(self.word_measures)
            raise InputError(f'There is no word measure "{name}" for this model. Use: {known}')
        return measures[name]
