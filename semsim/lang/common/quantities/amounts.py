"""Reads an amount: a number with its sign and its unit, or a rating in stars."""

import re
from itertools import product

from semsim.core.quantity import CURRENCIES, Quantity, Unit
from semsim.core.scripts import UNSPACED
from semsim.lang.common.marks import EMPTY_STARS, FILLED_STARS
from semsim.lang.common.quantities.numbers import multiply, number, simple_number
from semsim.lang.common.quantities.scanner import Scanner, backtracking
from semsim.lang.common.quantities.units import CASED_SYMBOLS, CURRENCY_SIGNS, UNITS

_MONEY_SCALES = "1e6: m; 1e9: b"
"""These are scales only beside a currency. Elsewhere, 5m is five metres."""

MINUS_SIGNS = ("-", "−", "–")

_BEFORE_A_SIGN = rf"[(\[=:~≈/\"'${UNSPACED}]?"
"""What may stand before a minus sign without a space."""

_EMOJI_SELECTOR = "\ufe0f"
RATING_MARKS = frozenset(FILLED_STARS + EMPTY_STARS + _EMOJI_SELECTOR)


@backtracking
def amount(scan: Scanner) -> Quantity | None:
    """Read a number with its sign and its unit."""
    numerals = scan.numerals
    start = scan.place
    is_negative = _take_minus(scan)
    currency = scan.take(CURRENCY_SIGNS)
    if currency and scan.take("- −"):
        is_negative = True
    quantity = number(scan)
    if not quantity:
        return None

    if scan.place == start + 1 and scan.sees(f"{numerals.articles} {numerals.loose}", -1):
        quantity.is_loose = True
    if scan.peek() + scan.peek(1) + scan.peek(2) == f"({quantity.value:g})":
        scan.place += 3  # as contracts write it: thirty (30) days
    if scan.sees(_MONEY_SCALES) and (currency or scan.sees(numerals.unit_names, 1) in CURRENCIES):
        multiply(quantity, float(scan.take(_MONEY_SCALES)))

    if currency:
        quantity.unit = UNITS[currency]
    else:
        _add_unit(scan, quantity, start)

    if scan.take(numerals.below_zero) or is_negative:
        quantity.values = tuple(-value for value in quantity.values)
        quantity.digits = ""
    elif _is_in_brackets(scan, start):
        quantity.values += (-quantity.value,)  # as accounts write a loss
    if scan.follows(numerals.about, start) and quantity.value.is_integer():
        _make_approximate(quantity)
    return quantity


@backtracking
def rating(scan: Scanner) -> Quantity | None:
    """Return the number of filled stars in a row. One alone may be an ornament."""
    stars = ""
    while scan.peek() in RATING_MARKS:
        stars += scan.next().strip(_EMOJI_SELECTOR)
    if not stars:
        return None
    filled = sum(star in FILLED_STARS for star in stars)
    return Quantity((float(filled),), is_loose=len(stars) == 1)


def _take_minus(scan: Scanner) -> bool:
    """Pass over a minus, as a sign or as a word, and return whether there was one.

    After a number there is none, since a minus there subtracts and a dash makes a range.
    """
    numerals = scan.numerals
    if scan.peek() in MINUS_SIGNS:
        is_apart = scan.gap() or re.fullmatch(_BEFORE_A_SIGN, scan.peek(-1))
        is_sign = is_apart and (not scan.gap(1) or scan.peek() == "−")
        if not is_sign or _is_after_number(scan):
            return False
        scan.next()
        return True
    if not scan.sees(numerals.minus):
        return False
    if scan.follows(numerals.not_minus, scan.place + 1) or _is_after_number(scan):
        return False
    scan.take(numerals.minus)
    return True


def _is_after_number(scan: Scanner) -> bool:
    is_number = scan.peek(-1)[-1:].isdecimal() or scan.place - 1 in scan.spelt
    if scan.is_lenient and not scan.gap():  # 500万-800万, 3月-5月
        is_number = is_number or scan.peek(-2)[-1:].isdecimal()
    return is_number and "\n" not in scan.gap()


def _is_in_brackets(scan: Scanner, start: int) -> bool:
    """Return whether the amount just read is in brackets, as a whole cell or after a colon.

    Elsewhere, brackets hold an aside.
    """
    opening = start - 1 - scan.place
    is_a_value = scan.peek(opening - 1) in ("", ":", "=") or "\n" in scan.gap(opening)
    return is_a_value and scan.peek(opening) == "(" and scan.peek() == ")"


def _make_approximate(quantity: Quantity) -> None:
    """Mark a whole number as rounded to its last digit that is not zero."""
    quantity.is_approximate = True
    if not quantity.precision:
        figures = f"{quantity.value:.0f}"
        quantity.precision = 10 ** (len(figures) - len(figures.rstrip("0")))


def _add_unit(scan: Scanner, quantity: Quantity, start: int) -> None:
    """Read the unit after a number, and any smaller part: an hour and a half, 5 ft 10 inches."""
    may_be_small_change = quantity.value < 100 and not scan.gap()  # 90p, but not 720p
    if may_be_small_change and (coin := scan.take(scan.numerals.small_change)):
        quantity.unit = UNITS[coin]
        return
    if quantity.unit:
        return
    unit = _unit(scan, quantity)
    if not unit:
        return
    quantity.unit = unit
    if quantity.value != 1 and not scan.is_ordinal(start):
        quantity.is_loose = False
    part = 0.5 if scan.take(scan.numerals.and_a_half) else _smaller_part(scan, unit)
    if part:
        quantity.values = (quantity.value + part,)
        quantity.is_loose = False


@backtracking
def _unit(scan: Scanner, quantity: Quantity) -> Unit | None:
    numerals = scan.numerals
    if scan.sees(numerals.unit_names, -1) == "times":  # twice is a number and its unit
        return UNITS["times"]
    if quantity.value < 1 and scan.peek(-1).isalpha():  # a quarter of a mile
        scan.take(numerals.of)
        scan.take(numerals.articles)
    elif scan.sees(numerals.scales, -1):  # un millón de euros
        scan.take(numerals.of)

    if cased_unit := CASED_SYMBOLS.get(scan.peek_cased()):
        scan.next()
        return cased_unit
    symbol = scan.take(numerals.unit_names)
    if not symbol or _belongs_to_next_piece(scan, symbol):
        return None
    if symbol == "°" and scan.sees(numerals.unit_names) in ("°c", "°f"):
        symbol = scan.take(numerals.unit_names)
    return UNITS[symbol]


def _belongs_to_next_piece(scan: Scanner, symbol: str) -> bool:
    """Return whether the symbol just read is the next amount's sign, or a word such as l'."""
    if scan.gap() or not scan.gap(-1):
        return False
    return bool(re.match(r"\d" if len(symbol) > 1 else r"[\d']", scan.peek()))


@backtracking
def _smaller_part(scan: Scanner, unit: Unit) -> float | None:
    """Read a further amount, as in `twelve euros fifty`, and return it as a share of the unit."""
    has_and = scan.take(scan.numerals.and_)
    if scan.sees(scan.numerals.articles):
        return None
    part = simple_number(scan)
    if not part:
        return None
    part_unit = _unit(scan, part)
    if not part_unit:
        is_cents = not has_and and unit.is_money and 10 <= part.value < 100
        return part.value / 100 if is_cents else None
    for larger, smaller in product((unit, unit.homonym), (part_unit, part_unit.homonym)):
        if larger and smaller and larger.dimension == smaller.dimension and not smaller.zero:
            share = part.value * smaller.size / larger.size
            return share if smaller.size < larger.size and share < 1 else None
    return None
