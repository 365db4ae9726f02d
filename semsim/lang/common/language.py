"""A language with one of spaCy's parsers. A subclass gives the parser and its lists of words."""

import math
import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import ClassVar

import numpy as np

from semsim.core.checks import RawText
from semsim.core.cues import Negation
from semsim.core.lexicon import Lexicon
from semsim.core.parts import Encoder, Language
from semsim.core.quantity import Quantity, Unit
from semsim.core.text import QUESTION_MARKS, Text, Word
from semsim.core.vectors import VectorModel
from semsim.lang.common.identification import likeliest
from semsim.lang.common.negation import Negators
from semsim.lang.common.parser import Parser, ParserSettings, load_model
from semsim.lang.common.quantities.equivalents import equal_quantities
from semsim.lang.common.quantities.numerals import Numerals
from semsim.lang.common.quantities.reader import read_quantities
from semsim.lang.common.static import StaticVectors
from semsim.resources import Resource
from semsim.runtime.caching import load_once

_RAREST_RANK = 300_000
"""A word of this rank by frequency counts as rare as one that was never seen."""


class ListedLanguage(Language):
    """A language that finds its numbers and negations by lists of words."""

    numerals: ClassVar[Numerals]
    negators: ClassVar[Negators]
    passive_relation: ClassVar[str | None] = None
    """The parser's label for the auxiliary of a passive, if errors can be sliced by passives."""

    def quantities(self, text: Text) -> list[Quantity]:
        return read_quantities(text, self.numerals, self.code)

    def unit(self, word: Word) -> Unit | None:
        return self.numerals.unit(word.lower)

    def equivalents(self, a: Text, b: Text, of_b: Language) -> list[tuple[range, range]]:
        return list(equal_quantities(a, b, self, of_b))

    def negations(self, text: Text) -> list[Negation]:
        return self.negators.find(text)

    def implies_negation(self, word: Word) -> bool:
        return self.negators.implies(word)

    def traits(self, text: Text) -> list[str]:
        present = {
            "a negation": bool(self.negations(text)),
            "a number": any(word.pos == "NUM" for word in text.words),
            "a name": any(word.pos == "PROPN" for word in text.words),
            "a passive": any(word.relation == self.passive_relation for word in text.words),
            "a question": not QUESTION_MARKS.isdisjoint(text.string),
        }
        return [trait for trait, is_present in present.items() if is_present]


@dataclass(frozen=True)
class SpacyLanguage(ListedLanguage):
    """A language that one of spaCy's pipelines reads, and the multilingual networks compare."""

    probes = (
        ("Anna Moreno: 12 km, Paris.", "Maria: 15 km, Paris."),
        ("Taxi, hotel.", "Hotel?"),
        ("**TAXI** &amp; cafÃ©: 1.200,50\xa0€", "“Taxi”, café, 03/04/2025"),
        ("1. Pizza\n2. Hotel", "- Hotel: https://example.org 👍"),
    )

    @abstractmethod
    def _parser(self) -> Parser: ...

    @load_once
    def _vectors(self) -> StaticVectors:
        return StaticVectors(self._parser().nlp)

    def parse(self, texts: Sequence[RawText]) -> list[Text]:
        return self._parser().parse(texts)

    def rarity(self, form: str) -> float:
        """Return the logarithm of the word's rank, which by Zipf's law follows its frequency's."""
        rank = self._vectors().rank(form)
        return 1.0 if rank is None else min(math.log(rank + 2, _RAREST_RANK), 1.0)

    def is_negator(self, word: Word) -> bool:
        return word.lower in self.negators.words.split()

    def looks_foreign(self, text: Text) -> bool:
        return self.has_telling_words(text) and likeliest(text, [self.code]) != self.code

    def has_telling_words(self, text: Text) -> bool:
        """Return whether the text can show its language. One that is mostly names cannot."""
        forms = [word.form for word in text.words if word.form.isalpha()]
        has_ordinary_words = sum(form.islower() for form in forms) >= max(len(forms) / 3, 1)
        has_special_letters = not "".join(forms).isascii()
        return has_ordinary_words or has_special_letters

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        return self._vectors().vectors(forms)

    @load_once
    def lexicon(self, encoder: Encoder) -> Lexicon:
        lemma_vectors = _RarityVectors(self, attrgetter("lemma"), encoder.encode_alone)
        form_vectors = _RarityVectors(self, attrgetter("lower"), self.static_vectors)
        return Lexicon({"lemma-vectors": lemma_vectors, "form-vectors": form_vectors})


@dataclass(frozen=True)
class UniversalLanguage(SpacyLanguage):
    """A language whose parser gives Universal Dependencies. The registry finds each subclass."""

    parser: ClassVar[Resource]
    fused: ClassVar[str] = ""
    """A pattern for the prepositions that have an article in them."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.downloads = (cls.parser.name,)
        cls.sources = (f"parser:{cls.parser.version}",)

    @load_once
    def _parser(self) -> Parser:
        settings = ParserSettings(
            load=lambda: load_model(self.parser), correct=lambda words, _: self.as_universal(words)
        )
        return Parser(settings)

    def as_universal(self, words: list[Word]) -> list[Word]:
        """Return the words as a Universal Dependencies tree. Override it if the parser's differ."""
        return words

    def holds_article(self, word: Word) -> bool:
        return bool(re.fullmatch(self.fused, word.lower))


class _RarityVectors(VectorModel):
    """Vectors that are the shorter the commoner a word is, so that it counts less in a centroid."""

    def __init__(
        self,
        language: Language,
        key_of: Callable[[Word], str],
        unit_vectors: Callable[[Sequence[str]], np.ndarray],
    ) -> None:
        super().__init__(cached_words=30_000)
        self._language = language
        self._key_of = key_of
        self._unit_vectors = unit_vectors

    def key(self, word: Word) -> str:
        return self._key_of(word)

    def _look_up(self, keys: list[str]) -> np.ndarray:
        lengths = np.array([[self._language.rarity(key)] for key in keys], np.float32)
        return self._unit_vectors(keys) * lengths
