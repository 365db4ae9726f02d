"""Pairs each quantity of one text with the one that stands for it in the other."""

from itertools import product
from typing import NamedTuple

from semsim.core.quantity import DATE, WEEKDAY, Quantity
from semsim.pipeline.differences.sides import Side

# How near the places of two quantities are.
APART = 0
SAME_SLOT_OR_DIMENSION = 1
SAME_SLOT_AND_DIMENSION = 2
SAME_THING = 3

_WORTH_OF_EQUALITY = 4.0
"""What equal values add to the nearness, in the worth of a pairing. It outweighs any place."""
_COST_OF_LOOSENESS = 1.5
"""What each quantity that need not be meant as a number takes from that worth."""
_MOST_WORTH_OF_OTHER_THINGS = 2.5
"""Less than the same thing counted, so that 3 cats and 5 dogs differ from 5 cats and 3 dogs."""


class QuantityPair(NamedTuple):
    """A quantity of A, the one that stands for it in B, and how near their places are."""

    a: Quantity
    b: Quantity
    nearness: int

    @property
    def is_loose(self) -> bool:
        return self.a.is_loose or self.b.is_loose


def paired_quantities(a: Side, b: Side) -> list[QuantityPair]:
    """Return the pairs of quantities, chosen greedily by their worth. Each is in one at most."""
    if all(map(is_an_article, a.quantities + b.quantities)):
        return []
    options = {}
    for (i, in_a), (j, in_b) in product(enumerate(a.quantities), enumerate(b.quantities)):
        pair = QuantityPair(in_a, in_b, _nearness(a, in_a, in_b))
        is_equal = in_a.equals(in_b)
        if is_equal or _may_pair(pair, a.is_translated):
            rank = -_worth(pair, is_equal), in_a.bound != in_b.bound, abs(i - j)
            options[rank, i, j] = pair
    pairs = []
    used_a, used_b = set(), set()
    for rank, i, j in sorted(options):
        if i not in used_a and j not in used_b:
            used_a.add(i)
            used_b.add(j)
            pairs.append(options[rank, i, j])
    return [pair for pair in pairs if not _lacks_a_part(pair)]


def is_an_article(quantity: Quantity) -> bool:
    return quantity.is_loose and quantity.words[0].pos == "DET" and not quantity.unit


def are_comparable(first: Quantity, second: Quantity) -> bool:
    """Return whether one can have become the other. A weekday or a bare month needs its like."""
    if first.unit == second.unit:
        return True
    has_bare_month = any(not (date.year or date.day) for date in first.dates + second.dates)
    return not (has_bare_month or WEEKDAY in (first.unit, second.unit))


def _nearness(a: Side, in_a: Quantity, in_b: Quantity) -> int:
    if in_a.counted and in_b.counted and a.counterpart(in_a.counted) == in_b.counted:
        return SAME_THING
    word_pairs = product(in_a.words, in_b.words)
    in_same_slot = any(a.in_same_slot(word, other) for word, other in word_pairs)
    has_same_dimension = in_a.unit is not None and in_a.dimension == in_b.dimension
    if in_same_slot and has_same_dimension:
        return SAME_SLOT_AND_DIMENSION
    return SAME_SLOT_OR_DIMENSION if in_same_slot or has_same_dimension else APART


def _may_pair(pair: QuantityPair, is_translated: bool) -> bool:
    """Return whether two unequal quantities are near enough to stand for each other."""
    if not are_comparable(pair.a, pair.b):
        return False
    if not pair.is_loose:
        return pair.nearness > APART or pair.a.dimension == pair.b.dimension
    if is_translated and pair.a.is_loose and pair.b.is_loose:
        return pair.nearness == SAME_SLOT_AND_DIMENSION
    if is_an_article(pair.a) or is_an_article(pair.b):
        return pair.nearness == SAME_THING
    return pair.nearness >= (SAME_SLOT_AND_DIMENSION if is_translated else SAME_SLOT_OR_DIMENSION)


def _worth(pair: QuantityPair, is_equal: bool) -> float:
    worth = float(pair.nearness)
    for quantity in (pair.a, pair.b):
        if quantity.is_loose:
            worth -= _COST_OF_LOOSENESS
    if not is_equal:
        return worth
    worth += _WORTH_OF_EQUALITY
    if pair.nearness < SAME_THING and _are_of_other_things(pair):
        return min(worth, _MOST_WORTH_OF_OTHER_THINGS)
    return worth


def _are_of_other_things(pair: QuantityPair) -> bool:
    """Return whether each says what it counts or measures, and at least one counts."""
    say_what = all(quantity.counted or quantity.unit for quantity in (pair.a, pair.b))
    return say_what and not (pair.a.unit and pair.b.unit)


def _lacks_a_part(pair: QuantityPair) -> bool:
    """Return whether they are one date, but with a year or a day that only one text gives."""
    are_dates = pair.a.unit == pair.b.unit == DATE
    return are_dates and pair.a.equals(pair.b) and set(pair.a.dates).isdisjoint(pair.b.dates)
