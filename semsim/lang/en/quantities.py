"""Reads numbers and their units, however they are written."""

import math
import re
from dataclasses import dataclass, field

import text_to_num

from semsim.core.text import Text, Word
from semsim.lang.en.dates import Date, dates_in
from semsim.lang.en.units import UNITS, Unit
from semsim.runtime.caching import remembered

_SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "trillion": 1e12,
}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "bn": 1e9, "b": 1e9}
_PARTS = {
    "half": 2,
    "halve": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "seventh": 7,
    "eighth": 8,
    "ninth": 9,
    "tenth": 10,
}
_SURE_WORDS = {"twice": 2, "thrice": 3, "½": 0.5, "¼": 0.25, "¾": 0.75}
_LOOSE_WORDS = {"once": 1, "single": 1, "both": 2, "couple": 2, "pair": 2, "double": 2, "triple": 3}
_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_QUARTERS = ("first", "second", "third", "fourth")
_VERSIONED = ("version", "release", "section", "chapter", "clause", "article", "figure", "table")
_SPEEDS = {"miles": "mph", "kilometres": "km/h", "kilometers": "km/h", "km": "km/h"}
_CURRENCY_SIGNS = "$€£¥₹"
_PIECE = re.compile(
    r"\bq[1-4]\b|\d+(?:\.\d+){2,}|\d{1,2}:\d\d|\d+/\d+(?![/\d])|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|(?<!\S)\.\d+"
    r"|(?<!\S)[-−](?=[\d.$€£])|\b[ap]\.m\b|per cent\b|km/h|°[cf]|[^\W\d_]+|[^\w\s-]"
)


@dataclass
class Quantity:
    value: float
    unit: Unit | None
    words: list[Word]
    is_loose: bool = False
    """Such as `a`, `both` or `first`, which need not be meant as a number."""
    dates: set[Date] = field(default_factory=set)
    version: str = ""
    """Its figures, where 3.10 is not 3.1."""
    is_in_code: bool = False
    """Whether it is only a part of a word, as in B12."""

    def equals(self, other: "Quantity") -> bool:
        if self.dates and other.dates:
            return any(own.agrees_with(theirs) for own in self.dates for theirs in other.dates)
        if self.dates or other.dates:
            dated, bare = (self, other) if self.dates else (other, self)
            return not bare.unit and any(
                bare.value in (date.year, date.day) for date in dated.dates
            )
        if self.version and other.version:
            return self.version == other.version
        if self.unit and other.unit:
            mine, theirs = self.value * self.unit.size, other.value * other.unit.size
            if {self.unit.dimension, other.unit.dimension} == {"celsius", "fahrenheit"}:
                celsius, fahrenheit = (mine, theirs) if self.unit == UNITS["°c"] else (theirs, mine)
                return math.isclose(celsius * 1.8 + 32, fahrenheit, rel_tol=0.02, abs_tol=1)
            if self.unit.dimension != other.unit.dimension:
                dimensions = {self.unit.dimension, other.unit.dimension}
                is_pound = dimensions == {"£", "mass"} and _POUND in (self.unit, other.unit)
                return self.value == other.value and (is_pound or dimensions in _ONE_SIGN)
            converted = self.unit.size != other.unit.size
            return math.isclose(mine, theirs, rel_tol=0.02 if converted else 1e-12)
        unit = self.unit or other.unit
        if unit and unit.dimension == "clock":
            clock, bare = (self, other) if self.unit else (other, self)
            dotted = bare.value // 1 + bare.value % 1 * 100 / 60  # 14.20 is 14:20
            return any(math.isclose(clock.value % 12, own % 12) for own in (bare.value, dotted))
        if unit and unit.dimension == "share":  # half is 50%
            share, bare = (self, other) if self.unit else (other, self)
            if 0 < bare.value < 1 and math.isclose(share.value / 100, bare.value, rel_tol=0.02):
                return True
        return math.isclose(self.value, other.value, rel_tol=1e-12)


_POUND, _ONE_SIGN = UNITS["pound"], ({"¥", "yen"}, {"¥", "yuan"})
_QUARTER = Unit("quarter of the year", 1)


@remembered
def quantities_in(text: Text) -> list[Quantity]:
    def words_within(start: int, end: int) -> list[Word]:
        return [word for word in text.words if word.end > start and word.start < end]

    string, found = text.string.replace("İ", "i").lower(), []
    for start, end, dates in dates_in(text.string):
        found.append(Quantity(math.nan, Unit("date", 1), words_within(start, end), dates=dates))
        string = string[:start] + "|" * (end - start) + string[end:]
    matches = list(_PIECE.finditer(string))
    reader = _Reader([match[0] for match in matches])
    while reader.place < len(matches):
        first = reader.place
        quantity = reader.quantity()
        if quantity is None:
            reader.place = first + 1
            continue
        start, end = matches[first].start(), matches[reader.place - 1].end()
        quantity.words = words = words_within(start, end)
        beside = string[words[0].start : start] + string[end : words[-1].end]
        quantity.is_in_code = any(map(str.isalnum, beside)) and beside != "v"
        if _is_version(text, quantity):
            quantity.version = re.sub(r"(\.0)+$", "", matches[first][0])
        found.append(quantity)
    return sorted(found, key=lambda quantity: quantity.words[0].position)


def _is_version(text: Text, quantity: Quantity) -> bool:
    word = quantity.words[0]
    before = text.words[max(word.position - 1, 0)]
    if quantity.unit or not re.fullmatch(r"v?\d+(\.\d+)+", word.lower):
        return False
    is_named = before.pos == "PROPN" and before.lower not in UNITS and before != word
    return (
        is_named or word.form.count(".") > 1 or word.lower[0] == "v" or before.lemma in _VERSIONED
    )


class _Piece(text_to_num.Token):
    def __init__(self, string: str) -> None:
        self._string = string

    def text(self) -> str:
        return self._string


class _Reader:
    def __init__(self, pieces: list[str]) -> None:
        self.pieces, self.place = pieces, 0
        found = text_to_num.find_numbers(list(map(_Piece, pieces)), "en", 0)
        self.spelt = {number.start: (number.end, number.value) for number in found}
        """Where each number in words starts: its end and its value."""

    def peek(self, ahead: int = 0) -> str:
        return self.pieces[self.place + ahead] if self.place + ahead < len(self.pieces) else ""

    def take(self, *expected: str) -> bool:
        matches = self.pieces[self.place : self.place + len(expected)] == list(expected)
        self.place += len(expected) * matches
        return matches

    def next(self) -> str:
        self.place += 1
        return self.peek(-1)

    def quantity(self) -> Quantity | None:
        start = self.place
        if self.peek() in _HOURS:
            return Quantity(_HOURS[self.next()], UNITS["o'clock"], [])
        if re.fullmatch("q[1-4]", self.peek()):
            return Quantity(int(self.next()[1]), _QUARTER, [])
        if self.peek() in _QUARTERS and self.peek(1) == "quarter":
            self.place += 2
            return Quantity(_QUARTERS.index(self.peek(-2)) + 1, _QUARTER, [])
        if self.peek() == "a" and self.peek(1) == "second":
            return None
        if spoken := self._spoken():
            return spoken
        sign = -1 if self.take("-") or self.take("−") or self.take("minus") else 1
        unit = UNITS[self.next()] if self.peek() and self.peek() in _CURRENCY_SIGNS else None
        is_time = ":" in self.peek()[1:]
        value = self._number()
        if value is None:
            return None
        self.take("(", f"{value:g}", ")")  # as contracts write it: thirty (30) days
        if (unit and self.peek() in _SHORT_SCALES) or self.peek() in ("k", "bn", "mln"):
            value *= _SHORT_SCALES[self.next()]
        read = self.pieces[start : self.place]
        is_loose = len(read) == 1 and read[0] in (
            "a",
            "an",
            "one",
            "first",
            "second",
            *_LOOSE_WORDS,
        )
        if not is_loose and (time := self._of_the_clock(value)):
            return time
        if is_time and value >= 13:
            return Quantity(value, UNITS["o'clock"], [])
        if value < 1 and not self.peek(-1)[-1].isdigit():
            self._skip_article_before_unit()
        if not unit and (unit := self._unit()):
            value += 0.5 * self.take("and", "a", "half")
        return Quantity(sign * value, unit, [], is_loose)

    def _skip_article_before_unit(self) -> None:
        """As in half an hour, and a quarter of a mile."""
        gap = (self.peek() == "of") + (self.peek(self.peek() == "of") in ("a", "an"))
        self.place += gap * (self.peek(gap) in UNITS)

    def _unit(self) -> Unit | None:
        if self.peek() in ("degree", "degrees") and self.peek(1) in UNITS:
            self.place += 1
        elif self.peek(1) in ("per", "an") and self.peek(2) == "hour" and self.peek() in _SPEEDS:
            self.place += 3
            return UNITS[_SPEEDS[self.peek(-3)]]
        return UNITS[self.next()] if self.peek() in UNITS else None

    def _number(self) -> float | None:
        piece = self.peek()
        if piece in _SURE_WORDS or piece in _LOOSE_WORDS:
            return (_SURE_WORDS | _LOOSE_WORDS)[self.next()]
        if self.take("half"):
            return 6 if self.take("a", "dozen") else self._scaled(0.5, self.peek(1) in _SCALES)
        if piece in _SCALES:
            return self._scaled(1)
        if piece.removesuffix("s") in _SCALES:
            return self._scaled(_SCALES[self.next().removesuffix("s")])
        value = 1 if self.take("a") or self.take("an") else self._digits()
        value = self._spelt() if value is None else value
        if value is None:
            return None
        part = self.peek().removesuffix("s")
        is_fraction = part in ("half", "quarter") or self.peek() != part or self.peek(1) == "of"
        if part in _PARTS and value < 10 and is_fraction:
            self.place += 1
            return self._scaled(value / _PARTS[part])
        return self._scaled(value + 0.5 * self.take("and", "a", "half"))

    def _digits(self) -> float | None:
        piece = self.peek()
        if not piece[-1:].isdecimal() or piece[0] == "q":
            return None
        self.place += 1
        if self.peek() in ("st", "nd", "rd", "th"):
            self.place += 1
        if len(parts := re.split("[:/]", piece)) == 2:
            first, second = map(float, parts)
            return first + second / 60 if ":" in piece else first / (second or 1)
        if piece.count(".") > 1:  # a version, which is compared by its figures
            return float(piece.replace(".", "")[:15])
        grouped = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", piece)
        return float(piece.replace(",", "" if grouped else "."))

    def _spelt(self) -> float | None:
        if self.place not in self.spelt:
            return None
        self.place, value = self.spelt[self.place]
        return value

    def _spoken(self) -> Quantity | None:
        """Two numbers in a row are a year or a time: nineteen eighty four, ten thirty."""
        middle, first = self.spelt.get(self.place, (0, 0))
        has_oh = self.pieces[middle : middle + 1] == ["oh"]
        end, second = self.spelt.get(middle + has_oh, (0, 100))
        is_ordinal = any(
            piece.endswith(("th", "st", "nd", "rd")) for piece in self.pieces[self.place : end]
        )
        if is_ordinal or not (1 <= first <= 21 and (second < 10 if has_oh else 10 <= second < 100)):
            return None
        self.place = end
        if first > 12 or second >= 60:
            return Quantity(100 * first + second, None, [])
        return self._of_the_clock(first + second / 60) or Quantity(first + second / 60, None, [])

    def _of_the_clock(self, value: float) -> Quantity | None:
        if self.peek() not in ("am", "pm", "a.m", "p.m"):
            return None
        return Quantity(value % 12 + 12 * (self.next()[0] == "p"), UNITS["o'clock"], [])

    def _scaled(self, value: float, skip_article: bool = False) -> float:
        """Go on through hundred, million and the like, and the words that follow them."""
        self.place += skip_article
        while self.peek() in _SCALES:
            scale = _SCALES[self.peek()]
            end, rest = self.spelt.get(self.place, (self.place + 1, scale))
            self.place, value = (
                end,
                value * scale + rest - scale if rest < 2 * scale else value * rest,
            )
        return value
