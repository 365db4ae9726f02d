"""Finds each quantity of a text, with its words, what it counts, and its limit or range."""

import re
from itertools import pairwise

from semsim.core.quantity import Quantity
from semsim.core.text import Text, Word
from semsim.lang.common.quantities.amounts import amount, rating
from semsim.lang.common.quantities.dates import (
    date_in_figures,
    date_in_words,
    date_with_marks,
    weekday,
)
from semsim.lang.common.quantities.numerals import Numerals, phrases
from semsim.lang.common.quantities.openings import may_open_quantity
from semsim.lang.common.quantities.ranges import join_range
from semsim.lang.common.quantities.scanner import PlacedQuantity, Scanner
from semsim.lang.common.quantities.times import time_of_day
from semsim.runtime.caching import remembered

_MODIFIERS = ("nummod", "det", "amod", "compound")
"""The relations by which a number hangs from what it counts."""


@remembered
def read_quantities(text: Text, numerals: Numerals, code: str) -> list[Quantity]:
    """Return the quantities in the order of the text. `code` names the language to text2num."""
    return scanned_quantities(Scanner(text, numerals, code))


def scanned_quantities(scan: Scanner) -> list[Quantity]:
    """Return the quantities of the scanner's text, in their order."""
    text = scan.text
    placed_quantities = []
    while scan.place < len(scan.pieces):
        start = scan.place
        quantity = _any_quantity(scan) if may_open_quantity(scan) else None
        words = scan.words(start, scan.place) if quantity else []
        if not quantity or not words:
            scan.place = start + 1
            continue
        quantity.words = quantity.phrase = words
        quantity.counted = _counted(text, words)
        placed = PlacedQuantity(quantity, start, scan.place)
        _mark_code_or_version(scan, placed)
        _add_limit(scan, placed)
        quantity.is_loose = quantity.is_loose or scan.is_doubtful(placed)
        placed_quantities.append(placed)

    for first, second in pairwise(placed_quantities):
        join_range(scan, first, second)
    return [placed.quantity for placed in placed_quantities]


def _any_quantity(scan: Scanner) -> Quantity | None:
    return (
        date_in_figures(scan)
        or date_with_marks(scan)
        or weekday(scan)
        or date_in_words(scan)
        or time_of_day(scan)
        or amount(scan)
        or rating(scan)
    )


def _counted(text: Text, words: list[Word]) -> Word | None:
    """Return the noun that the words of a quantity count, if there is one."""
    last = words[-1]
    head = text.words[last.head]
    is_next_noun = head.pos == "NOUN" and 0 < head.position - last.position <= 2
    if (last.relation in _MODIFIERS or is_next_noun) and head not in words:
        return head
    return None


def _mark_code_or_version(scan: Scanner, placed: PlacedQuantity) -> None:
    """Note whether the quantity is part of a code such as B12, or is a version such as 3.10."""
    quantity = placed.quantity
    start = scan.spans[placed.start][0]
    end = scan.spans[placed.end - 1][1]
    written = scan.string[start:end]
    prefix = scan.string[quantity.words[0].start : start]
    suffix = scan.string[end : quantity.words[-1].end]
    has_version_prefix = prefix == "v"

    if not written[0].isalpha():
        follows_letter = _is_of_a_code(prefix.removesuffix("-")[-1:]) and not prefix[0].isdigit()
        is_before_letter = suffix[:1] != "_" and _is_of_a_code(suffix[:1])
        quantity.is_in_code = (follows_letter and not has_version_prefix) or is_before_letter
    if re.fullmatch(r"\d+\.\d+", written) and (has_version_prefix or _is_versioned(scan, placed)):
        quantity.digits = written.removesuffix(".0")
        quantity.precision = 0


def _is_of_a_code(character: str) -> bool:
    """Return whether it is a letter with case. Other scripts attach plain words to a number."""
    return character == "_" or character.islower() or character.isupper()


def _is_versioned(scan: Scanner, placed: PlacedQuantity) -> bool:
    """Return whether the number follows a name such as Python, or a noun such as `section`."""
    position = placed.quantity.words[0].position
    previous = scan.text.words[position - 1]
    is_name = position > 0 and previous.pos == "PROPN" and not scan.numerals.unit(previous.lower)
    is_grouped = placed.quantity.value >= 1000
    return (is_name and not is_grouped) or scan.follows(scan.numerals.versioned, placed.start)


def _add_limit(scan: Scanner, placed: PlacedQuantity) -> None:
    """Note a phrase such as `at least` before the quantity just read, or `or more` after it."""
    numerals = scan.numerals
    quantity = placed.quantity
    if phrase := scan.phrase_before(numerals.limits, placed.start):
        quantity.limit = phrases(numerals.limits)[phrase]
        quantity.limit_words = scan.words(placed.start - len(phrase), placed.start)
    elif limit := scan.take(numerals.limits_after):
        quantity.limit = limit
        quantity.limit_words = scan.words(placed.end, scan.place)
        scan.place = placed.end
