"""A language that is given by data: its code, perhaps a parser, and a few lists of words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from semsim.core.parts import PARTS
from semsim.core.quantity import Quantity, Unit
from semsim.core.text import Text, Word
from semsim.lang.common.identification import known_codes, likeliest
from semsim.lang.common.language import SpacyLanguage
from semsim.lang.common.parser import Parser, ParserSettings
from semsim.lang.others import segmenters
from semsim.lang.others.sentences import mark_sentences
from semsim.resources import Resource
from semsim.runtime.caching import load_once

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Rarities where no list of frequencies is at hand. They are about those that English has.
_RARITY_OF_A_MARK = 0.15
_RARITY_OF_A_STOP_WORD = 0.35
_RARITY_OF_OTHER_WORDS = 0.75

UNKNOWN_PART_OF_SPEECH = "X"


@dataclass(frozen=True)
class TabledLanguage(SpacyLanguage):
    """A language without a folder. `table.py` makes a subclass for each."""

    parser: ClassVar[Resource | None] = None
    is_unspaced: ClassVar[bool] = False
    """Whether it is written without spaces between its words."""
    kin: ClassVar[tuple[str, ...]] = ()
    """The codes of languages that the language identifier cannot tell from it."""

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickle it by its name, since its class is in no module."""
        return _by_name, (self.name,)

    @load_once
    def _parser(self) -> Parser:
        settings = ParserSettings(
            load=lambda: segmenters.pipeline(self.code, self.parser),
            correct=_with_plain_lemmas if self.has_parser else _without_a_parse,
            prepare=lambda doc: mark_sentences(doc, self.has_parser),
            **({"run": segmenters.UNSPACED_RUN} if self.is_unspaced else {}),
        )
        return Parser(settings)

    @property
    def _has_word_vectors(self) -> bool:
        """Whether its parser has a table of words. Some have vectors of n-grams instead."""
        return bool(self._parser().nlp.vocab.vectors.key2row)

    def rarity(self, form: str) -> float:
        if self._has_word_vectors:
            return super().rarity(form)
        if form in self._parser().nlp.Defaults.stop_words:
            return _RARITY_OF_A_STOP_WORD
        return _RARITY_OF_OTHER_WORDS if any(map(str.isalnum, form)) else _RARITY_OF_A_MARK

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        if self._has_word_vectors:
            return super().static_vectors(forms)
        return np.zeros((len(forms), 1))

    def is_content(self, word: Word) -> bool:
        if self.has_parser:
            return super().is_content(word)
        return word.pos == "NUM" or not (word.is_stop or word.is_punctuation)

    def quantities(self, text: Text) -> list[Quantity]:
        return []

    def unit(self, word: Word) -> Unit | None:
        return None

    def looks_foreign(self, text: Text) -> bool:
        codes = known_codes().intersection([self.code, *self.kin])
        return bool(codes) and self.has_telling_words(text) and likeliest(text, codes) not in codes


def _by_name(name: str) -> object:
    import semsim.lang.others.table  # noqa: F401 (it registers the names)

    return PARTS[name]()


def _with_plain_lemmas(words: list[Word], doc: "Doc") -> list[Word]:
    """Return the words with their stems as lemmas. The Korean model lists all morphemes."""
    return [word._replace(lemma=word.lemma.partition("+")[0] or word.lemma) for word in words]


def _without_a_parse(words: list[Word], doc: "Doc") -> list[Word]:
    """Return the words with no more of a part of speech than their characters show."""
    return [word._replace(pos=_evident_part_of_speech(word)) for word in words]


def _evident_part_of_speech(word: Word) -> str:
    if word.is_punctuation and word.form not in ("%", "٪"):
        return "PUNCT"
    if word.form[0].isdecimal():
        return "NUM"
    if all(unicodedata.category(character)[0] in "SP" for character in word.form):
        return "SYM"
    return UNKNOWN_PART_OF_SPEECH
