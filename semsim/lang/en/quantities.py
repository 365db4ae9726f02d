"""Reads numbers and their units, however they are written."""

import math
import re
from dataclasses import dataclass

from semsim.core.text import Text, Word
from semsim.lang.en.units import UNITS, Unit

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
_CARDINALS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_ORDINALS = {f"{word.replace('ty', 'tie')}th": n for word, n in _CARDINALS.items() if n > 3}
_ORDINALS |= {
    "first": 1,
    "second": 2,
    "third": 3,
    "fifth": 5,
    "eighth": 8,
    "ninth": 9,
    "twelfth": 12,
}
_SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "million": 1e6,
    "billion": 1e9,
    "trillion": 1e12,
}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "bn": 1e9, "b": 1e9}
_PARTS = {"half": 2, "halve": 2, "quarter": 4} | {w: n for w, n in _ORDINALS.items() if 2 < n <= 10}
_SURE_WORDS = {"twice": 2, "thrice": 3, "½": 0.5, "¼": 0.25, "¾": 0.75}
_LOOSE_WORDS = {"once": 1, "single": 1, "both": 2, "couple": 2, "pair": 2, "double": 2, "triple": 3}
_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_OPENING_WORDS = {
    word.removesuffix("s")
    for listed in (_CARDINALS, _ORDINALS, _SCALES, _SURE_WORDS, _LOOSE_WORDS, _HOURS)
    for word in (*listed, "a", "an", "half", "minus")
}
_SPEEDS = {"miles": "mph", "kilometres": "km/h", "kilometers": "km/h", "km": "km/h"}
_CURRENCY_SIGNS = "$€£¥₹"
_PIECE = re.compile(
    r"\d{1,2}:\d\d|\d+/\d+(?![/\d])|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|(?<!\S)\.\d+"
    r"|(?<!\S)[-−](?=[\d.$€£])|\b[ap]\.m\b|per cent\b|km/h|°[cf]|[^\W\d_]+|[^\w\s-]"
)


@dataclass
class Quantity:
    value: float
    unit: Unit | None
    words: list[Word]
    is_loose: bool = False
    """Such as `a`, `both` or `first`, which need not be meant as a number."""

    def equals(self, other: "Quantity") -> bool:
        if self.unit and other.unit:
            mine, theirs = self.value * self.unit.size, other.value * other.unit.size
            if {self.unit.dimension, other.unit.dimension} == {"celsius", "fahrenheit"}:
                celsius, fahrenheit = (mine, theirs)[:: 1 if self.unit == UNITS["°c"] else -1]
                return math.isclose(celsius * 1.8 + 32, fahrenheit, rel_tol=0.02, abs_tol=1)
            if self.unit.dimension != other.unit.dimension:
                either = {self.unit.dimension, other.unit.dimension} == {"£", "mass"}
                return either and self.value == other.value and _POUND in (self.unit, other.unit)
            converted = self.unit.size != other.unit.size
            return math.isclose(mine, theirs, rel_tol=0.02 if converted else 1e-12)
        unit = self.unit or other.unit
        if unit and unit.dimension == "clock":
            return self.value % 12 == other.value % 12
        if unit and unit.dimension == "share":  # half is 50%
            share, bare = (self, other) if self.unit else (other, self)
            if 0 < bare.value < 1 and math.isclose(share.value / 100, bare.value, rel_tol=0.02):
                return True
        return math.isclose(self.value, other.value, rel_tol=1e-12)


_POUND = UNITS["pound"]


def quantities_in(text: Text) -> list[Quantity]:
    matches = list(_PIECE.finditer(text.string.replace("İ", "i").lower()))
    reader, found = _Reader([match[0] for match in matches]), []
    while reader.place < len(matches):
        first = reader.place
        piece = reader.peek()
        is_plain_word = piece.isalpha() and piece.removesuffix("s") not in _OPENING_WORDS
        quantity = None if is_plain_word else reader.quantity()
        if quantity is None:
            reader.place = first + 1
            continue
        start, end = matches[first].start(), matches[reader.place - 1].end()
        quantity.words = [word for word in text.words if word.end > start and word.start < end]
        found.append(quantity)
    return found


class _Reader:
    def __init__(self, pieces: list[str]) -> None:
        self.pieces, self.place = pieces, 0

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
        if self.peek() in ("am", "pm", "a.m", "p.m") and not is_loose:
            return Quantity(value % 12 + 12 * (self.next()[0] == "p"), UNITS["o'clock"], [])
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
        if not piece[-1:].isdecimal():
            return None
        self.place += 1
        if self.peek() in ("st", "nd", "rd", "th"):
            self.place += 1
        if len(parts := re.split("[:/]", piece)) == 2:
            first, second = map(float, parts)
            return first + second / 60 if ":" in piece else first / (second or 1)
        grouped = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", piece)
        return float(piece.replace(",", "" if grouped else "."))

    def _spelt(self) -> float | None:
        """A number below a hundred, in words."""
        if self.peek() in _ORDINALS:
            return _ORDINALS[self.next()]
        if self.peek() not in _CARDINALS:
            return None
        value: float = _CARDINALS[self.next()]
        ones = _CARDINALS.get(self.peek()) or _ORDINALS.get(self.peek(), 0)
        if value >= 20 and 0 < ones < 10 and self.peek() != "second":
            value, self.place = value + ones, self.place + 1
        if self.peek() == "point" and self.peek(1) in _CARDINALS:
            self.place, digits = self.place + 1, ""
            while self.peek() in _CARDINALS:
                digits += str(_CARDINALS[self.next()])
            value += float(f"0.{digits}")
        return value

    def _scaled(self, value: float, skip_article: bool = False) -> float:
        """Go on through hundred, thousand and the like, and the words that follow them."""
        self.place += skip_article
        total = 0.0
        while self.peek() in _SCALES:
            scale = _SCALES[self.next()]
            total, value = (total + value * scale, 0) if scale >= 1e3 else (total, value * scale)
            self.place += self.peek() == "and" and self.peek(1) in _CARDINALS
            if self.peek() in _CARDINALS:
                value += self._spelt() or 0
        return total + value
