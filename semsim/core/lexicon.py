"""How similar two words are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from semsim.core.text import Word
from semsim.errors import InputError
from semsim.lang.en import esa
from semsim.lang.en.vectors import FormVectors, LemmaVectors, VectorModel
from semsim.lang.en.wordnet import taxonomy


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


@dataclass(frozen=True)
class Lexicon:
    """The resources that a model compares words with."""

    lemma_vectors: VectorModel = field(default=LemmaVectors())
    form_vectors: VectorModel = field(default=FormVectors())
    esa_wikipedia: Callable[[], esa.ConceptSpace] = esa.article_space
    esa_wiktionary: Callable[[], esa.ConceptSpace] = esa.entry_space
    bridges: tuple[str, ...] = ()
    """The translators for back-translation."""

    def measure(self, name: str) -> WordMeasure:
        measures: dict[str, WordMeasure] = {
            "lemma-vectors": self.lemma_vectors,
            "form-vectors": self.form_vectors,
            "leacock-chodorow": taxonomy.LEACOCK_CHODOROW,
            "lin": taxonomy.LIN,
            "resnik": taxonomy.RESNIK,
            "jiang-conrath": taxonomy.JIANG_CONRATH,
        }
        if name not in measures:
            raise InputError(f'There is no word measure "{name}". Use: {", ".join(WORD_MEASURES)}')
        return measures[name]
