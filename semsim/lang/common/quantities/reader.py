"""Finds each quantity of a text, its words, what it counts, and the range that it is part of."""

import re
from itertools import pairwise
from typing import NamedTuple

from semsim.core.quantity import CLOCK, DATE, QUARTER, WEEKDAY, Quantity
from semsim.core.text import Text, Word
from semsim.lang.common.quantities.amounts import YEAR, amount, rating
from semsim.lang.common.quantities.calendar import date_in_figures, date_in_words, time_of_day
from semsim.lang.common.quantities.numerals import Numerals, phrases
from semsim.lang.common.quantities.scanner import Scanner
from semsim.runtime.caching import remembered

_MODIFIERS = ("nummod", "det", "amod", "compound")
_DASHES = "- – — − / :"


class _Match(NamedTuple):
    quantity: Quantity
    start: int
    end: int


@remembered
def read_quantities(text: Text, numerals: Numerals, code: str) -> list[Quantity]:
    """In the order of the text. `code` names the language to text2num."""
    scan, matches = Scanner(text, numerals, code), []
    while (start := scan.place) < len(scan.pieces):
        found = date_in_figures(scan) or date_in_words(scan) or time_of_day(scan) or amount(scan)
        found = found or rating(scan)
        if found and (words := scan.words(start, scan.place)):
            found.words = found.phrase = words
            matches.append(match := _Match(found, start, scan.place))
            _add_context(scan, match)
        else:
            scan.place = start + 1
    for first, second in pairwise(matches):
        _join_range(scan, first, second)
    return [match.quantity for match in matches]


def _add_context(scan: Scanner, match: _Match) -> None:
    found, text = match.quantity, scan.text
    start, end = scan.spans[match.start][0], scan.spans[match.end - 1][1]
    written, first, last = scan.string[start:end], found.words[0], found.words[-1]
    before, after = scan.string[first.start : start], scan.string[end : last.end]
    if not written[0].isalpha():
        is_prefixed = before != "v" and re.search(r"[^\W\d]-?$", before) and not before[0].isdigit()
        found.is_in_code = bool(is_prefixed or after[:1].isalpha())
    if re.fullmatch(r"\d+\.\d+", written) and (before == "v" or _names_a_version(scan, match)):
        found.digits, found.precision = re.sub(r"\.0$", "", written), 0
    found.counted = _counted(text, found.words)
    if phrase := scan.phrase_before(scan.numerals.limits, match.start):
        found.limit = phrases(scan.numerals.limits)[phrase]
        found.limit_words = scan.words(match.start - len(phrase), match.start)
    elif limit := scan.sees(scan.numerals.limits_after):
        scan.take(scan.numerals.limits_after)
        found.limit, found.limit_words = limit, scan.words(match.end, scan.place)
        scan.place = match.end


def _names_a_version(scan: Scanner, match: _Match) -> bool:
    position = match.quantity.words[0].position
    before = scan.text.words[position - 1]
    is_name = position > 0 and before.pos == "PROPN" and not scan.numerals.unit(before.lower)
    is_grouped = match.quantity.value >= 1000
    return (is_name and not is_grouped) or scan.follows(scan.numerals.versioned, match.start)


def _counted(text: Text, words: list[Word]) -> Word | None:
    last = words[-1]
    head = text.words[last.head]
    is_next_noun = head.pos == "NOUN" and 0 < head.position - last.position <= 2
    return head if (last.relation in _MODIFIERS or is_next_noun) and head not in words else None


def _join_range(scan: Scanner, first: _Match, second: _Match) -> None:
    """As in 3-1, from 20 to 30 euros, and between two and three million."""
    numerals, low, high = scan.numerals, first.quantity, second.quantity

    def are_joined_by(table: str) -> bool:
        scan.place = first.end
        return bool(scan.take(table)) and scan.place == second.start

    scan.place = first.end
    is_hyphenated = first.end == second.start and scan.gap() == "-"
    is_dashed = is_hyphenated or (are_joined_by(_DASHES) and scan.gap() == scan.gap(-1))
    if is_dashed or are_joined_by(numerals.to):
        bounds = "from", "to"
    elif are_joined_by(numerals.from_) and scan.follows(numerals.to, first.start):
        bounds = "to", "from"
    elif are_joined_by(numerals.and_) and scan.follows(numerals.between, first.start):
        bounds = "", ""
    else:
        return
    openers = f"{numerals.from_} {numerals.between}"
    is_year, other_is_year = (
        bool(YEAR.fullmatch(" ".join(scan.pieces[own.start : own.end]))) for own in (first, second)
    )
    if is_year and is_dashed and not high.unit and len(scan.pieces[second.start]) == 2:
        high.values = (low.value // 100 * 100 + high.value, high.value)  # 1990–91
    elif is_year and not (other_is_year or is_dashed or scan.follows(openers, first.start)):
        return  # rose in 2019 to 5%
    if low.is_in_code or (low.unit and high.unit and low.dimension != high.dimension):
        return
    low.bound, high.bound = bounds
    low.phrase = high.phrase = scan.words(first.start, second.end)
    low.is_loose = high.is_loose = low.is_loose and high.is_loose
    low.counted = high.counted
    if not {low.unit, high.unit} & {CLOCK, DATE, QUARTER, WEEKDAY}:
        _share_unit_and_scale(scan, first, second)


def _share_unit_and_scale(scan: Scanner, first: _Match, second: _Match) -> None:
    """From 5 to 2 million may begin at 5 or at 5 million; 2 to 5 million hardly at 2."""
    low, high = first.quantity, second.quantity
    low.unit, high.unit = low.unit or high.unit, high.unit or low.unit
    table = phrases(scan.numerals.scales)
    own, scales = (
        [
            float(table[(piece,)])
            for piece in scan.pieces[match.start : match.end]
            if (piece,) in table
        ]
        for match in (first, second)
    )
    if scales and not own and low.value < scales[-1]:
        scaled = low.value * scales[-1]
        low.values = (scaled, low.value) if scaled < high.value else (low.value, scaled)
