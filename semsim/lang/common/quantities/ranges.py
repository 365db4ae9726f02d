"""Joins two quantities into a range or a score, whose ends share a unit and a scale."""

from semsim.core.quantity import CLOCK, DATE, QUARTER, WEEKDAY
from semsim.lang.common.quantities.numbers import YEAR
from semsim.lang.common.quantities.numerals import phrases
from semsim.lang.common.quantities.scanner import PlacedQuantity, Scanner

_DASHES = "- – — − / :"
_CALENDAR_UNITS = (CLOCK, DATE, QUARTER, WEEKDAY)


def join_range(scan: Scanner, first: PlacedQuantity, second: PlacedQuantity) -> None:
    """Mark two neighbours as the ends of a range, if they are.

    They are in `3-1`, `from 20 to 30 euros` and `between two and three million`.
    """
    numerals = scan.numerals
    low, high = first.quantity, second.quantity
    is_dashed = _is_dashed(scan, first, second)
    bounds = ("from", "to") if is_dashed else _bounds_in_words(scan, first, second)
    if bounds is None:
        if scan.is_lenient and _may_be_a_range(scan, first, second):
            _share_scale(scan, first, second)
        return

    if _is_year(scan, first):
        if is_dashed and not high.unit and len(scan.pieces[second.start]) == 2:  # 1990–91
            high.values = (low.value // 100 * 100 + high.value, high.value)
        has_opener = scan.follows(f"{numerals.from_} {numerals.between}", first.start)
        if not (is_dashed or has_opener or _is_year(scan, second)):  # rose in 2019 to 5%
            return
    if low.is_in_code or (low.unit and high.unit and low.dimension != high.dimension):
        return

    low.bound, high.bound = bounds
    low.phrase = high.phrase = scan.words(first.start, second.end)
    low.is_loose = high.is_loose = low.is_loose and high.is_loose
    low.counted = high.counted
    if low.unit not in _CALENDAR_UNITS and high.unit not in _CALENDAR_UNITS:
        low.unit = low.unit or high.unit
        high.unit = high.unit or low.unit
        _share_scale(scan, first, second)


def _may_be_a_range(scan: Scanner, first: PlacedQuantity, second: PlacedQuantity) -> bool:
    """Return whether one short word joins a bare number to the next, as any word for `to` would."""
    between = scan.pieces[first.end : second.start]
    if first.quantity.unit or not between or {",", ".", "。"}.intersection(between):
        return False
    return len(between) == 1 or (len(between) <= 3 and all(len(piece) == 1 for piece in between))


def _are_joined(scan: Scanner, first: PlacedQuantity, second: PlacedQuantity, table: str) -> bool:
    """Return whether a phrase of the table, and nothing else, stands between the two."""
    scan.place = first.end
    return bool(scan.take(table)) and scan.place == second.start


def _is_dashed(scan: Scanner, first: PlacedQuantity, second: PlacedQuantity) -> bool:
    """Return whether a hyphen joins the two, or a dash with the same space on both sides."""
    scan.place = first.end
    if first.end == second.start and scan.gap() == "-":
        return True
    return _are_joined(scan, first, second, _DASHES) and scan.gap() == scan.gap(-1)


def _bounds_in_words(
    scan: Scanner, first: PlacedQuantity, second: PlacedQuantity
) -> tuple[str, str] | None:
    """Return the `Quantity.bound` of each, or None if no words make a range of them."""
    numerals = scan.numerals
    if _are_joined(scan, first, second, numerals.to):
        return "from", "to"
    if _are_joined(scan, first, second, numerals.from_) and scan.follows(numerals.to, first.start):
        return "to", "from"
    is_joined_by_and = _are_joined(scan, first, second, numerals.and_)
    if is_joined_by_and and scan.follows(numerals.between, first.start):
        return "", ""
    return None


def _is_year(scan: Scanner, placed: PlacedQuantity) -> bool:
    return bool(YEAR.fullmatch(" ".join(scan.pieces[placed.start : placed.end])))


def _share_scale(scan: Scanner, first: PlacedQuantity, second: PlacedQuantity) -> None:
    """Give the first end a further reading, with the scale that only the second has.

    `From 5 to 2 million` may begin at 5 or at 5 million, but `2 to 5 million` hardly at 2.
    """
    low, high = first.quantity, second.quantity
    scales = _scales(scan, second)
    if scales and not _scales(scan, first) and low.value < scales[-1]:
        scaled = low.value * scales[-1]
        low.values = (scaled, low.value) if scaled < high.value else (low.value, scaled)


def _scales(scan: Scanner, placed: PlacedQuantity) -> list[float]:
    meanings = phrases(scan.numerals.scales)
    pieces = scan.pieces[placed.start : placed.end]
    return [float(meanings[(piece,)]) for piece in pieces if (piece,) in meanings]
