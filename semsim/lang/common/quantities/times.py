"""Reads times of day, in figures or in words.

A time is "announced" if one of `Numerals.at` stands before it, as in `at ten to twelve`.
"""

import re
from typing import NamedTuple

from semsim.core.quantity import CLOCK, Quantity
from semsim.lang.common.quantities.numbers import is_before_unit_or_scale, whole_number
from semsim.lang.common.quantities.scanner import Scanner, backtracking
from semsim.lang.common.quantities.units import HOUR_OR_CLOCK

_SPOKEN_MINUTES = (5, 10, 15, 20, 25)
"""The minutes that people say before an hour without the word for minutes."""

_TIME_IN_FIGURES = re.compile(
    r"(?P<hour>[01]?\d|2[0-4])(?P<mark>[:.])(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d))?"
)


class _LeadingMinutes(NamedTuple):
    """The minutes that are said before their hour."""

    minutes: int = 0
    """Negative in `ten to twelve`."""
    may_begin_range: bool = False


def time_of_day(scan: Scanner) -> Quantity | None:
    return _minutes_first(scan) or _hour_first(scan)


@backtracking
def _minutes_first(scan: Scanner) -> Quantity | None:
    """Read a time such as `a quarter past nine`, `halb acht` or `fünf vor halb acht`."""
    numerals = scan.numerals
    start = scan.place
    minutes, may_begin_range = _minutes_before_hour(scan) or _LeadingMinutes()
    offset = int(scan.take(numerals.hour_offsets) or 0)
    if not (minutes or offset):
        return None
    hour = _hour(scan)
    if hour is None or hour > 12:
        return None
    scan.take(numerals.o_clock)
    if is_before_unit_or_scale(scan):
        return None

    is_announced = scan.follows(numerals.at, start)
    if may_begin_range and not offset:  # ten to twelve, from twenty to five
        is_falling = -minutes > hour and not scan.follows(numerals.from_, start)
        if not (is_announced or is_falling) or -minutes not in _SPOKEN_MINUTES:
            return None
    if offset > 0 and not is_announced:  # in the first half two goals fell
        return None
    return _with_day_part(scan, hour + (minutes + offset) / 60, is_twelve_hour=True)


@backtracking
def _minutes_before_hour(scan: Scanner) -> _LeadingMinutes | None:
    numerals = scan.numerals
    named_minutes = int(scan.take(numerals.named_minutes) or 0)
    is_spelt = scan.peek().isalpha()
    minutes = named_minutes or whole_number(scan, 1, 29)
    if not minutes:
        return None
    has_unit = _take_minute_unit(scan)
    has_range_word = bool(scan.sees(numerals.to))
    sign = scan.take(numerals.before_hour)
    is_certain = named_minutes or has_unit
    if not sign or not (is_certain or is_spelt):
        return None
    return _LeadingMinutes(int(sign) * minutes, has_range_word and not is_certain)


def _take_minute_unit(scan: Scanner) -> bool:
    """Pass over the word for minutes, and return whether it was there."""
    if scan.sees(scan.numerals.unit_names) != "min":
        return False
    scan.take(scan.numerals.unit_names)
    return True


def _hour(scan: Scanner) -> int | None:
    if named_hour := scan.take(scan.numerals.named_hours):
        return int(named_hour)
    if scan.is_ordinal(scan.place):
        return None
    return whole_number(scan, 0, 24)


@backtracking
def _hour_first(scan: Scanner) -> Quantity | None:
    """Read a time such as `9:15`, `15.30 Uhr`, `five thirty pm` or `las nueve menos cuarto`."""
    numerals = scan.numerals
    start = scan.place
    if scan.sees(numerals.articles) and not scan.follows(numerals.at, start):
        return None
    is_named = scan.sees(numerals.named_hours)
    has_leading_zero = scan.peek().startswith("0")
    figures = _TIME_IN_FIGURES.fullmatch(scan.peek())
    if figures:
        scan.next()
    hour = int(figures["hour"]) if figures else _hour(scan)
    if hour is None:
        return None

    may_be_duration = scan.sees(numerals.o_clock) and scan.sees(numerals.unit_names) == "h"
    has_o_clock = scan.take(numerals.o_clock)
    is_announced = scan.follows(numerals.at, start)
    has_joining_word = scan.sees(numerals.after_hour)
    if figures:
        minutes = int(figures["minutes"]) + int(figures["seconds"] or 0) / 60
    else:
        is_time_expected = bool(has_o_clock or is_named or is_announced)
        minutes = _minutes_after_hour(scan, is_time_expected) or 0
    hours = hour + minutes / 60

    has_colon = figures and figures["mark"] == ":"
    is_certain = is_named or has_colon or scan.sees(numerals.day_parts)
    if may_be_duration and not is_certain:
        if figures and not is_announced:
            return None
        return Quantity((hours,), HOUR_OR_CLOCK)
    if not (is_certain or has_o_clock or (has_joining_word and minutes)):
        return None
    is_twelve_hour = 1 <= hour <= 12 and not (has_leading_zero or is_named)
    return _with_day_part(scan, hours, is_twelve_hour)


@backtracking
def _minutes_after_hour(scan: Scanner, is_time_expected: bool) -> int | None:
    """Read the minutes after an hour. They are negative in `nueve menos diez`."""
    numerals = scan.numerals
    follows_o_clock = scan.follows(numerals.o_clock, scan.place)
    if not follows_o_clock and scan.peek(-1).isdecimal() and scan.peek(1).isdecimal():
        return None  # entre las 9 y 10
    stated_sign = scan.take(numerals.after_hour) if is_time_expected else ""
    sign = int(stated_sign or 1)
    is_introduced = stated_sign or follows_o_clock
    if is_introduced and (named_minutes := scan.take(numerals.named_minutes)):
        return sign * int(named_minutes)

    if scan.take(numerals.zeros) or scan.peek().startswith("0"):  # nine oh five
        least = 0
    elif is_introduced:
        least = 1
    else:
        least = 10
    minutes = whole_number(scan, least, 59)
    _take_minute_unit(scan)
    if minutes is None or is_before_unit_or_scale(scan):
        return None
    return sign * minutes


def _with_day_part(scan: Scanner, hours: float, is_twelve_hour: bool) -> Quantity:
    """Return the time in the part of the day that follows, such as pm, or in both halves."""
    if day_part := scan.take(scan.numerals.day_parts):
        first_hour = int(day_part)
        if hours < 13:
            hours = first_hour + (hours - first_hour) % 12
    elif is_twelve_hour:
        return Quantity((hours % 12, hours % 12 + 12), CLOCK)
    return Quantity((hours % 24,), CLOCK)
