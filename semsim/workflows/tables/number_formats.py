"""A workbook's numbers and dates as Excel shows them. Babel applies the format, in its notation."""

import datetime
import decimal
import re

from babel import dates, numbers
from openpyxl.styles.numbers import BUILTIN_FORMATS

_LOCALE = "en_US"
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[A-Za-z]{3,}\]')
"""Text, a currency, or else what only pads or colours the cell."""
_DIGITS = re.compile(r"[#,]*[0#](\.[0#]{1,15})?")  # such as #,##0.00
_GROUPS = re.compile(r"0[0 -]*0")  # such as 000-0000
_SYSTEM_DATES = BUILTIN_FORMATS[14], BUILTIN_FORMATS[22], "yyyy-mm-dd h:mm:ss"
"""Each computer shows these in its own way."""
_DATE_FIELDS = {"am/pm": "a", "dddd": "EEEE", "ddd": "EEE"}
_MINUTES = re.compile(r"(?<=h:)m+|m+(?=:s)")


def _pieces(layout: str) -> list[tuple[str, str]]:
    """Return a format's runs of codes, each with the literal text that follows it."""
    parts = _LITERAL.split(layout)
    step = 1 + _LITERAL.groups  # a run of codes, and then each group of the pattern
    return [
        (parts[start], "".join(filter(None, parts[start + 1 : start + step])))
        for start in range(0, len(parts), step)
    ]


def _quoted(text: str) -> str:
    return "'{}'".format(text.replace("'", "''")) if text else ""


def shown_number(number: float, layout: str) -> str:
    """Return the number in its format.

    A format that does nothing but round is not applied, so that a score keeps its digits.
    """
    sections = layout.split(";")
    is_signed_by_format = number < 0 and len(sections) > 1
    pieces = _pieces(sections[1] if is_signed_by_format else sections[0])
    all_codes = "".join(codes for codes, _ in pieces).strip()
    text = "".join(codes + literal for codes, literal in pieces).strip()
    if _GROUPS.fullmatch(text) and isinstance(number, int) and number >= 0:
        digits = list(str(number).zfill(text.count("0")))
        if len(digits) == text.count("0"):
            return "".join(digits.pop(0) if sign == "0" else sign for sign in text)
    if not _DIGITS.fullmatch(all_codes.strip("$€£¥%()+- ")) or not abs(number) < 1e12:
        return str(number)
    pattern = "".join(codes + _quoted(literal) for codes, literal in pieces)
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        value = abs(number) if is_signed_by_format else number
        shown = numbers.format_decimal(value, pattern, _LOCALE).strip()
    is_only_rounded = _DIGITS.fullmatch(text) and float(shown.replace(",", "")) != number
    return str(number) if is_only_rounded else shown


def shown_date(value: datetime.datetime | datetime.time, layout: str) -> str | None:
    """Return the date in its format, or None if the format is the system's or is not known."""
    pieces = _pieces(layout.partition(";")[0])
    all_codes = "".join(codes for codes, _ in pieces).lower()
    if layout in _SYSTEM_DATES or not re.fullmatch(r"(am/pm|[ymdhs/:., -])+", all_codes):
        return None
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    has_12_hours = "am/pm" in all_codes
    pattern = "".join(_in_babel(codes, has_12_hours) + _quoted(text) for codes, text in pieces)
    return dates.format_datetime(value, pattern.replace("''", ""), locale=_LOCALE)


def _in_babel(codes: str, has_12_hours: bool) -> str:
    """Return Excel's codes of a date in Babel's notation."""
    codes = re.sub("am/pm|d{3,4}", lambda field: _DATE_FIELDS[field[0]], codes.lower())
    # Excel writes "m" for both minutes and months. Babel has "m" and "M".
    codes = _MINUTES.sub(lambda field: field[0].upper(), codes)
    codes = codes.translate(str.maketrans("mM", "Mm"))
    return codes if has_12_hours else codes.replace("h", "H")
