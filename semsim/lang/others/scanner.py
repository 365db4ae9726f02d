"""Scans the numbers of a language that is known only by its locale data.

That data lacks most inflections, fractions and idioms. So whatever may have been misread is marked
as loose, and only the network can then call it changed.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from semsim.core.quantity import DATE, WEEKDAY
from semsim.core.scripts import HANGUL, UNSPACED
from semsim.core.text import Text
from semsim.lang.common.quantities.numbers import YEAR
from semsim.lang.common.quantities.numerals import Numerals, phrases
from semsim.lang.common.quantities.scanner import PlacedQuantity, Scanner, Spelt
from semsim.lang.others import han_numerals
from semsim.lang.others.cldr import folded

# These numbers of letters are chosen, not fitted.
_SHORTEST_STEM = 5
_LONGEST_ENDING = 5
_ROOT_OF_A_NUMBER = 3
_FARTHEST_DOUBT = 2

_MOST_WITH_OTHER_USES = 2
"""The words for the numbers up to this also serve as articles, pronouns and parts of idioms."""
_SINGLE = re.compile(f"[{UNSPACED}{HANGUL}]")
_NATIVE_FIGURE = re.compile(r"(?![0-9])\d|[٫٬٪]|(?<=\d)،(?=\d{3}(?!\d))")


class NumberWords(NamedTuple):
    """All that a language knows of numbers."""

    numerals: Numerals
    spelt: str
    """A table of the numbers below 1,000 in words."""
    doubtful: str
    """A pattern for the words that change a number beside them: `half`, an era, an old unit.

    Without one, no number in words is trusted.
    """
    has_han_numerals: bool = False


class LocaleScanner(Scanner):
    """A scanner for any script, which takes an inflected word for the one that it comes from."""

    is_lenient = True

    def __init__(self, text: Text, words: NumberWords) -> None:
        self._words = words
        self._word_starts = {word.start for word in text.words}
        self._word_ends = {word.end for word in text.words}
        self._vague: set[int] = set()
        super().__init__(text, words.numerals, "")
        self._uninflect()
        self._doubts = [match.span() for match in re.finditer(words.doubtful or "$^", self.string)]

    def _lowered(self, string: str) -> str:
        """Return the string in lower case, with ASCII figures. Each character keeps its offset."""
        decimal_mark = self.numerals.decimal_marks[0]
        marks = {"٫": decimal_mark, "٬": "'", "،": "'", "٪": "%"}
        return _NATIVE_FIGURE.sub(
            lambda match: marks.get(match[0]) or str(unicodedata.decimal(match[0])),
            super()._lowered(string),
        )

    def take(self, table: str) -> str:
        """Where each character is a piece, a phrase must start a word or follow a number."""
        if _SINGLE.fullmatch(self.peek()) and self.spans[self.place][0] not in self._word_starts:
            is_after_a_number = self.peek(-1)[-1:].isdecimal() or self._is_in_a_number()
            if not is_after_a_number or table == self.numerals.weekdays:
                return ""
        if table == self.numerals.scales and self._is_no_scale():
            return ""
        return super().take(table)

    def _is_in_a_number(self) -> bool:
        """Return whether figures or a number in words end at most a scale and a unit ago."""
        return any(
            self.peek(-back)[-1:].isdecimal() or self.place - back + 1 in self._spelt_ends
            for back in (1, 2, 3)
        )

    def _is_no_scale(self) -> bool:
        """Return whether a scale's character only begins a unit or a word: 5千米, 3 조각."""
        if not _SINGLE.fullmatch(self.peek()):
            return False
        if self.sees(self.numerals.unit_names):
            return True
        is_hangul = re.fullmatch(f"[{HANGUL}]", self.peek())
        return bool(is_hangul and self.gap() and not self.gap(1) and self.peek(1).isalpha())

    def _number_words(self, pieces: list[str]) -> dict[int, Spelt]:
        self.pieces = list(map(folded, pieces))
        self._spelt_ends: set[int] = set()
        found = self._in_han() if self._words.has_han_numerals else self._in_words()
        spelt = {start: Spelt(end, value, f"{value:.15g}") for start, end, value in found}
        self._spelt_ends = {number.end for number in spelt.values()}
        self.place = 0
        return spelt

    def _in_words(self) -> Iterator[tuple[int, int, float]]:
        """Yield the first place, the end and the value of each number that is whole words."""
        while self.place < len(self.pieces):
            start = self.place
            value = self.take(self._words.spelt)
            is_whole = value and (
                not _SINGLE.fullmatch(self.peek(-1))
                or self.spans[self.place - 1][1] in self._word_ends
                or (not re.match(f"[{HANGUL}]", self.peek(-1)) and self.sees(self.numerals.scales))
            )
            is_an_ending = self.spans[start][0] not in self._word_starts and _SINGLE.fullmatch(
                self.pieces[start]
            )
            if is_whole and not is_an_ending:
                yield start, self.place, float(value)
            else:
                self.place = start + 1

    def _in_han(self) -> Iterator[tuple[int, int, float]]:
        """Yield the same for Han numerals that are no part of a word such as 三明治."""
        place_at = {start: place for place, (start, _) in enumerate(self.spans)}
        numerals = self.numerals
        for number in han_numerals.NUMBER.finditer(self.string):
            start = place_at[number.start()]
            end = start + len(number[0])
            follows_figures = self.string[: number.start()].rstrip(" 多余")[-1:].isdecimal()
            if follows_figures and re.match("[十百千万萬亿億兆]", number[0]):
                continue
            self.place = end
            is_measured = any(
                Scanner.take(self, table)
                for table in (numerals.unit_names, numerals.date_marks, numerals.o_clock)
            )
            is_a_word = number.start() in self._word_starts and (
                number.end() in self._word_ends or is_measured
            )
            words = self.words(start, end)
            has_a_classifier = words[-1].end <= number.end() + 1  # as in 三个 and 百分之三十
            if is_a_word or (has_a_classifier and all(word.pos == "NUM" for word in words)):
                if han_numerals.is_vague(number):
                    self._vague.add(start)
                yield start, end, han_numerals.value_of(number)

    def _uninflect(self) -> None:
        """Put each inflected scale, unit, month and weekday into the form that the tables have."""
        numerals = self.numerals
        calendar = _by_stem(numerals.months) | _by_stem(numerals.weekdays)
        measures = _by_stem(numerals.units) | _by_stem(numerals.scales)
        known = _known_words(numerals)
        for place, piece in enumerate(self.pieces):
            before = self.pieces[place - 1] if place else ""
            self.place = place
            if YEAR.fullmatch(before) and self._names_the_year():
                self.pieces[place] = _YEAR_WORD
            elif piece not in known and place not in self.spelt:
                is_after_a_number = before[-1:].isdecimal() or place in self._spelt_ends
                stems = calendar | measures if is_after_a_number else calendar
                self.pieces[place] = _base_form(piece, stems)
                if self.pieces[place] != piece:
                    self._vague.add(place)
        self.place = 0

    def _names_the_year(self) -> bool:
        """Return whether the next word is the `года` of `2023 года`, which is no unit."""
        numerals = self.numerals
        return self.sees(numerals.unit_names) == "year" and not self.sees(numerals.date_marks)

    def is_doubtful(self, placed: PlacedQuantity) -> bool:
        quantity = placed.quantity
        pieces = self.pieces[placed.start : placed.end]
        start, end = self.spans[placed.start][0], self.spans[placed.end - 1][1]
        if any(
            first - _FARTHEST_DOUBT <= end and start <= last + _FARTHEST_DOUBT
            for first, last in self._doubts
        ):
            return True
        if quantity.unit == WEEKDAY:
            return placed.start in self._vague
        if quantity.unit and self.pieces[placed.end : placed.end + 1] == ["/"]:  # 80 км/ч
            return True
        has_figures = any(piece[-1:].isdecimal() for piece in pieces)
        if quantity.unit == DATE:
            is_in_han = placed.start in self.spelt and self._words.has_han_numerals
            return not (has_figures or is_in_han)
        if has_figures:
            return self._may_lack_its_scale(placed)
        number = self.spelt.get(placed.start)
        is_measured = quantity.unit or self._words.has_han_numerals
        return (
            not (number and self._words.doubtful)
            or placed.start in self._vague
            or abs(quantity.value) <= (1 if is_measured else _MOST_WITH_OTHER_USES)
            or self._is_beside_a_number_word(placed)
        )

    def _may_lack_its_scale(self, placed: PlacedQuantity) -> bool:
        """Return whether the next word starts as a scale does, though it was not read as one."""
        if placed.end == len(self.pieces) or placed.quantity.unit:
            return False
        scales = [phrase[-1] for phrase in phrases(self.numerals.scales) if len(phrase[-1]) > 2]
        return self.pieces[placed.end].startswith(tuple(scale[:4] for scale in scales))

    def _is_beside_a_number_word(self, placed: PlacedQuantity) -> bool:
        """Return whether a neighbour may be the rest of it, as in `twenty fifth`, `two thirds`."""
        neighbours = self.pieces[max(placed.start - 1, 0) : placed.start]
        if not placed.quantity.unit:
            if self._may_lack_its_scale(placed):
                return True
            neighbours += self.pieces[placed.end : placed.end + 1]
        roots = _roots(self._words.spelt)
        return any(piece.startswith(roots) or piece[1:].startswith(roots) for piece in neighbours)


_YEAR_WORD = "\0"
"""Stands for the word after the number of a year. It is in no table."""


@cache
def _roots(spelt: str) -> tuple[str, ...]:
    """Return the first letters of each word that a number starts with."""
    first_words = {phrase[0] for phrase in phrases(spelt)}
    return tuple({word[:_ROOT_OF_A_NUMBER] for word in first_words if len(word) > 1})


@cache
def _known_words(numerals: Numerals) -> set[str]:
    tables = (numerals.scales, numerals.unit_names, numerals.months, numerals.weekdays)
    return {piece for table in tables for phrase in phrases(table) for piece in phrase}


@cache
def _by_stem(table: str) -> dict[str, str]:
    """Return the table's single long words, each by all but its last letter."""
    words = [phrase[0] for phrase in phrases(table) if len(phrase) == 1]
    return {word[:-1]: word for word in words if len(word) > _SHORTEST_STEM}


def _base_form(piece: str, by_stem: dict[str, str]) -> str:
    for ending in range(min(_LONGEST_ENDING, len(piece) - _SHORTEST_STEM) + 1):
        if word := by_stem.get(piece[: len(piece) - ending]):
            return word
    return piece
