"""A language with one of spaCy's parsers. A subclass gives the parser and its lists of words."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from semsim.core.checks import RawText
from semsim.core.cues import Negation
from semsim.core.lexicon import Lexicon
from semsim.core.parts import Encoder, Language
from semsim.core.quantity import Quantity, Unit
from semsim.core.text import Text, Word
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


class Listed(Language):
    """A language that finds its numbers and negations by lists of words."""

    numerals: ClassVar[Numerals]
    negators: ClassVar[Negators]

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


@dataclass(frozen=True)
class UniversalLanguage(Listed):
    parser: ClassVar[Resource]
    fused: ClassVar[str] = ""
    """A pattern for the prepositions that have an article in them."""
    probes = (
        ("Anna Moreno: 12 km, Paris.", "Maria: 15 km, Paris."),
        ("Taxi, hotel.", "Hotel?"),
        ("**TAXI** &amp; cafÃ©: 1.200,50\xa0€", "“Taxi”, café, 03/04/2025"),
        ("1. Pizza\n2. Hotel", "- Hotel: https://example.org 👍"),
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.downloads, cls.sources = (cls.parser.name,), (f"parser:{cls.parser.version}",)

    @load_once
    def _parser(self) -> Parser:
        settings = ParserSettings(
            load=lambda: load_model(self.parser), correct=lambda words, _: self.as_universal(words)
        )
        return Parser(settings)

    @load_once
    def _vectors(self) -> StaticVectors:
        return StaticVectors(self._parser().nlp)

    def as_universal(self, words: list[Word]) -> list[Word]:
        """For a parser whose trees are not those of Universal Dependencies."""
        return words

    def parse(self, texts: Sequence[RawText]) -> list[Text]:
        return self._parser().parse(texts)

    def rarity(self, form: str) -> float:
        """By Zipf's law, the logarithm of a word's rank follows that of its frequency."""
        rank = self._vectors().rank(form)
        return 1.0 if rank is None else min(math.log(rank + 2, _RAREST_RANK), 1.0)

    def is_negator(self, word: Word) -> bool:
        return word.lower in self.negators.words.split()

    def holds_article(self, word: Word) -> bool:
        return bool(re.fullmatch(self.fused, word.lower))

    def traits(self, text: Text) -> list[str]:
        present = {
            "a negation": bool(self.negators.find(text)),
            "a number": any(word.pos == "NUM" for word in text.words),
            "a name": any(word.pos == "PROPN" for word in text.words),
            "a question": "?" in text.string,
        }
        return [trait for trait, is_present in present.items() if is_present]

    def looks_foreign(self, text: Text) -> bool:
        """Names prove nothing, so a text that is mostly names does not count."""
        forms = [word.form for word in text.words if word.form.isalpha()]
        is_telling = sum(map(str.islower, forms)) >= len(forms) / 3 or not "".join(forms).isascii()
        return is_telling and likeliest(text, [self.code]) != self.code

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        return self._vectors().vectors(forms)

    @load_once
    def lexicon(self, encoder: Encoder) -> Lexicon:
        return Lexicon(
            {
                "lemma-vectors": _Vectors(self, "lemma", encoder.encode_alone),
                "form-vectors": _Vectors(self, "lower", self.static_vectors),
            }
        )


class _Vectors(VectorModel):
    """The commoner a word, the shorter its vector, so that it counts for less in a centroid."""

    def __init__(
        self, language: Language, field: str, look_up: Callable[[Sequence[str]], np.ndarray]
    ) -> None:
        super().__init__(cached_words=30_000)
        self._language, self._field, self._unit_vectors = language, field, look_up

    def key(self, word: Word) -> str:
        return getattr(word, self._field)

    def _look_up(self, keys: list[str]) -> np.ndarray:
        lengths = np.array([[self._language.rarity(key)] for key in keys], np.float32)
        return self._unit_vectors(keys) * lengths
