"""Numbers in figures or words, with their signs, scales and units."""

import re
import unicodedata

from semsim.core.quantity import CURRENCIES, QUARTER, Date, Quantity, Unit
from semsim.lang.common.marks import EMPTY_STARS, FILLED_STARS
from semsim.lang.common.quantities.scanner import Scanner, backtracking
from semsim.lang.common.quantities.units import CASED_SYMBOLS, CURRENCY_SIGNS, UNITS

YEAR = re.compile(r"1\d{3}|20\d\d")
_MONEY_SCALES = "1e6: m; 1e9: b"
"""Only beside a currency: 5m is five metres."""
_LEAST_ROUNDED_SCALE = 1e6
"""Two thousand is not 2005."""
_FLOAT_DIGITS = 15
_GROUPED = re.compile(r"([1-9]\d{0,2}([^\d:/])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
_TELEPHONE = re.compile(r"0\d\d+ \d+|\d{3} (0\d{3}|\d{3}[1-9])")
_ROMAN = re.compile(r"(?=[IVX]{2})(X{0,2})(IX|IV|V?I{0,3})(?:e|ème)?")
_ROMAN_ONES = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


@backtracking
def amount(scan: Scanner) -> Quantity | None:
    numerals, start = scan.numerals, scan.place
    is_negative = _minus(scan)
    currency = scan.take(CURRENCY_SIGNS)
    is_negative |= bool(currency and scan.take("- −"))
    if not (found := number(scan)):
        return None
    if scan.place == start + 1 and scan.sees(f"{numerals.articles} {numerals.loose}", -1):
        found.is_loose = True
    if scan.peek() + scan.peek(1) + scan.peek(2) == f"({found.value:g})":
        scan.place += 3  # as contracts write it: thirty (30) days
    if scan.sees(_MONEY_SCALES) and (currency or scan.sees(numerals.unit_names, 1) in CURRENCIES):
        _multiply(found, float(scan.take(_MONEY_SCALES)))
    if currency:
        found.unit = UNITS[currency]
    elif found.value < 100 and not scan.gap() and scan.take("p"):  # 90p, but not 720p
        found.unit = UNITS["pence"]
    elif not found.unit and (unit := _unit(scan, found)):
        found.unit = unit
        found.is_loose &= found.value == 1 or scan.is_ordinal(start)
        _add_smaller_units(scan, found, unit)
    if scan.take(numerals.below_zero) or is_negative:
        found.values, found.digits = tuple(-value for value in found.values), ""
    elif _is_in_brackets(scan, start):
        found.values += (-found.value,)  # as accounts write a loss
    if scan.follows(numerals.about, start) and found.value.is_integer():
        whole = f"{found.value:.0f}"
        found.precision = found.precision or 10 ** (len(whole) - len(whole.rstrip("0")))
        found.is_approximate = True
    return found


def _is_in_brackets(scan: Scanner, start: int) -> bool:
    """Only as a cell or after a colon. Elsewhere, brackets hold an aside."""
    back = start - scan.place
    is_a_value = scan.peek(back - 2) in ("", ":", "=") or "\n" in scan.gap(back - 1)
    return is_a_value and scan.peek(back - 1) == "(" and scan.peek() == ")"


@backtracking
def rating(scan: Scanner) -> Quantity | None:
    """Return the number of filled stars in a row. One alone may be an ornament."""
    stars = ""
    while scan.peek() and scan.peek() in f"{FILLED_STARS}{EMPTY_STARS}\ufe0f":
        stars += scan.next().strip("\ufe0f")
    if not stars:
        return None
    return Quantity((float(sum(star in FILLED_STARS for star in stars)),), is_loose=len(stars) == 1)


def _minus(scan: Scanner) -> bool:
    """After a number, a minus subtracts and a dash makes a range."""
    if scan.peek() in ("-", "−", "–"):
        is_apart = scan.gap() or scan.peek(-1) in "([=:~≈/\"'$"
        is_sign = is_apart and (not scan.gap(1) or scan.peek() == "−")
        return bool(is_sign and not _is_after_number(scan) and scan.next())
    if not scan.sees(scan.numerals.minus) or scan.follows(scan.numerals.not_minus, scan.place + 1):
        return False
    return not _is_after_number(scan) and bool(scan.take(scan.numerals.minus))


def _is_after_number(scan: Scanner) -> bool:
    is_number = scan.peek(-1)[-1:].isdecimal() or scan.place - 1 in scan.spelt
    return is_number and "\n" not in scan.gap()


@backtracking
def number(scan: Scanner) -> Quantity | None:
    numerals, start = scan.numerals, scan.place
    if scan.peek() == "q" and not scan.gap(1) and scan.peek(1) in ("1", "2", "3", "4"):
        scan.next()
        return Quantity((int(scan.next()),), QUARTER)
    if found := _digit_by_digit(scan) or _roman(scan):
        return found
    if not (found := _figures(scan) or _in_words(scan)):
        return None
    is_ordinal = bool(not scan.gap() and scan.take(numerals.ordinal_endings))
    is_ordinal |= scan.is_ordinal(start)
    scan.place += scan.peek() == "." and bool(scan.sees(numerals.year_quarter, 1))  # 3. Quartal
    if (is_ordinal or not scan.sees(numerals.fractions)) and scan.take(numerals.year_quarter):
        return Quantity(found.values, QUARTER)
    if is_ordinal:
        found.is_ordinal = True
        found.is_loose = found.value <= 2 and start in scan.spelt
        return found
    if found.value < 10 and (denominator := _denominator(scan, found.value)):
        found = _fraction(found.value / denominator)
    elif part := _added_fraction(scan):
        found = Quantity((found.value + part,))
    if found.value < 1 and scan.sees(numerals.articles) and scan.sees(numerals.scales, 1):
        scan.next()  # half a million
    _scale(scan, found, is_spelt=scan.pieces[start].isalpha())
    is_article = scan.place == start + 1 and scan.sees(numerals.articles, -1)
    if is_article and (scan.place in scan.spelt or scan.peek().isdecimal()):
        return None  # a second chance, a 5% rise
    return found


def _fraction(value: float) -> Quantity:
    """A third may stand for 33%."""
    return Quantity((value,), precision=0 if (100 * value).is_integer() else 0.01)


@backtracking
def _figures(scan: Scanner) -> Quantity | None:
    piece = scan.next()
    if piece and piece in "½¼¾⅓⅔":
        return _fraction(unicodedata.numeric(piece))
    if not piece[-1:].isdecimal():
        return None
    if match := re.fullmatch(r"(\d\d?)/(0?[1-9]\d{0,2})", piece):
        above, below = int(match[1]), int(match[2])
        found = _fraction(above / below)
        found.dates = (Date(None, below, above), Date(None, above, below))
        return found
    found = _decimal(piece, scan.numerals.decimal_marks)
    if re.fullmatch(r"(1\d|20)\d0", piece) and scan.take(scan.numerals.decade_endings):
        found.values += (found.value % 100 or found.value,)  # the 1960s are the 60s
    elif re.fullmatch(r"\d0", piece) and not scan.gap():
        scan.take(scan.numerals.decade_endings)
    return found


def _decimal(figures: str, decimal_marks: str) -> Quantity:
    """Only a single mark before three digits needs the language to tell what it is."""
    grouped, plain = _GROUPED.fullmatch(figures), re.fullmatch(r"(\d*)(?:[.,](\d+))?", figures)
    digits = re.sub(r"\D", "", figures)
    if not (grouped or plain) or len(digits) > _FLOAT_DIGITS:  # such as 2.4.1
        return Quantity((float(digits[:_FLOAT_DIGITS]),), digits=re.sub(r"(\.0)+$", "", figures))
    if grouped and plain and grouped[2] in decimal_marks and len(decimal_marks) == 1:
        grouped = None
    decimals = (grouped[3] if grouped else plain[2] if plain else "") or ""
    value = int(digits) / 10 ** len(decimals)
    found = Quantity((value,), precision=10 ** -len(decimals) if decimals else 0)
    if grouped and plain and grouped[2] in decimal_marks and not figures.endswith("0"):
        found.values += (float(figures.replace(",", ".")),)
    if re.fullmatch(r"0\d\d+", figures):
        found.digits = figures
    return found


def _in_words(scan: Scanner) -> Quantity | None:
    numerals, spelt = scan.numerals, scan.spelt.get(scan.place)
    if spelt and not scan.sees(numerals.zeros):
        scan.place = spelt.end
        if scan.sees(numerals.numbers, -1):  # such as a half, which is exact
            return Quantity((spelt.value,))
        return _decimal(spelt.figures.rstrip(".").replace(",", "."), ".")
    if scan.take(numerals.articles):
        return Quantity((1.0,))
    if scan.sees(numerals.scales) and len(scan.peek()) > 2:  # not the k of 5k
        return Quantity((1.0,), is_loose=scan.peek().endswith("s"))
    return None


@backtracking
def _roman(scan: Scanner) -> Quantity | None:
    match = scan.peek() and _ROMAN.fullmatch(scan.text.string, *scan.spans[scan.place])
    if not (match and scan.next()):
        return None
    return Quantity((10.0 * len(match[1]) + _ROMAN_ONES.index(match[2]),), is_loose=True)


@backtracking
def _denominator(scan: Scanner, numerator: float) -> float | None:
    """`A third` is more often an ordinal, unless `of` follows."""
    numerals = scan.numerals
    may_be_ordinal = scan.is_ordinal(scan.place) and scan.gap() != "-"
    is_after_article = scan.sees(numerals.articles, -1)
    if not (numerator >= 1 and (denominator := scan.take(numerals.fractions))):
        return None
    if may_be_ordinal and (scan.gap() == "-" or (is_after_article and not scan.sees(numerals.of))):
        return None
    return float(denominator)


@backtracking
def _added_fraction(scan: Scanner) -> float | None:
    """As in two and a half, and 2 1/2."""
    if scan.take(scan.numerals.and_a_half):
        return 0.5
    part = _figures(scan) if re.fullmatch(r"[½¼¾⅓⅔]|[1-7]/[2348]", scan.peek()) else None
    return part.value if part else None


def _scale(scan: Scanner, found: Quantity, is_spelt: bool) -> None:
    """Go on through hundred, million and the like, and the number words between them."""
    numerals, terms = scan.numerals, [found.value]
    while scale := float(scan.take(numerals.scales) or 0):
        group = terms.pop()
        while terms and terms[-1] < scale:
            group += terms.pop()
        terms.append(group * scale)
        _multiply(found, scale)
        if scan.peek() == "." and scan.sees(numerals.unit_names, 1) in CURRENCIES:
            scan.place += len(scan.peek(-1)) <= 3  # 5 Mio. €
        if scan.take(numerals.and_a_half):
            terms[-1] += scale / 2
        elif is_spelt and (rest := _rest(scan, scale)):
            terms.append(rest)
            found.precision = 0
        found.values = (sum(terms),)


def _multiply(found: Quantity, scale: float) -> None:
    found.values = tuple(value * scale for value in found.values)
    found.precision = (found.precision or scale >= _LEAST_ROUNDED_SCALE) * scale


@backtracking
def _rest(scan: Scanner, scale: float) -> float | None:
    """The number after a scale, unless the scale comes again: one million and two million."""
    numerals = scan.numerals
    scan.take(numerals.and_)
    spelt = scan.spelt.get(scan.place)
    if not spelt or spelt.value >= scale or scan.sees(numerals.numbers):
        return None
    scan.place = spelt.end
    is_repeated = any(float(scan.sees(numerals.scales, k) or 0) == scale for k in (0, 1))
    return None if is_repeated and scan.sees(numerals.scales) else spelt.value


@backtracking
def _digit_by_digit(scan: Scanner) -> Quantity | None:
    """Numbers in a row that spell one: four one oh seven, nineteen eighty four, 555-0123."""
    is_spelt, is_article = scan.peek().isalpha(), scan.sees(scan.numerals.articles)
    groups: list[str] = []
    gaps = ""
    while group := _digit_group(scan, is_spelt, len(groups)):
        groups.append(group)
        gaps += scan.gap()
    digits = "".join(groups)
    if len(groups) < 2 or all(map(YEAR.fullmatch, groups)):
        return None
    if len(groups) == 2 and len(digits) < 5 and is_spelt:
        if is_article or "-" in gaps:  # un veinte por ciento, two five-year terms
            return None
    elif len(groups) == 2 and not _TELEPHONE.fullmatch(" ".join(groups)):
        return None  # a range or a score
    found = Quantity((float(digits[:_FLOAT_DIGITS]),), digits=digits)
    if is_spelt and re.fullmatch(r"[1-9]\d? (0 ?\d|[1-9]\d)", " ".join(groups)):
        whole, part = divmod(found.value, 100)  # twelve fifty is also a price and a time
        found.values += (whole + part / 100, whole + part / 60)
    return found


@backtracking
def _digit_group(scan: Scanner, is_spelt: bool, groups_before: int) -> str | None:
    numerals = scan.numerals
    if groups_before and "\n" in scan.gap():
        return None
    if not is_spelt:
        scan.place += bool(groups_before and scan.peek() in ("-", ")") and not scan.gap())
        return scan.next() if scan.peek().isdecimal() else None
    scan.place += groups_before > 1 and scan.peek() in (",", "-") and scan.place + 2 in scan.spelt
    times = int(scan.take(numerals.repeats) or 1)
    if scan.peek(1) != "'" and scan.take(numerals.zeros):
        return "0" * times
    spelt = scan.spelt.get(scan.place)
    if (
        not spelt
        or spelt.is_ordinal
        or not spelt.figures.isdecimal()
        or scan.sees(numerals.numbers)
    ):
        return None
    scan.place = spelt.end
    return None if scan.sees(numerals.scales) else spelt.figures * times


@backtracking
def _unit(scan: Scanner, found: Quantity) -> Unit | None:
    numerals = scan.numerals
    if scan.sees(numerals.unit_names, -1) == "times":  # twice is a number and its unit
        return UNITS["times"]
    is_part = found.value < 1 and scan.peek(-1).isalpha()
    if is_part or scan.sees(numerals.scales, -1):  # a quarter of a mile, un millón de euros
        scan.take(numerals.of)
        scan.take(numerals.articles if is_part else "")
    if scan.peek() and (
        cased := CASED_SYMBOLS.get(scan.text.string[slice(*scan.spans[scan.place])])
    ):
        scan.next()
        return cased
    symbol = scan.take(numerals.unit_names)
    is_glued = not scan.gap() and scan.gap(-1)
    if not symbol or (is_glued and re.match(r"\d" if len(symbol) > 1 else r"[\d']", scan.peek())):
        return None  # the sign of the next amount, or the French l'
    if symbol == "°" and scan.sees(numerals.unit_names) in ("°c", "°f"):
        symbol = scan.take(numerals.unit_names)
    return UNITS[symbol]


def _add_smaller_units(scan: Scanner, found: Quantity, unit: Unit) -> None:
    """As in an hour and a half, 5 ft 10 inches, and twelve euros fifty."""
    part = 0.5 if scan.take(scan.numerals.and_a_half) else _smaller_part(scan, unit)
    if part:
        found.values, found.is_loose = (found.value + part,), False


@backtracking
def _smaller_part(scan: Scanner, unit: Unit) -> float | None:
    has_and = scan.take(scan.numerals.and_)
    if scan.sees(scan.numerals.articles) or not (part := _figures(scan) or _in_words(scan)):
        return None
    smaller = _unit(scan, part)
    if not smaller and not has_and and unit.dimension in CURRENCIES and 10 <= part.value < 100:
        return part.value / 100
    for own in (unit, unit.homonym):
        for its in (smaller, smaller and smaller.homonym):
            if own and its and own.dimension == its.dimension and not its.zero:
                share = part.value * its.size / own.size
                return share if its.size < own.size and share < 1 else None
    return None
