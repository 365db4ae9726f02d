"""Finds calendar dates, in figures or in words."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from text_to_num import alpha2digit

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:\d\d?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[- ])?(?:first|second|third|[a-z]{3,9}th))"
_YEAR = r"(?: ?,? (?:of )?\d{4})?"
_DATE = re.compile(
    rf"(?<![\w.,:$£€-])(?:\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}}|\d\d?\.\d\d?\.(?:19|20)\d\d"
    rf"|{_DAY} (?:of )?{_MONTH}{_YEAR}|{_MONTH}\.? (?:the )?{_DAY}{_YEAR})(?![\w%]|[.,:]\d)",
    re.IGNORECASE,
)


class Date(NamedTuple):
    year: int | None
    month: int
    day: int

    def agrees_with(self, other: "Date") -> bool:
        return self[1:] == other[1:] and (
            self.year == other.year or None in (self.year, other.year)
        )


def dates_in(string: str) -> Iterator[tuple[int, int, set[Date]]]:
    """Each date's start and end, and its readings: 3/4/2025 has two."""
    for match in _DATE.finditer(string):
        is_verb = re.search(r"\b(may|march)\b", match[0]) and string != string.lower()
        if not is_verb and (readings := _readings(alpha2digit(match[0], "en", threshold=0))):
            yield match.start(), match.end(), readings


def _readings(written: str) -> set[Date]:
    from dateutil import parser

    no_year, readings = datetime(4, 1, 1), set()  # a leap year that no text names
    for day_first in (False,) if written[:4].isdecimal() else (False, True):
        try:
            date = parser.parse(written.replace("the ", ""), default=no_year, dayfirst=day_first)
        except (ValueError, OverflowError):
            continue
        if date.year == no_year.year or str(date.year) in written:
            readings.add(
                Date(None if date.year == no_year.year else date.year, date.month, date.day)
            )
    return readings
