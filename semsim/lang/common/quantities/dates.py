"""Dates, weekdays and times of day, in figures or in words."""

import re

from semsim.core.quantity import CLOCK, DATE, WEEKDAY, Date, Quantity
from semsim.lang.common.quantities.amounts import YEAR, number
from semsim.lang.common.quantities.scanner import Scanner, backtracking
from semsim.lang.common.quantities.units import HOUR_OR_CLOCK

_CENTURY = 2000
"""Of a year with two digits."""
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|(?<=/)\d\d|(?<=\d\d\.\d\d\.)\d\d)")
_SPOKEN_MINUTES = (5, 10, 15, 20, 25)


@backtracking
def date_in_figures(scan: Scanner) -> Quantity | None:
    piece, is_month_first = scan.next(), scan.numerals.is_month_first
    if match := re.fullmatch(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)", piece):
        dates = [Date(int(match[1]), int(match[3]), int(match[4]))]
    elif match := _YEAR_LAST.fullmatch(piece):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        year += _CENTURY * (len(match[4]) == 2)
        dates = [Date(year, second, first)]
        if first != second and (is_month_first or second > 12):
            dates.append(Date(year, first, second))
    elif (
        re.fullmatch(r"\d\d\.\d\d", piece) and not (is_month_first or scan.gap()) and scan.take(".")
    ):
        dates = [Date(None, int(piece[3:]), int(piece[:2]))]
    else:
        return None
    valid = tuple(date for date in dates if 1 <= date.month <= 12 and 1 <= (date.day or 0) <= 31)
    return Quantity(unit=DATE, dates=valid) if valid else None


@backtracking
def date_in_words(scan: Scanner) -> Quantity | None:
    numerals, start = scan.numerals, scan.place
    if weekday := scan.take(numerals.weekdays):
        return None if _is_a_name(scan, start) else Quantity((float(weekday),), WEEKDAY)
    if day := _day(scan):
        scan.take(".")
        scan.take(numerals.of)
    place, name = scan.place, scan.peek()
    if not (month := scan.take(numerals.months)):
        return None
    is_short = name not in _full_names(numerals.months)
    is_lower = scan.text.string[scan.spans[place][0]].islower()
    may_be_other = scan.sees(numerals.not_months, -1)
    if may_be_other and is_lower and not scan.text.string[1:].islower():
        return None
    scan.place += is_short and scan.peek() == "." and scan.peek(1).isdecimal()
    year = _year(scan)
    if not (day or year) and numerals.is_month_first and (day := _day_after_month(scan)):
        year = _year(scan)
    is_verb = any(word.pos in ("AUX", "VERB") for word in scan.words(place, place + 1))
    if may_be_other and is_verb and scan.place == place + 1 and not scan.sees(numerals.of, -2):
        return None
    if not (day or year) and (is_short or _is_a_name(scan, place)):
        return None
    return Quantity(unit=DATE, dates=(Date(year, int(month), day),))


def _full_names(months: str) -> list[str]:
    return [listed.split()[0] for listed in months.split(";")]


def _is_a_name(scan: Scanner, place: int) -> bool:
    """As in Theresa May and Black Friday."""
    before, word = (scan.words(k, k + 1)[:1] for k in (max(place - 1, 0), place))
    return before != word and all(own.pos == "PROPN" for own in before + word)


@backtracking
def _whole(scan: Scanner, least: int, most: int) -> int | None:
    """A whole number in figures or words."""
    if re.fullmatch(r"\d\d?", scan.peek()):
        value = float(scan.next())
    elif (spelt := scan.spelt.get(scan.place)) and not scan.sees(scan.numerals.numbers):
        scan.place, value = spelt.end, spelt.value
    else:
        return None
    return int(value) if value.is_integer() and least <= value <= most else None


def _day(scan: Scanner) -> int | None:
    day = None if scan.sees(scan.numerals.articles) else _whole(scan, 1, 31)
    if day and not scan.gap():
        scan.take(scan.numerals.ordinal_endings)
    return day


@backtracking
def _day_after_month(scan: Scanner) -> int | None:
    """Not in `in March 20 people left`."""
    scan.take(scan.numerals.of)
    start, day = scan.place, _day(scan)
    if not day or _is_measure(scan):
        return None
    modifiers = [word for word in scan.words(start, scan.place) if word.relation == "nummod"]
    is_count = any(word.head == word.position + 1 for word in modifiers) and scan.peek().isalpha()
    return None if is_count and scan.place not in scan.spelt else day


@backtracking
def _year(scan: Scanner) -> int | None:
    scan.take(",")
    scan.take(scan.numerals.of)
    is_grouped = not scan.peek().isalnum()
    found = number(scan)
    if not found or is_grouped or _is_measure(scan) or not YEAR.fullmatch(f"{found.value:g}"):
        return None
    return int(found.value)


def _is_measure(scan: Scanner) -> bool:
    """Whether the number just read goes on with a unit or a scale."""
    numerals = scan.numerals
    is_unit = scan.sees(numerals.unit_names) and not re.match(r"[\d']", scan.peek(1))
    return bool(is_unit or scan.sees(numerals.scales))


def time_of_day(scan: Scanner) -> Quantity | None:
    return _minutes_first(scan) or _hour_first(scan)


@backtracking
def _minutes_first(scan: Scanner) -> Quantity | None:
    """As in a quarter past nine, halb acht, and fünf vor halb acht."""
    numerals, start = scan.numerals, scan.place
    minutes, may_be_range = _minutes_before(scan) or (0, False)
    offset = int(scan.take(numerals.hour_offsets) or 0)
    if not (minutes or offset) or (hour := _hour(scan)) is None or hour > 12:
        return None
    scan.take(numerals.o_clock)
    if _is_measure(scan):
        return None
    is_announced = scan.follows(numerals.at, start)
    if may_be_range and not offset:  # ten to twelve, from twenty to five
        is_falling = -minutes > hour and not scan.follows(numerals.from_, start)
        if not (is_announced or is_falling) or -minutes not in _SPOKEN_MINUTES:
            return None
    if offset > 0 and not is_announced:  # in the first half two goals fell
        return None
    return _clock(scan, hour + (minutes + offset) / 60, True)


@backtracking
def _minutes_before(scan: Scanner) -> tuple[int, bool] | None:
    """With their sign, and whether they may as well begin a range."""
    numerals = scan.numerals
    named = int(scan.take(numerals.named_minutes) or 0)
    is_spelt = scan.peek().isalpha()
    minutes = named or _whole(scan, 1, 29)
    has_unit = scan.sees(numerals.unit_names) == "min" and scan.take(numerals.unit_names)
    is_to = scan.sees(numerals.to)
    if not (minutes and (sign := scan.take(numerals.before_hour))):
        return None
    is_sure = named or has_unit
    return (int(sign) * minutes, bool(is_to and not is_sure)) if is_sure or is_spelt else None


def _hour(scan: Scanner) -> int | None:
    if named := scan.take(scan.numerals.named_hours):
        return int(named)
    return None if scan.is_ordinal(scan.place) else _whole(scan, 0, 24)


@backtracking
def _hour_first(scan: Scanner) -> Quantity | None:
    """As in 9:15, 15.30 Uhr, five thirty pm, and las nueve menos cuarto."""
    numerals, start = scan.numerals, scan.place
    is_named, is_padded = scan.sees(numerals.named_hours), scan.peek().startswith("0")
    is_article = scan.sees(numerals.articles) and not scan.follows(numerals.at, start)
    written = re.fullmatch(r"([01]?\d|2[0-4])([:.])([0-5]\d)(?::([0-5]\d))?", scan.peek())
    hour = int(written[1]) if written and scan.next() else _hour(scan)
    if hour is None or is_article:
        return None
    is_duration = scan.sees(numerals.o_clock) and scan.sees(numerals.unit_names) == "h"
    has_word = scan.take(numerals.o_clock)
    is_announced, has_link = scan.follows(numerals.at, start), scan.sees(numerals.after_hour)
    if written:
        minutes = int(written[3]) + int(written[4] or 0) / 60
    else:
        minutes = _minutes_after(scan, bool(has_word or is_named or is_announced)) or 0
    hours = hour + minutes / 60
    is_sure = is_named or scan.sees(numerals.day_parts) or (written and written[2] == ":")
    if is_duration and not is_sure:
        return None if written and not is_announced else Quantity((hours,), HOUR_OR_CLOCK)
    if not (is_sure or has_word or (has_link and minutes)):
        return None
    return _clock(scan, hours, 1 <= hour <= 12 and not (is_padded or is_named))


@backtracking
def _minutes_after(scan: Scanner, is_announced: bool) -> int | None:
    numerals = scan.numerals
    follows_word = scan.follows(numerals.o_clock, scan.place)
    if not follows_word and scan.peek(-1).isdecimal() and scan.peek(1).isdecimal():
        return None  # entre las 9 y 10
    sign = int(scan.take(numerals.after_hour) or 0) if is_announced else 0
    if (sign or follows_word) and (named := scan.take(numerals.named_minutes)):
        return (sign or 1) * int(named)
    has_zero = scan.take(numerals.zeros) or scan.peek().startswith("0")
    minutes = _whole(scan, 0 if has_zero else 1 if sign or follows_word else 10, 59)
    if scan.sees(numerals.unit_names) == "min":
        scan.take(numerals.unit_names)
    return None if minutes is None or _is_measure(scan) else (sign or 1) * minutes


def _clock(scan: Scanner, hours: float, is_twelve_hour: bool) -> Quantity:
    if begins := scan.take(scan.numerals.day_parts):
        hours = (int(begins) + (hours - int(begins)) % 12) if hours < 13 else hours
    elif is_twelve_hour:
        return Quantity((hours % 12, hours % 12 + 12), CLOCK)
    return Quantity((hours % 24,), CLOCK)
