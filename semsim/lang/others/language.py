"""A language that is given by data: its code, perhaps a parser, and a few lists of words."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from babel.core import get_global

from semsim.core.cues import Negation
from semsim.core.parts import PARTS
from semsim.core.quantity import Quantity, Unit
from semsim.core.rewriting import Rewritten
from semsim.core.text import Text, Word
from semsim.lang.common import tidying
from semsim.lang.common.identification import known_codes, likeliest
from semsim.lang.common.language import SpacyLanguage
from semsim.lang.common.parser import Parser, ParserSettings
from semsim.lang.common.quantities.reader import scanned_quantities
from semsim.lang.others import cldr, segmenters
from semsim.lang.others.negation import NegatorPattern
from semsim.lang.others.scanner import LocaleScanner, NumberWords
from semsim.lang.others.sentences import mark_sentences
from semsim.resources import Resource
from semsim.runtime.caching import load_once, remembered

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Rarities where no list of frequencies is at hand. They are about those that English has.
_RARITY_OF_A_MARK = 0.15
_RARITY_OF_A_STOP_WORD = 0.35
_RARITY_OF_OTHER_WORDS = 0.75

_COMMA_BETWEEN_FIGURES = re.compile(r"(?<=\d),(?=\d)")
_GROUPED = re.compile(r"(?<!\d)\d{1,3},\d{3}\D?$")


@dataclass(frozen=True)
class TabledLanguage(SpacyLanguage):
    """A language without a folder. `table.py` makes a subclass for each."""

    parser: ClassVar[Resource | None] = None
    is_unspaced: ClassVar[bool] = False
    """Whether it is written without spaces between its words."""
    kin: ClassVar[tuple[str, ...]] = ()
    """The codes of languages that the language identifier cannot tell from it."""
    locale: ClassVar[str]
    """Its code in Unicode's locale data."""
    added_numerals: ClassVar[Mapping[str, str]]
    doubtful: ClassVar[str]
    negator_pattern: ClassVar[NegatorPattern]

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickle it by its name, since its class is in no module."""
        return _by_name, (self.name,)

    @load_once
    def _parser(self) -> Parser:
        settings = ParserSettings(
            load=lambda: segmenters.pipeline(self.code, self.parser),
            correct=_with_plain_lemmas if self.has_parser else _without_a_parse,
            tidy=_tidy,
            prepare=lambda doc: mark_sentences(doc, self.has_parser),
        )
        if self.is_unspaced:
            settings = replace(settings, run=segmenters.UNSPACED_RUN)
        return Parser(settings)

    @property
    def _has_word_vectors(self) -> bool:
        """Whether its parser has a table of words. Some have vectors of n-grams instead."""
        return bool(self._parser().nlp.vocab.vectors.key2row)

    def rarity(self, form: str) -> float:
        if self._has_word_vectors:
            return super().rarity(form)
        if self._is_in_another_script(form):
            return 1.0
        if form in self._parser().nlp.Defaults.stop_words:
            return _RARITY_OF_A_STOP_WORD
        return _RARITY_OF_OTHER_WORDS if any(map(str.isalnum, form)) else _RARITY_OF_A_MARK

    @property
    def writes_percent_first(self) -> bool:
        return cldr.writes_percent_first(self.locale)

    def _is_in_another_script(self, form: str) -> bool:
        """Return whether the word is in Latin letters and the language is not, or the reverse."""
        likeliest_locale = get_global("likely_subtags").get(self.locale, "")
        if not (likeliest_locale and form[:1].isalpha()) or self.code == "sr":  # it has two
            return False
        return ("Latn" in likeliest_locale) != unicodedata.name(form[0], "").startswith("LATIN")

    def static_vectors(self, forms: Sequence[str]) -> np.ndarray:
        if self._has_word_vectors:
            return super().static_vectors(forms)
        return np.zeros((len(forms), 1))

    def is_content(self, word: Word) -> bool:
        if self.has_parser:
            return super().is_content(word)
        return word.pos == "NUM" or not (word.is_stop or word.is_punctuation)

    @load_once
    def _number_words(self) -> NumberWords:
        has_han_numerals = self.code in segmenters.WITH_HAN
        spelt = "" if has_han_numerals else cldr.spelt_numbers(self.locale)
        numerals = cldr.numerals_of(self.locale, self.added_numerals)
        return NumberWords(numerals, spelt, self.doubtful, has_han_numerals)

    def quantities(self, text: Text) -> list[Quantity]:
        return _quantities(text, self._number_words())

    def unit(self, word: Word) -> Unit | None:
        return self._number_words().numerals.unit(cldr.folded(word.form))

    def negations(self, text: Text) -> list[Negation]:
        return self.negator_pattern.find(text)

    def is_negator(self, word: Word) -> bool:
        return self.negator_pattern.is_negator(word)

    def implies_negation(self, word: Word) -> bool:
        return False

    def looks_foreign(self, text: Text) -> bool:
        codes = known_codes().intersection([self.code, *self.kin])
        return bool(codes) and self.has_telling_words(text) and likeliest(text, codes) not in codes


@remembered
def _quantities(text: Text, words: NumberWords) -> list[Quantity]:
    return scanned_quantities(LocaleScanner(text, words))


def _by_name(name: str) -> object:
    import semsim.lang.others.table  # noqa: F401 (it registers the names)

    return PARTS[name]()


def _tidy(typed: str) -> Rewritten:
    """Return the tidied text, in which a full-width comma has not joined two numbers."""
    text = tidying.tidy(typed)

    def parted(comma: re.Match[str]) -> str:
        is_full_width = typed[text.origins[comma.start()]] == "，"
        is_in_a_number = _GROUPED.search(text.string, 0, comma.end() + 4)
        return ", " if is_full_width and not is_in_a_number else ","

    return text.replace(_COMMA_BETWEEN_FIGURES, parted) if "，" in typed else text


def _with_plain_lemmas(words: list[Word], doc: "Doc") -> list[Word]:
    """Return the words with their stems as lemmas, and each with a part of speech.

    The Korean model lists all of a word's morphemes, and the Romanian one leaves figures untagged.
    """
    return [
        word._replace(
            lemma=word.lemma.partition("+")[0] or word.lemma,
            pos=word.pos or _evident_part_of_speech(word),
        )
        for word in words
    ]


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
    return "X"
