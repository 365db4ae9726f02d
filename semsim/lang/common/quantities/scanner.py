"""A cursor over the pieces of a text, with the number words that text2num finds among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any, NamedTuple, TypeVar, cast

import text_to_num

from semsim.core.quantity import Quantity
from semsim.core.text import Text, Word
from semsim.lang.common.quantities.numerals import PIECE, Numerals, phrases

Rule = TypeVar("Rule", bound=Callable[..., Any])


class Spelt(NamedTuple):
    """A number in words, below the smallest of its language's scales."""

    end: int
    """The place after its last piece."""
    value: float
    figures: str
    is_ordinal: bool = False


class _Token(text_to_num.Token):
    """A piece in the form that text2num wants."""

    def __init__(self, string: str) -> None:
        self._string = string

    def text(self) -> str:
        return self._string


class Scanner:
    """A text in lower case, cut into pieces, and the place of the piece that is to be read next.

    `ahead` counts from that place, and looks back if it is negative. A `table` is a list of
    phrases with their meanings, in the notation of `Numerals`.
    """

    is_lenient = False
    """Whether to guess what the tables lack: words of a range, and figures after a scale."""

    def __init__(self, text: Text, numerals: Numerals, code: str) -> None:
        self.text = text
        self.numerals = numerals
        self._code = code
        self.place = 0
        self.string = self._lowered(text.string)
        self.spans = list(self._split())
        self.pieces = [self.string[start:end] for start, end in self.spans]
        self.spelt = self._number_words(self.pieces)
        """The numbers in words, by the place at which each starts."""

    def peek(self, ahead: int = 0) -> str:
        """Return a piece without passing it, or "" beyond either end of the text."""
        place = self.place + ahead
        return self.pieces[place] if 0 <= place < len(self.pieces) else ""

    def peek_cased(self) -> str:
        """Return the next piece with its capitals, without passing it."""
        if not self.peek():
            return ""
        start, end = self.spans[self.place]
        return self.text.string[start:end]

    def next(self) -> str:
        """Pass over one piece, and return it."""
        self.place += 1
        return self.peek(-1)

    def gap(self, ahead: int = 0) -> str:
        """Return what parts a piece from the one before it: nothing, white space or a hyphen."""
        if not (self.peek(ahead) and self.peek(ahead - 1)):
            return " "
        place = self.place + ahead
        return self.string[self.spans[place - 1][1] : self.spans[place][0]]

    def take(self, table: str) -> str:
        """Pass over the table's longest phrase that stands here, and return its meaning or ""."""
        for phrase in _by_first_piece(table).get(self.peek(), ()):
            if tuple(self.pieces[self.place : self.place + len(phrase)]) == phrase:
                self.place += len(phrase)
                return phrases(table)[phrase]
        return ""

    def sees(self, table: str, ahead: int = 0) -> str:
        """Return what `take` would, without moving."""
        start = self.place
        self.place += ahead
        meaning = self.take(table)
        self.place = start
        return meaning

    def follows(self, table: str, place: int) -> bool:
        """Return whether a phrase of the table ends just before that place."""
        return bool(self.phrase_before(table, place))

    def phrase_before(self, table: str, place: int) -> tuple[str, ...]:
        """Return the table's longest phrase that ends just before that place, if any does."""
        matching = (
            phrase
            for phrase in phrases(table)
            if tuple(self.pieces[max(place - len(phrase), 0) : place]) == phrase
        )
        return max(matching, key=len, default=())

    def is_ordinal(self, place: int) -> bool:
        """Return whether an ordinal in words starts at that place."""
        return place in self.spelt and self.spelt[place].is_ordinal

    def words(self, first: int, end: int) -> list[Word]:
        """Return the parser's words that overlap the pieces from `first` to just before `end`."""
        words = self.text.words
        start = bisect_right(words, self.spans[first][0], key=lambda word: word.end)
        stop = bisect_left(words, self.spans[end - 1][1], key=lambda word: word.start)
        return list(words[start:stop])

    def is_doubtful(self, placed: "PlacedQuantity") -> bool:
        """Return whether the tables may be too short to have read a quantity rightly."""
        return False

    def _lowered(self, string: str) -> str:
        # İ is the one letter whose lower case is longer, which would shift the offsets.
        return string.replace("İ", "i").lower()

    def _split(self) -> Iterator[tuple[int, int]]:
        """Yield the offsets of the pieces. A number word is parted from its suffix."""
        suffixes = tuple(suffix for (suffix,) in phrases(self.numerals.suffixes))
        for match in PIECE.finditer(self.string):
            start, end = match.span()
            if match[0].endswith(suffixes) and (stem := self._number_stem(match[0], suffixes)):
                yield start, start + len(stem)
                yield start + len(stem), end
            else:
                yield start, end

    def _number_stem(self, piece: str, suffixes: tuple[str, ...]) -> str:
        """Return the number word that is left without one of the suffixes, or ""."""
        for suffix in suffixes:
            stem = piece.removesuffix(suffix)
            if stem != piece and self._number_words([stem]):
                return stem
        return ""

    def _number_words(self, pieces: list[str]) -> dict[int, Spelt]:
        """Return the numbers in words, by the place at which each starts.

        Scales are hidden from text2num, which lacks some and has one value for `bilião`.
        """
        scales = phrases(self.numerals.scales)
        tokens = [_Token("|" if (piece,) in scales else piece) for piece in pieces]
        spelt = {}
        for number in text_to_num.find_numbers(tokens, self._code, 0):
            figures = re.sub(r"[^\d.,].*", "", number.text)  # without an ordinal's ending
            spelt[number.start] = Spelt(number.end, number.value, figures, number.is_ordinal)

        listed_numbers = phrases(self.numerals.numbers)
        for place, piece in enumerate(pieces):
            if value := listed_numbers.get((piece,)):
                spelt.setdefault(place, Spelt(place + 1, float(value), value))
        return spelt


@cache
def _by_first_piece(table: str) -> dict[str, list[tuple[str, ...]]]:
    """Return the table's phrases by their first piece, the longest first."""
    index: dict[str, list[tuple[str, ...]]] = {}
    for phrase in sorted(phrases(table), key=len, reverse=True):
        index.setdefault(phrase[0], []).append(phrase)
    return index


def backtracking(rule: Rule) -> Rule:
    """Make a rule put the scanner back where it was whenever the rule returns None."""

    @wraps(rule)
    def attempt(scanner: Scanner, *args: Any, **options: Any) -> Any:
        start = scanner.place
        result = rule(scanner, *args, **options)
        if result is None:
            scanner.place = start
        return result

    return cast(Rule, attempt)


class PlacedQuantity(NamedTuple):
    """A quantity with the places of its first piece and of the one after its last."""

    quantity: Quantity
    start: int
    end: int
