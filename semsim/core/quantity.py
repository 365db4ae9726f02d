"""An amount, a date or a time of day, whatever the language and the form it was written in."""

import math
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from semsim.core.text import Word

# Relative tolerances.
_EXACT = 1e-12
_ROUNDED = 0.02  # 2.5 million may stand for 2,487,000, but 2 million not for 2.4 million
_HEDGED = 0.05  # after a word such as "about"
_CONVERTED = 0.04  # 60 miles are commonly given as 100 km
_DEGREES_APART = 0.6
"""How far apart, in °C, two temperatures may be that were each rounded on another scale."""

CURRENCIES = ("$", "€", "£", "₹", "yen", "yuan", "chf", "brl")
"""Each is a dimension of its own."""


class Unit(NamedTuple):
    dimension: str
    size: float = 1
    """In the dimension's base unit."""
    zero: float = 0
    """The value at which the base unit is 0, such as 32 for °F."""
    homonym: "Unit | None" = None
    """What else its name may mean: a pound is a weight or a currency."""

    @property
    def is_money(self) -> bool:
        return self.dimension in CURRENCIES

    @property
    def may_go_unstated(self) -> bool:
        """Whether a bare number can be in this unit, as the cell of a table can."""
        return self not in (DATE, CLOCK, PERCENT)

    def converts_to(self, other: "Unit") -> bool:
        return self.dimension == other.dimension and self != other

    def converted(self, value: float, unit: "Unit") -> float:
        """Return a value of this unit in another of the same dimension."""
        return (value - self.zero) * self.size / unit.size + unit.zero


DATE, WEEKDAY, CLOCK, QUARTER = map(Unit, ("date", "weekday", "clock", "quarter of the year"))
PERCENT, _BARE = Unit("share", 0.01), Unit("")
HOUR = Unit("time", 3600)
DAY = Unit("time", 24 * HOUR.size)


class Date(NamedTuple):
    """A month, with its year and day if they are given."""

    year: int | None
    month: int
    day: int | None

    def agrees_with(self, other: "Date") -> bool:
        return all(x == y or None in (x, y) for x, y in zip(self, other, strict=True))


@dataclass
class Quantity:
    values: tuple[float, ...] = ()
    """Its readings with their sign, the likeliest first. 9:15 is 9.25 or 21.25 hours."""
    unit: Unit | None = None
    precision: float = 0
    """The step to which it may have been rounded: 100,000 for 2.5 million. 0 if it is exact."""
    dates: tuple[Date, ...] = ()
    """Its readings as a date. In English, 03/04/2025 has two, and so has the fraction 3/4."""
    digits: str = ""
    """Where the spelling counts: version 3.10 is not 3.1, and extension 007 is not 07."""
    bound: str = ""
    """`from` or `to`, for the two ends of a range or a score."""
    limit: str = ""
    """`lower` for at least, `above` for more than, `upper` for up to, and `below` for less than."""
    limit_words: list[Word] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    phrase: list[Word] = field(default_factory=list)
    """The words to quote: its own, or those of the whole range or score."""
    counted: Word | None = None
    is_approximate: bool = False
    is_loose: bool = False
    """Such as `a`, `both` or `first`, which need not be meant as a number."""
    is_ordinal: bool = False
    is_in_code: bool = False
    """Whether it is only a part of a word, as in B12."""

    @property
    def value(self) -> float:
        return self.values[0] if self.values else math.nan

    @property
    def dimension(self) -> str:
        return self.unit.dimension if self.unit else ""

    def equals(self, other: "Quantity") -> bool:
        """Whether both may say the same. One may leave out a unit or a year that the other has."""
        if {self.bound, other.bound} == {"from", "to"}:
            return False
        if DATE in (self.unit, other.unit):
            return self._is_on(other) if self.unit == DATE else other._is_on(self)
        if self.digits and other.digits:
            return self.digits == other.digits
        if WEEKDAY in (self.unit, other.unit) and self.unit != other.unit:
            return False
        if CLOCK in (self.unit, other.unit):
            return not self._minutes().isdisjoint(other._minutes())
        comparable = _comparable(self.unit, other.unit)
        if PERCENT in (self.unit, other.unit) and any(
            not own.unit and 0 < own.value < 1 for own in (self, other)
        ):
            comparable.append((self.unit or _BARE, other.unit or _BARE))  # a half is 50%
        return any(
            self._is_close(other, values, units)
            for units in comparable
            for values in product(self.values, other.values)
        )

    def _is_on(self, other: "Quantity") -> bool:
        if not other.dates:
            return not other.unit and any(other.value in (d.year, d.day) for d in self.dates)
        if len(self.dates) > 1 and len(other.dates) > 1:  # both put day and month in one order
            return self.dates[0].agrees_with(other.dates[0])
        return any(own.agrees_with(theirs) for own, theirs in product(self.dates, other.dates))

    def _minutes(self) -> set[float]:
        """The times of day that it may mean: 15:00 for a bare 3, and 14:20 for 14.20 or 1420."""
        if self.unit == CLOCK:
            return {round(60 * hours, 2) for hours in self.values}
        if self.unit and self.unit.homonym != CLOCK:
            return set()
        if not self.unit and (len(self.digits) == 4 or 1000 <= self.value <= 2400):
            return {self.value // 100 * 60 + self.value % 100} if self.value % 100 < 60 else set()
        minutes = {60 * value for value in self.values}
        if not self.unit:
            minutes.add(self.value // 1 * 60 + self.value % 1 * 100)
        noon = 12 * 60
        minutes |= {own % noon + half for own in minutes if own < noon + 60 for half in (0, noon)}
        return {round(own, 2) for own in minutes}

    def _is_close(
        self, other: "Quantity", values: tuple[float, float], units: tuple[Unit, Unit]
    ) -> bool:
        x, y = ((value - unit.zero) * unit.size for value, unit in zip(values, units, strict=True))
        if units[0].zero != units[1].zero:
            return math.isclose(x, y, rel_tol=_ROUNDED, abs_tol=_DEGREES_APART)
        ratio = max(unit.size for unit in units) / min(unit.size for unit in units)
        if not math.isclose(ratio, round(ratio)):  # miles in km, unlike hours in minutes
            return math.isclose(x, y, rel_tol=_CONVERTED)
        step = max(self.precision * units[0].size, other.precision * units[1].size)
        limit = _HEDGED if self.is_approximate != other.is_approximate else _ROUNDED
        is_rounded = abs(x - y) < step / 2 and math.isclose(x, y, rel_tol=limit)
        return is_rounded or math.isclose(x, y, rel_tol=_EXACT)


def _comparable(own: Unit | None, other: Unit | None) -> list[tuple[Unit, Unit]]:
    """The pairs of units in which two values can be compared."""
    if own and other and own != other:
        meanings = product((own, own.homonym), (other, other.homonym))
        return [(x, y) for x, y in meanings if x and y and x.dimension == y.dimension]
    return [(_BARE, _BARE)]
