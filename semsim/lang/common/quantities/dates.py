"""Reads dates and weekdays, in figures or in words."""

import re

from semsim.core.quantity import DATE, WEEKDAY, Date, Quantity
from semsim.lang.common.quantities.numbers import (
    YEAR,
    is_before_unit_or_scale,
    number,
    simple_number,
    whole_number,
)
from semsim.lang.common.quantities.scanner import Scanner, backtracking

_CENTURY = 2000
"""What is added to a year of two digits."""

_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)")
_YEAR_LAST = re.compile(
    r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)"
    r"(?P<year>\d{4}|(?<=/)\d\d|(?<=\d\d\.\d\d\.)\d\d)"
)
_DAY_AND_MONTH = re.compile(r"(?P<day>\d\d)\.(?P<month>\d\d)")


@backtracking
def date_in_figures(scan: Scanner) -> Quantity | None:
    """Read a date such as 2025-04-03 or 03/04/25, with every reading that the language allows."""
    dates = tuple(
        date for date in _readings(scan) if 1 <= date.month <= 12 and 1 <= (date.day or 0) <= 31
    )
    return Quantity(unit=DATE, dates=dates) if dates else None


def _readings(scan: Scanner) -> list[Date]:
    """Pass over a date in figures, and return its readings, which may be impossible ones."""
    is_month_first = scan.numerals.is_month_first
    piece = scan.next()
    if match := _YEAR_FIRST.fullmatch(piece):
        return [Date(int(match["year"]), int(match["month"]), int(match["day"]))]
    if match := _YEAR_LAST.fullmatch(piece):
        first, second, year = int(match["first"]), int(match["second"]), int(match["year"])
        if len(match["year"]) == 2:
            year += _CENTURY
        dates = [Date(year, month=second, day=first)]
        if first != second and (is_month_first or second > 12):
            dates.append(Date(year, month=first, day=second))
        return dates
    match = _DAY_AND_MONTH.fullmatch(piece)
    if match and not is_month_first and not scan.gap() and scan.take("."):  # 24.12.
        return [Date(None, int(match["month"]), int(match["day"]))]
    return []


@backtracking
def date_with_marks(scan: Scanner) -> Quantity | None:
    """Read a date such as 2025年5月3日, whose year and day may be left out."""
    if not scan.numerals.date_marks:
        return None
    year = _marked_number(scan, "year")
    month = _marked_number(scan, "month")
    if not month or month > 12:
        return None
    day = _marked_number(scan, "day")
    is_of_another_era = year is not None and not YEAR.fullmatch(str(year))
    return Quantity(unit=DATE, dates=(Date(None if is_of_another_era else year, month, day),))


@backtracking
def _marked_number(scan: Scanner, part: str) -> int | None:
    quantity = simple_number(scan)
    if quantity and scan.take(scan.numerals.date_marks) == part:
        return int(quantity.value)
    return None


@backtracking
def weekday(scan: Scanner) -> Quantity | None:
    start = scan.place
    day = scan.take(scan.numerals.weekdays)
    if not day or _is_in_a_name(scan, start):
        return None
    return Quantity((float(day),), WEEKDAY)


@backtracking
def date_in_words(scan: Scanner) -> Quantity | None:
    """Read the name of a month, with its day and its year if they are given."""
    numerals = scan.numerals
    day = _day(scan)
    if day:
        scan.take(".")
        scan.take(numerals.of)
    month_place = scan.place
    month = scan.take(numerals.months)
    if not month:
        return None

    is_abbreviated = scan.pieces[month_place] not in _full_names(numerals.months)
    is_ambiguous = scan.sees(numerals.not_months, -1)  # such as may and march
    if is_ambiguous and _lacks_capital(scan, month_place):
        return None
    if is_abbreviated and scan.peek() == "." and scan.peek(1).isdecimal():
        scan.next()
    year = _year(scan)
    if not (day or year) and numerals.is_month_first:
        day = _day_after_month(scan)
        if day:
            year = _year(scan)

    ends_with_month = scan.place == month_place + 1
    is_verb = any(word.pos in ("AUX", "VERB") for word in scan.words(month_place, month_place + 1))
    if is_ambiguous and is_verb and ends_with_month and not scan.sees(numerals.of, -2):
        return None
    if not (day or year) and (is_abbreviated or _is_in_a_name(scan, month_place)):
        return None
    return Quantity(unit=DATE, dates=(Date(year, int(month), day),))


def _full_names(months: str) -> list[str]:
    return [names.split()[0] for names in months.split(";")]


def _lacks_capital(scan: Scanner, place: int) -> bool:
    """Return whether a piece is in lower case, in a text that uses capitals."""
    string = scan.text.string
    start, _ = scan.spans[place]
    return string[start].islower() and not string[1:].islower()


def _is_in_a_name(scan: Scanner, place: int) -> bool:
    """Return whether a piece carries on a name, as in Theresa May and Black Friday."""
    if place == 0:
        return False
    previous = scan.words(place - 1, place)[:1]
    current = scan.words(place, place + 1)[:1]
    return previous != current and all(word.pos == "PROPN" for word in previous + current)


def _day(scan: Scanner) -> int | None:
    if scan.sees(scan.numerals.articles):
        return None
    day = whole_number(scan, 1, 31)
    if day and not scan.gap():
        scan.take(scan.numerals.ordinal_endings)
    return day


@backtracking
def _day_after_month(scan: Scanner) -> int | None:
    """Read a day, but no number that counts something, as in `in March 20 people left`."""
    scan.take(scan.numerals.of)
    start = scan.place
    day = _day(scan)
    if not day or is_before_unit_or_scale(scan):
        return None
    counts_next_word = any(
        word.relation == "nummod" and word.head == word.position + 1
        for word in scan.words(start, scan.place)
    )
    if counts_next_word and scan.peek().isalpha() and scan.place not in scan.spelt:
        return None
    return day


@backtracking
def _year(scan: Scanner) -> int | None:
    scan.take(",")
    scan.take(scan.numerals.of)
    if not scan.peek().isalnum():  # a year has no separator, as 1,984 has
        return None
    year = number(scan)
    if not year or is_before_unit_or_scale(scan) or not YEAR.fullmatch(f"{year.value:g}"):
        return None
    return int(year.value)
