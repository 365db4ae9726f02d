"""A workbook's numbers and dates as Excel shows them. Babel applies the format, in its notation."""

import datetime
import decimal
import re

from babel import dates, numbers
from openpyxl.styles.numbers import BUILTIN_FORMATS

_LOCALE = "en_US"
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[A-Za-z]{3,}\]')
"""Text, a currency, or else what only pads or colours the cell."""
_DIGITS, _GROUPS = re.compile(r"[#,]*[0#](\.[0#]{1,15})?"), re.compile(r"0[0 -]*0")
_SYSTEM_DATES = BUILTIN_FORMATS[14], BUILTIN_FORMATS[22], "yyyy-mm-dd h:mm:ss"
"""Each computer shows these in its own way."""
_DATE_FIELDS = {"am/pm": "a", "dddd": "EEEE", "ddd": "EEE"}
_MINUTES = re.compile(r"(?<=h:)m+|m+(?=:s)")


def _pattern(layout: str) -> list[str]:
    """Format codes and quoted text, by turns."""
    pieces = _LITERAL.split(layout)
    texts = ["".join(filter(None, pieces[k : k + 3])) for k in range(1, len(pieces), 4)]
    return [own for two in zip(pieces[::4], [*texts, ""], strict=True) for own in two]


def _quoted(text: str) -> str:
    return "'{}'".format(text.replace("'", "''")) if text else ""


def shown_number(number: float, layout: str) -> str:
    """A format that does nothing but round is not applied, so that a score keeps its digits."""
    sections = layout.split(";")
    is_signed_by_format = number < 0 and len(sections) > 1
    pieces = _pattern(sections[is_signed_by_format])
    codes, text = "".join(pieces[::2]).strip(), "".join(pieces).strip()
    if _GROUPS.fullmatch(text) and isinstance(number, int) and number >= 0:
        digits = list(str(number).zfill(text.count("0")))
        if len(digits) == text.count("0"):
            return "".join(digits.pop(0) if sign == "0" else sign for sign in text)
    if not _DIGITS.fullmatch(codes.strip("$€£¥%()+- ")) or not abs(number) < 1e12:
        return str(number)
    pattern = "".join(_quoted(own) if k % 2 else own for k, own in enumerate(pieces))
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        value = abs(number) if is_signed_by_format else number
        shown = numbers.format_decimal(value, pattern, _LOCALE).strip()
    is_only_rounded = _DIGITS.fullmatch(text) and float(shown.replace(",", "")) != number
    return str(number) if is_only_rounded else shown


def shown_date(value: datetime.datetime | datetime.time, layout: str) -> str | None:
    """None where the format says nothing of the author's."""
    pieces = _pattern(layout.partition(";")[0])
    codes = "".join(pieces[::2]).lower()
    if layout in _SYSTEM_DATES or not re.fullmatch(r"(am/pm|[ymdhs/:., -])+", codes):
        return None

    def in_babel(own: str) -> str:
        own = re.sub("am/pm|d{3,4}", lambda field: _DATE_FIELDS[field[0]], own.lower())
        own = _MINUTES.sub(lambda field: field[0].upper(), own).translate(str.maketrans("mM", "Mm"))
        return own if "am/pm" in codes else own.replace("h", "H")

    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
    pattern = "".join(_quoted(own) if k % 2 else in_babel(own) for k, own in enumerate(pieces))
    return dates.format_datetime(value, re.sub("''", "", pattern), locale=_LOCALE)
