"""Reads a bare number: figures, words, ordinals, fractions, and scales such as million."""

import re
import unicodedata

from semsim.core.quantity import CURRENCIES, QUARTER, Date, Quantity
from semsim.lang.common.quantities.scanner import Scanner, Spelt, backtracking

YEAR = re.compile(r"1\d{3}|20\d\d")

_LEAST_ROUNDED_SCALE = 1e6
"""From this scale on, a number counts as rounded. Two thousand does not stand for 2005."""

_LARGEST_SMALL_SCALE = 1e4
"""After a scale up to this, bare figures may carry the number on, as in `37만 5,000`."""

_FLOAT_DIGITS = 15
"""The decimal digits that a float holds exactly."""

_FRACTION_SIGNS = tuple("½¼¾⅓⅔")
_SLASHED_FRACTION = re.compile(r"(\d\d?)/(0?[1-9]\d{0,2})")
_SIMPLE_FRACTION = re.compile(r"[½¼¾⅓⅔]|[1-7]/[2348]")
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<separator>[^\d:/])(?:\d{2,3}(?P=separator))*\d{3}"
    r"(?:(?!(?P=separator))[.,](?P<decimals>\d+))?"
)
_UNGROUPED = re.compile(r"\d*(?:[.,](?P<decimals>\d+))?")
_TELEPHONE = re.compile(r"0\d\d+ \d+|\d{3} (0\d{3}|\d{3}[1-9])")
_PRICE_OR_TIME = re.compile(r"[1-9]\d? (0 ?\d|[1-9]\d)")
ROMAN = re.compile(r"(?=[IVX]{2})(?P<tens>X{0,2})(?P<ones>IX|IV|V?I{0,3})(?P<ending>[^IVX]*)")
_ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


@backtracking
def number(scan: Scanner) -> Quantity | None:
    """Read a number without its sign or unit."""
    numerals = scan.numerals
    start = scan.place
    if special := _short_quarter(scan) or _digit_by_digit(scan) or _roman(scan):
        return special
    quantity = simple_number(scan)
    if not quantity:
        return None

    has_ordinal_ending = not scan.gap() and bool(scan.take(numerals.ordinal_endings))
    is_ordinal = has_ordinal_ending or scan.is_ordinal(start)
    if scan.peek() == "." and scan.sees(numerals.year_quarter, 1):  # 3. Quartal
        scan.next()
    if (is_ordinal or not scan.sees(numerals.fractions)) and scan.take(numerals.year_quarter):
        return Quantity(quantity.values, QUARTER)
    if is_ordinal:
        quantity.is_ordinal = True
        quantity.is_loose = quantity.value <= 2 and start in scan.spelt
        return quantity

    quantity = _with_fraction(scan, quantity)
    if quantity.value < 1 and scan.sees(numerals.articles) and scan.sees(numerals.scales, 1):
        scan.next()  # half a million
    _apply_scales(scan, quantity, is_spelt=scan.pieces[start].isalpha() or scan.is_lenient)

    is_article = scan.place == start + 1 and scan.sees(numerals.articles, -1)
    if is_article and (scan.place in scan.spelt or scan.peek().isdecimal()):
        return None  # a second chance, a 5% rise
    return quantity


def simple_number(scan: Scanner) -> Quantity | None:
    """Read one run of figures or of number words, with no scale or denominator after it."""
    return _in_figures(scan) or _in_words(scan)


def multiply(quantity: Quantity, scale: float) -> None:
    """Multiply the quantity's values and precision in place."""
    quantity.values = tuple(value * scale for value in quantity.values)
    if quantity.precision:
        quantity.precision *= scale
    elif scale >= _LEAST_ROUNDED_SCALE:
        quantity.precision = scale


def _short_quarter(scan: Scanner) -> Quantity | None:
    """Read a quarter of the year, as in Q3."""
    if scan.peek() == "q" and not scan.gap(1) and scan.peek(1) in ("1", "2", "3", "4"):
        scan.next()
        return Quantity((int(scan.next()),), QUARTER)
    return None


def _roman(scan: Scanner) -> Quantity | None:
    """Read a Roman numeral of at least two capitals, up to XXIX."""
    match = ROMAN.fullmatch(scan.peek_cased())
    if not match:
        return None
    if match["ending"] and match["ending"] not in scan.numerals.roman_endings.split():
        return None
    scan.next()
    value = 10.0 * len(match["tens"]) + _ROMAN_ONES.index(match["ones"])
    return Quantity((value,), is_loose=True)


@backtracking
def _in_figures(scan: Scanner) -> Quantity | None:
    piece = scan.next()
    if piece in _FRACTION_SIGNS:
        return _fraction(unicodedata.numeric(piece))
    if not piece[-1:].isdecimal():
        return None
    if match := _SLASHED_FRACTION.fullmatch(piece):
        above, below = int(match[1]), int(match[2])
        quantity = _fraction(above / below)
        quantity.dates = (Date(None, below, above), Date(None, above, below))
        return quantity

    quantity = _decimal(piece, scan.numerals.decimal_marks)
    if re.fullmatch(r"(1\d|20)\d0", piece) and scan.take(scan.numerals.decade_endings):
        quantity.values += (quantity.value % 100 or quantity.value,)  # the 1960s are the 60s
    elif re.fullmatch(r"\d0", piece) and not scan.gap():
        scan.take(scan.numerals.decade_endings)
    return quantity


def _decimal(figures: str, decimal_marks: str) -> Quantity:
    """Return the number that figures stand for, with or without separators and decimals.

    Only a single mark before three digits, as in 1,234, needs the language's decimal marks. If the
    language has both marks, such a number gets both readings.
    """
    digits = re.sub(r"\D", "", figures)
    grouped = _GROUPED.fullmatch(figures)
    ungrouped = _UNGROUPED.fullmatch(figures)
    match = grouped or ungrouped
    if not match or len(digits) > _FLOAT_DIGITS:  # such as 2.4.1
        return Quantity((float(digits[:_FLOAT_DIGITS]),), digits=re.sub(r"(\.0)+$", "", figures))

    has_two_readings = False
    if grouped and ungrouped and grouped["separator"] in decimal_marks:
        if len(decimal_marks) == 1:
            match = ungrouped
        else:
            has_two_readings = not figures.endswith("0")

    places = len(match["decimals"] or "")
    quantity = Quantity((int(digits) / 10**places,), precision=10**-places if places else 0)
    if has_two_readings:
        quantity.values += (float(figures.replace(",", ".")),)
    if re.fullmatch(r"0\d\d+", figures):  # leading zeros count, as in 007
        quantity.digits = figures
    return quantity


def _in_words(scan: Scanner) -> Quantity | None:
    numerals = scan.numerals
    spelt = scan.spelt.get(scan.place)
    if spelt and not scan.sees(numerals.zeros):
        scan.place = spelt.end
        if scan.sees(numerals.numbers, -1):  # such as a half, which is exact
            return Quantity((spelt.value,))
        return _decimal(spelt.figures.rstrip(".").replace(",", "."), ".")
    if scan.take(numerals.articles):
        return Quantity((1.0,))
    if scan.sees(numerals.scales) and len(scan.peek()) > 2:  # a scale alone, but not the k of 5k
        is_plural = bool(numerals.plural_ending) and scan.peek().endswith(numerals.plural_ending)
        return Quantity((1.0,), is_loose=is_plural)
    return None


def _fraction(value: float) -> Quantity:
    """Return a fraction, precise to a hundredth so that a third may stand for 33%."""
    return Quantity((value,), precision=0 if (100 * value).is_integer() else 0.01)


def _with_fraction(scan: Scanner, quantity: Quantity) -> Quantity:
    """Return the number with the denominator or the fraction that follows it, if one does."""
    if 1 <= quantity.value < 10 and (denominator := _denominator(scan)):
        return _fraction(quantity.value / denominator)
    if part := _added_fraction(scan):
        return Quantity((quantity.value + part,))
    return quantity


@backtracking
def _denominator(scan: Scanner) -> float | None:
    """Read a denominator in words. `A third` is more often an ordinal, unless `of` follows."""
    numerals = scan.numerals
    may_be_ordinal = scan.is_ordinal(scan.place) and scan.gap() != "-"
    is_after_article = scan.sees(numerals.articles, -1)
    denominator = scan.take(numerals.fractions)
    if not denominator:
        return None
    if may_be_ordinal and (scan.gap() == "-" or (is_after_article and not scan.sees(numerals.of))):
        return None
    return float(denominator)


@backtracking
def _added_fraction(scan: Scanner) -> float | None:
    """Read the fraction after a whole number, as in `two and a half` and `2 1/2`."""
    if scan.take(scan.numerals.and_a_half):
        return 0.5
    if _SIMPLE_FRACTION.fullmatch(scan.peek()) and (part := _in_figures(scan)):
        return part.value
    return None


def _apply_scales(scan: Scanner, quantity: Quantity, is_spelt: bool) -> None:
    """Read on through hundred, million and the like, and the number words between them."""
    numerals = scan.numerals
    terms = [quantity.value]
    while meaning := scan.take(numerals.scales):
        scale = float(meaning)
        # A scale multiplies all smaller terms before it: two hundred and five thousand.
        group = terms.pop()
        while terms and terms[-1] < scale:
            group += terms.pop()
        terms.append(group * scale)
        multiply(quantity, scale)

        is_abbreviated = scan.peek() == "." and len(scan.peek(-1)) <= 3
        if is_abbreviated and scan.sees(numerals.unit_names, 1) in CURRENCIES:  # 5 Mio. €
            scan.next()
        if scan.take(numerals.and_a_half):
            terms[-1] += scale / 2
        elif is_spelt and (rest := _number_after_scale(scan, scale)):
            terms.append(rest)
            quantity.precision = 0
        quantity.values = (sum(terms),)


@backtracking
def _number_after_scale(scan: Scanner, scale: float) -> float | None:
    """Read the rest of a number, unless the scale comes again: one million and two million."""
    numerals = scan.numerals
    scan.take(numerals.and_)
    spelt = scan.spelt.get(scan.place) or _figures_after_scale(scan)
    if not spelt or spelt.value >= scale or scan.sees(numerals.numbers):
        return None
    scan.place = spelt.end
    if next_scale := scan.sees(numerals.scales):
        scale_after_that = scan.sees(numerals.scales, 1)
        if scale in (float(next_scale), float(scale_after_that or 0)):
            return None
    return spelt.value


def _figures_after_scale(scan: Scanner) -> Spelt | None:
    """Return the figures that carry a number on, as in 3億5000万 and `2 bin 500`."""
    figures = scan.peek()
    if not (scan.is_lenient and re.fullmatch(r"\d{1,4}|\d,\d{3}", figures)) or "\n" in scan.gap():
        return None
    has_a_scale = scan.sees(scan.numerals.scales, 1)
    follows_a_small_scale = (
        0 < float(scan.sees(scan.numerals.scales, -1) or 0) <= _LARGEST_SMALL_SCALE
    )
    if scan.gap() and not (has_a_scale or (follows_a_small_scale and not YEAR.fullmatch(figures))):
        return None
    return Spelt(scan.place + 1, float(figures.replace(",", "")), figures)


@backtracking
def _digit_by_digit(scan: Scanner) -> Quantity | None:
    """Read numbers in a row that spell one: four one oh seven, nineteen eighty four, 555-0123."""
    is_spelt = scan.peek().isalpha()
    if is_spelt and scan.is_lenient:
        return None
    opens_with_article = scan.sees(scan.numerals.articles)
    read_group = _group_in_words if is_spelt else _group_in_figures
    groups: list[str] = []
    gaps = ""
    while group := read_group(scan, len(groups)):
        groups.append(group)
        gaps += scan.gap()
        if "\n" in scan.gap():
            break
    if len(groups) < 2 or all(YEAR.fullmatch(group) for group in groups):
        return None

    digits = "".join(groups)
    spaced = " ".join(groups)
    if len(groups) == 2:
        if is_spelt and len(digits) < 5:
            if opens_with_article or "-" in gaps:  # un veinte por ciento, two five-year terms
                return None
        elif not _TELEPHONE.fullmatch(spaced):  # a range or a score
            return None

    quantity = Quantity((float(digits[:_FLOAT_DIGITS]),), digits=digits)
    if is_spelt and _PRICE_OR_TIME.fullmatch(spaced):  # twelve fifty is also 12.50 and 12:50
        whole, part = divmod(quantity.value, 100)
        quantity.values += (whole + part / 100, whole + part / 60)
    return quantity


@backtracking
def _group_in_figures(scan: Scanner, groups_before: int) -> str | None:
    if groups_before and scan.peek() in ("-", ")") and not scan.gap():
        scan.next()
    return scan.next() if scan.peek().isdecimal() else None


@backtracking
def _group_in_words(scan: Scanner, groups_before: int) -> str | None:
    """Read the digits of one number in words, which may be repeated, as in `double five`."""
    numerals = scan.numerals
    if groups_before > 1 and scan.peek() in (",", "-") and scan.place + 2 in scan.spelt:
        scan.next()
    repeats = int(scan.take(numerals.repeats) or 1)
    if scan.peek(1) != "'" and scan.take(numerals.zeros):  # not the o of o'clock
        return "0" * repeats
    spelt = scan.spelt.get(scan.place)
    if not spelt or spelt.is_ordinal or not spelt.figures.isdecimal():
        return None
    if scan.sees(numerals.numbers):
        return None
    scan.place = spelt.end
    return None if scan.sees(numerals.scales) else spelt.figures * repeats


@backtracking
def whole_number(scan: Scanner, least: int, most: int) -> int | None:
    """Read a whole number within these bounds, in one or two figures or in words."""
    spelt = scan.spelt.get(scan.place)
    if re.fullmatch(r"\d\d?", scan.peek()):
        value = float(scan.next())
    elif spelt and not scan.sees(scan.numerals.numbers):
        scan.place = spelt.end
        value = spelt.value
    else:
        return None
    return int(value) if value.is_integer() and least <= value <= most else None


def is_before_unit_or_scale(scan: Scanner) -> bool:
    """Return whether the number just read goes on, and so is no part of a date or a time."""
    numerals = scan.numerals
    is_unit = scan.sees(numerals.unit_names) and not re.match(r"[\d']", scan.peek(1))
    return bool(is_unit or scan.sees(numerals.scales))
