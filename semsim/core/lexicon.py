"""The resources that a model compares words with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from semsim.core.text import Word
from semsim.core.vectors import VectorModel
from semsim.errors import InputError


class WordMeasure(Protocol):
    """A measure of how similar two words are out of context."""

    def key(self, word: Word) -> str:
        """Return what the word is looked up by. Words with the same key count as identical."""

    def known(self, words: Sequence[Word]) -> np.ndarray:
        """Return, for each word, whether the measure knows it."""

    def matrix(self, a: Sequence[Word], b: Sequence[Word]) -> np.ndarray:
        """Return the similarities, with a row for each word of A and a column for each of B."""


LEARNED = "learned"
"""Stands for the links of the pipeline's linker, wherever a word measure is named."""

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
    """A space of concepts for explicit semantic analysis (ESA), in which a text is a vector."""

    def cosine(self, a: Sequence[Word], b: Sequence[Word]) -> float | None: ...

    def products(self, a: Sequence[Word], b: Sequence[Word]) -> tuple[float, float, float]:
        """Return the dot product of two texts' vectors, and the length of each."""

    def knows(self, word: Word) -> bool: ...


@dataclass(frozen=True)
class Lexicon:
    """A model's word vectors, taxonomies and concept spaces, each by its name."""

    vectors: Mapping[str, VectorModel] = field(default_factory=dict)
    taxonomies: Mapping[str, WordMeasure] = field(default_factory=dict)
    concepts: Mapping[str, Callable[[], Concepts]] = field(default_factory=dict)
    """Each is built when it is first called for."""
    bridges: tuple[str, ...] = ()
    """The translators for back-translation."""

    @property
    def word_measures(self) -> list[str]:
        available = {LEARNED, *self.vectors, *self.taxonomies}
        return [name for name in WORD_MEASURES if name in available]

    def measure(self, name: str) -> WordMeasure:
        measures: dict[str, WordMeasure] = {**self.vectors, **self.taxonomies}
        if name not in measures:
            known = ", ".join(self.word_measures)
            raise InputError(f'There is no word measure "{name}" for this model. Use: {known}')
        return measures[name]
