"""Finds the simplest calculation that gives a number, unless chance would explain it as well.

A few dozen operands and three operations reach nearly every small number. So a calculation counts
only if its description is not much longer than the number's own digits.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from semsim.core.quantity import Unit
from semsim.pipeline.tasks.support.arithmetic.calculations import (
    OPERATION_BITS,
    UNRELATED_BITS,
    UNSTATED_UNIT_BITS,
    Calculation,
    OperandKey,
    combined,
    partner_values,
)
from semsim.runtime.caching import cached_property

_ROUNDING_BITS = 4.0
"""Many more results round to a number than equal it."""
_UNASKED_BITS = 2.0
"""For using none of the numbers that the question has."""
_EXACT = 1e-9
"""The relative error up to which a result equals a number, for floating point's sake."""
_WIDEST_ROUNDING = 0.05
"""The most that rounding may change, as a share of the number. 3 does not stand for 2.6."""
_VALUE = attrgetter("value")


class Target(NamedTuple):
    """A number that a reply states."""

    value: float
    unit: Unit | None
    measure: str
    rounding: float
    """How far a result may be from it, if it was rounded."""

    @property
    def bits(self) -> float:
        """The information in its significant digits."""
        mantissa, _, _ = f"{self.value:.6g}".partition("e")
        digits = mantissa.replace(".", "").strip("0")
        return len(digits) * math.log2(10)

    @property
    def tolerance(self) -> float:
        return min(self.rounding, _WIDEST_ROUNDING * self.value) + _EXACT * self.value


class Solution(NamedTuple):
    """A calculation that gives a target."""

    calculation: Calculation
    is_exact: bool
    bits: float
    """How much longer its description is than the digits of its target."""


class Calculator:
    """Searches all calculations of up to four of the operands."""

    def __init__(self, operands: Sequence[Calculation], asked: Collection[OperandKey]) -> None:
        """`asked` has the keys of the question's operands, and of the results made from them."""
        self._operands = operands
        self._asked = asked

    def solve(
        self, target: Target, spare_bits: float, without: OperandKey | None
    ) -> Solution | None:
        """Return the simplest way to the target that does not use that operand, or None.

        `spare_bits` is how much longer than the target's digits its description may be.
        """
        best = None
        for calculation in self._candidates(target, target.bits + spare_bits):
            solution = _fitted(calculation, target)
            if not solution or without in calculation.operands:
                continue
            if self._asked and calculation.operands.isdisjoint(self._asked):
                solution = solution._replace(bits=solution.bits + _UNASKED_BITS)
            if solution.bits < (best.bits if best else spare_bits):
                best = solution
        return best

    @cached_property
    def _parts(self) -> list[Calculation]:
        """The operands and the results of one operation, in the order of their values."""
        results: list[Calculation] = []
        for left, right in permutations(self._operands, 2):
            results.extend(combined(left, right))
        return sorted([*self._operands, *results], key=_VALUE)

    def _between(self, lowest: float, highest: float) -> list[Calculation]:
        first = bisect_left(self._parts, lowest, key=_VALUE)
        return self._parts[first : bisect_left(self._parts, highest, first, key=_VALUE)]

    def _candidates(self, target: Target, most_bits: float) -> Iterator[Calculation]:
        """Yield the calculations that may give the target.

        The search meets in the middle: for each part, only partners of a fitting value are tried.
        """
        lowest = target.value - target.tolerance
        highest = target.value + target.tolerance
        yield from self._between(lowest, highest)
        for part in self._parts:
            # The partner is the longer of the two, so each pair is met from its shorter part.
            if 2 * part.bits + OPERATION_BITS > most_bits:
                continue
            lows = partner_values(lowest, part.value)
            highs = partner_values(highest, part.value)
            for ends in zip(lows, highs, strict=False):
                for partner in self._between(min(ends), max(ends)):
                    if part.bits + partner.bits + OPERATION_BITS <= most_bits:
                        yield from combined(part, partner)
                        yield from combined(partner, part)


def _fitted(calculation: Calculation, target: Target) -> Solution | None:
    """Return the calculation as a solution, if it has the target's value and may have its unit."""
    error = abs(calculation.value - target.value)
    if error > target.tolerance:
        return None
    if not calculation.topics:  # it is made of conversion factors alone
        return None

    bits = calculation.bits - target.bits
    if calculation.unit != target.unit:
        if calculation.is_given or not _is_left_unstated(calculation.unit, target.unit):
            return None
        bits += UNSTATED_UNIT_BITS
    if target.measure and target.measure not in {calculation.measure, *calculation.topics}:
        bits += UNRELATED_BITS if target.unit else UNRELATED_BITS / 2
    is_exact = error <= _EXACT * target.value
    return Solution(calculation, is_exact, bits if is_exact else bits + _ROUNDING_BITS)


def _is_left_unstated(first: Unit | None, second: Unit | None) -> bool:
    """Return whether only one of two numbers has a unit, and one that people may leave out."""
    if first and second:
        return False
    stated = first or second
    return stated is not None and stated.may_go_unstated
