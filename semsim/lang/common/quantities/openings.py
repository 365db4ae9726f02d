"""Tells quickly where no quantity can start, which spares most words all the rules.

A rule that starts at a new kind of piece must add it here.
"""

from functools import cache

from semsim.lang.common.quantities.amounts import MINUS_SIGNS, RATING_MARKS
from semsim.lang.common.quantities.numbers import ROMAN
from semsim.lang.common.quantities.numerals import Numerals, phrases
from semsim.lang.common.quantities.scanner import Scanner
from semsim.lang.common.quantities.units import CURRENCY_SIGNS


def may_open_quantity(scan: Scanner) -> bool:
    """Return whether the next piece is one at which some rule may read a quantity."""
    piece = scan.peek()
    return (
        piece in _opening_pieces(scan.numerals)
        or piece[-1:].isnumeric()
        or scan.place in scan.spelt
        or bool(ROMAN.fullmatch(scan.peek_cased()))
    )


@cache
def _opening_pieces(numerals: Numerals) -> frozenset[str]:
    """Return the words and marks that may come first in a quantity, other than numbers."""
    tables = (
        CURRENCY_SIGNS,
        numerals.minus,
        numerals.articles,
        numerals.scales,
        numerals.zeros,
        numerals.repeats,
        numerals.months,
        numerals.weekdays,
        numerals.named_hours,
        numerals.named_minutes,
        numerals.hour_offsets,
    )
    first_pieces = {phrase[0] for table in tables for phrase in phrases(table)}
    return RATING_MARKS.union(first_pieces, MINUS_SIGNS, ["q"])  # the q of Q3
