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

_NOON = 12 * 60
"""In minutes after midnight."""

CURRENCIES = ("$", "€", "£", "₹", "yen", "yuan", "chf", "brl")
"""The dimensions of money. Each currency is one, since no rate converts them."""


class Unit(NamedTuple):
    """A unit of measurement. Two units of the same dimension can be converted to each other."""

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


DATE = Unit("date")
WEEKDAY = Unit("weekday")
CLOCK = Unit("clock")
QUARTER = Unit("quarter of the year")
PERCENT = Unit("share", 0.01)
HOUR = Unit("time", 3600)
DAY = Unit("time", 24 * HOUR.size)
_BARE = Unit("")
"""Stands in where two numbers are compared as they are written, whatever their unit."""


class Date(NamedTuple):
    """A month, with its year and day if they are given."""

    year: int | None
    month: int
    day: int | None

    def agrees_with(self, other: "Date") -> bool:
        """Return whether the year, month and day are the same, wherever both dates give them."""
        parts = zip(self, other, strict=True)
        return all(first == second or None in (first, second) for first, second in parts)


@dataclass
class Quantity:
    """A number, date or time as it was read from a text, with every meaning that it may have."""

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
    """Whether it need not be meant as a number, like `a`, `both` or `first`."""
    is_ordinal: bool = False
    is_in_code: bool = False
    """Whether it is only a part of a word, as in B12."""

    @property
    def value(self) -> float:
        return self.values[0] if self.values else math.nan

    @property
    def dimension(self) -> str:
        return self.unit.dimension if self.unit else ""

    @property
    def names_its_boundary(self) -> bool:
        """Whether its limit says outright that the number itself counts, as `12 or under` does."""
        return bool(self.limit_words) and self.limit_words[-1].position > self.words[-1].position

    def equals(self, other: "Quantity") -> bool:
        """Return whether both may say the same. One may leave out the other's unit or year."""
        if {self.bound, other.bound} == {"from", "to"}:
            return False
        if self.unit == DATE:
            return self._is_same_date(other)
        if other.unit == DATE:
            return other._is_same_date(self)
        if self.digits and other.digits:
            return self.digits == other.digits
        if WEEKDAY in (self.unit, other.unit) and self.unit != other.unit:
            return False
        if CLOCK in (self.unit, other.unit):
            return not self._times_of_day().isdisjoint(other._times_of_day())
        return self._is_same_amount(other)

    def _is_same_date(self, other: "Quantity") -> bool:
        if not other.dates:  # a bare number may be this date's year or day
            if other.unit:
                return False
            return any(other.value in (date.year, date.day) for date in self.dates)
        if len(self.dates) > 1 and len(other.dates) > 1:  # both put day and month in one order
            return self.dates[0].agrees_with(other.dates[0])
        return any(first.agrees_with(second) for first, second in product(self.dates, other.dates))

    def _times_of_day(self) -> set[float]:
        """Return the times that it may mean, in minutes after midnight.

        A bare 3 may mean 15:00, and both 14.20 and 1420 may mean 14:20.
        """
        if self.unit == CLOCK:
            return {round(60 * hours, 2) for hours in self.values}
        if self.unit and self.unit.homonym != CLOCK:
            return set()
        if not self.unit and (len(self.digits) == 4 or 1000 <= self.value <= 2400):
            hours, minutes = divmod(self.value, 100)
            return {hours * 60 + minutes} if minutes < 60 else set()

        times = {60 * hours for hours in self.values}
        if not self.unit:  # the decimals may be minutes
            hours, decimals = divmod(self.value, 1)
            times.add(hours * 60 + decimals * 100)
        on_a_twelve_hour_clock = [time % _NOON for time in times if time < _NOON + 60]
        for morning in on_a_twelve_hour_clock:
            times |= {morning, morning + _NOON}
        return {round(time, 2) for time in times}

    @property
    def _is_bare_fraction(self) -> bool:
        return not self.unit and 0 < self.value < 1

    def _is_same_amount(self, other: "Quantity") -> bool:
        unit_pairs = _comparable_units(self.unit, other.unit)
        has_percentage = PERCENT in (self.unit, other.unit)
        if has_percentage and (self._is_bare_fraction or other._is_bare_fraction):
            unit_pairs.append((self.unit or _BARE, other.unit or _BARE))  # a half is 50%
        return any(
            self._is_close(other, values, units)
            for units in unit_pairs
            for values in product(self.values, other.values)
        )

    def _is_close(
        self, other: "Quantity", values: tuple[float, float], units: tuple[Unit, Unit]
    ) -> bool:
        """Return whether one reading of each quantity is the same, but for rounding."""
        unit, other_unit = units
        amount = (values[0] - unit.zero) * unit.size
        other_amount = (values[1] - other_unit.zero) * other_unit.size
        if unit.zero != other_unit.zero:  # temperatures on two scales
            return math.isclose(amount, other_amount, rel_tol=_ROUNDED, abs_tol=_DEGREES_APART)

        ratio = max(unit.size, other_unit.size) / min(unit.size, other_unit.size)
        if not math.isclose(ratio, round(ratio)):  # miles in km, unlike hours in minutes
            return math.isclose(amount, other_amount, rel_tol=_CONVERTED)

        step = max(self.precision * unit.size, other.precision * other_unit.size)
        if abs(amount - other_amount) < step / 2:  # one may be the other, rounded
            tolerance = _HEDGED if self.is_approximate != other.is_approximate else _ROUNDED
        else:
            tolerance = _EXACT
        return math.isclose(amount, other_amount, rel_tol=tolerance)


def _comparable_units(first: Unit | None, second: Unit | None) -> list[tuple[Unit, Unit]]:
    """Return the pairs of units in which two values can be compared."""
    if not first or not second or first == second:
        return [(_BARE, _BARE)]
    meanings = product((first, first.homonym), (second, second.homonym))
    return [
        (unit, other)
        for unit, other in meanings
        if unit and other and unit.dimension == other.dimension
    ]
