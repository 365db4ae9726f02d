"""Reads numbers, units, months and weekdays into values that compare across languages."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import text_to_num

from semsim.core.text import Text
from semsim.lang.en.units import UNITS, Unit

_FIGURES = (
    r"\d{1,2} ?h ?\d\d\b|\d{1,3}(?:[.,'\u00a0\u202f ]\d{3})+(?![\d:/])(?:[.,]\d+)?(?![.,]\d)"
    r"|\d+(?:[.,:/]\d+)*"
)
_PIECE = re.compile(rf"(?:(?<![^\s(])[-−])?(?:{_FIGURES})|km/h|°[cf]|[^\W\d_]+|[^\w\s-]")
_ROMAN = re.compile(r"(X{0,2})(IX|IV|V?I{0,3})(?:e|ème)?")
_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_SYMBOLS = "% $ € £ ¥ mm cm m km mg g kg ml km/h mph °c °f kb mb gb kw mw usd eur euro euros"
_CURRENCIES = {"$", "€", "£", "¥"}


class Number(NamedTuple):
    words: tuple[int, ...]
    values: frozenset[float]
    """Its readings: 3 in the afternoon is 3 or 15."""
    unit: Unit | None = None
    is_loose: bool = False
    """Such as an article or `first`, which need not be meant as a number."""
    calendar: str = ""
    """`month` or `weekday`, for their names."""

    def equals(self, other: "Number") -> bool:
        if "weekday" in (self.calendar, other.calendar) and self.calendar != other.calendar:
            return False
        ratio, tolerance = 1.0, 1e-9
        if self.unit and other.unit and self.unit != other.unit:
            dimensions = {self.unit.dimension, other.unit.dimension}
            if dimensions == {"celsius", "fahrenheit"}:
                celsius, fahrenheit = (self, other) if self.unit == UNITS["°c"] else (other, self)
                return abs(min(celsius.values) * 1.8 + 32 - min(fahrenheit.values)) < 1.5
            if dimensions <= _CURRENCIES and len(dimensions) > 1:
                return False
            if len(dimensions) == 1:
                ratio, tolerance = self.unit.size / other.unit.size, 0.03
        return any(
            math.isclose(own * ratio, theirs, rel_tol=tolerance)
            for own in self.values
            for theirs in other.values
        )


@dataclass(frozen=True, eq=False)
class Numerals:
    """How a language writes numbers, beyond what text2num knows. Spaces part the words."""

    decimal_marks: str
    scales: Mapping[float, str]
    """What multiplies a figure."""
    loose: Mapping[float, str]
    """Words that may be numbers: the articles, `both`, `dozen`."""
    months: str
    weekdays: str
    """From Monday. A slash parts two names of one month or day."""
    afternoon: str
    units: Mapping[str, str]
    """For a unit of `lang/en/units.py`, its names."""

    def read(self, text: Text, code: str) -> list[Number]:
        found = list(self._calendar_names(text))
        taken = {number.words[0] for number in found}
        matches = list(_PIECE.finditer(text.string.replace("İ", "I").lower()))
        pieces = [match[0] for match in matches]
        spelt = {n.start: n for n in text_to_num.find_numbers(list(map(_Piece, pieces)), code, 0)}
        scales, loose, place = _by_word(self.scales), _by_word(self.loose), 0
        while place < len(pieces):
            first, piece, place = place, pieces[place], place + 1
            start = matches[first].start()
            if piece[-1].isdecimal():
                parts, is_loose = self._figures(piece, pieces[:first], pieces[place:]), False
            elif first in spelt and (spelt[first].end > place or piece not in loose):
                place, value = spelt[first].end, spelt[first].value
                parts, is_loose = [{value}], value <= 2 and (value < 2 or spelt[first].is_ordinal)
            elif piece in loose:
                parts, is_loose = [{loose[piece]}], True
            elif value := _roman(text.string[start : matches[first].end()]):
                parts, is_loose = [{value}], True
            else:
                continue
            while place < len(pieces) and pieces[place] in scales:
                parts[-1] = {value * scales[pieces[place]] for value in parts[-1]}
                place, is_loose = place + 1, False
                is_shortened = len(pieces[place - 1]) <= 3 and pieces[place : place + 1] == ["."]
                if is_shortened and self._unit(pieces[place + 1 : place + 2]):  # 5 Mio. €
                    place += 1
            if set(pieces[place : place + 4]) & set(self.afternoon.split()):
                parts[-1] |= {value + 12 for value in parts[-1] if value < 12}
            unit, end = self._unit(pieces[place : place + 1]), matches[place - 1].end()
            if unit and not is_loose:
                end = matches[place].end()
            if (
                first
                and pieces[first - 1] in _CURRENCIES
                and (first < 2 or not _is_figure(pieces[first - 2]))
            ):
                if pieces[place : place + 1] == ["m"]:
                    parts[-1] = {value * 1e6 for value in parts[-1]}
                unit, start = UNITS[pieces[first - 1]], matches[first - 1].start()
            words = tuple(w.position for w in text.words if w.end > start and w.start < end)
            if taken.isdisjoint(words):
                found += [Number(words, frozenset(own), unit, is_loose) for own in parts]
        return found

    def _calendar_names(self, text: Text) -> Iterator[Number]:
        for calendar, listed in (("month", self.months), ("weekday", self.weekdays)):
            values = _by_word(dict(enumerate(listed.split(), 1)))
            for word in text.words:
                singular = word.lower.removesuffix("s") if calendar == "weekday" else ""
                if value := values.get(word.lower) or values.get(singular):
                    yield Number((word.position,), frozenset([value]), None, True, calendar)

    def _figures(self, piece: str, before: Sequence[str], after: Sequence[str]) -> list[set[float]]:
        """The readings of each number in a run of figures. A date has three numbers."""
        sign, piece = -1 if piece[0] in "-−" else 1, piece.lstrip("-−")[:30]
        piece = re.sub(" ?h ?", ":", piece)
        readings = {sign * value for mark in self.decimal_marks for value in _values(piece, mark)}
        if not readings and re.fullmatch(r"\d+[.,:]\d+", piece):  # a time, or another's decimals
            readings = {sign * float(re.sub("[,:]", ".", piece))}
        if not readings:
            return [{float(part)} for part in re.findall(r"\d+", piece)]
        if re.fullmatch(r"(19|20)\d0", piece) and after[:1] in (["s"], ["er"]):
            readings.add(int(piece) % 100)  # the 1960s are the 60s
        if (
            len(piece) == 2
            and before
            and re.fullmatch(r"[12]\d{3}", "".join(before[-2:]).rstrip("–/")[-4:])
        ):
            readings.add(int("".join(before[-2:]).rstrip("–/")[-4:-2] + piece))  # 1990–91
        return [readings]

    def _unit(self, following: Sequence[str]) -> Unit | None:
        names = {name: name for name in _SYMBOLS.split()} | _by_word(self.units)
        return UNITS[names[following[0]]] if following and following[0] in names else None


def _is_figure(piece: str) -> bool:
    return piece[-1].isdecimal()


def _by_word(table: Mapping) -> dict:
    return {word: key for key, words in table.items() for word in re.split("[ /]", words)}


def _values(figures: str, mark: str) -> list[float]:
    """The number, if it is well formed with that decimal mark."""
    groups = rf"\d{{1,3}}(?:[^\d{mark}:/]\d{{3}})+"
    match = re.fullmatch(rf"(\d+|{groups})(?:[{mark}](\d+))?", figures)
    return [float(re.sub(r"\D", "", match[1]) + "." + (match[2] or ""))] if match else []


def _roman(written: str) -> int:
    match = _ROMAN.fullmatch(written)
    return 10 * len(match[1]) + _ONES.index(match[2]) if match else 0


class _Piece(text_to_num.Token):
    def __init__(self, string: str) -> None:
        self._string = string

    def text(self) -> str:
        return self._string
