"""The numbers that a claim's arithmetic may start from, each with how likely it is to be used."""

import datetime
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from semsim.core.parts import Language
from semsim.core.quantity import CLOCK, DATE, QUARTER, WEEKDAY, Quantity, Unit
from semsim.core.text import Text, Word
from semsim.pipeline.alignment.overlap import stem, terms
from semsim.pipeline.parsing.sentences import sentences
from semsim.pipeline.tasks.support.arithmetic.calculations import (
    STEP_UNITS,
    Calculation,
    OperandKey,
)
from semsim.runtime.caching import remembered

IN_FOCUS = 8.0
"""The weight of a number that the question or the reply names. One in passing weighs 1."""
_OF_A_CONVERSION = 3.0
"""The weight of a factor between two units that are named, such as 12 for months and years."""
_MOST_OPERANDS = 24
"""The weightiest operands that are searched. The work grows with the square of their number."""
_CONVERSION_BITS = 1.0
"""For taking a number in another unit."""
_UNEVEN_CONVERSION_BITS = 3.0
"""The same where it does not come out even. People seldom reckon with 21 days as 0.69 months."""
_WHOLE_FACTOR = 0.02
"""How far from a whole number a factor may be. A year has 52 weeks and a month 30 days."""
_LARGEST_FACTOR = 1000
"""The largest factor between two units that is an operand, as for grams and kilograms."""
_COMMON_YEAR = 2001
"""For a date without a year."""
_LOOSE_FACTORS = (0.5, 2)
"""“Half” and “both” are operands, but “a” and “third” are not."""


class Operand(NamedTuple):
    """A number of the evidence, the question or the reply, with its weight."""

    value: float
    unit: Unit | None
    text: str
    weight: float
    measure: str = ""
    topics: frozenset[str] = frozenset()
    """Both as for a `Calculation`."""

    @property
    def key(self) -> OperandKey:
        """What two mentions of one number share."""
        return round(self.value, 6), self.unit


def readings(text: Text, language: Language, quantity: Quantity, weight: float) -> list[Operand]:
    """Return the quantity as a positive number, twice for 9:15, or never if it is no amount."""
    if not _is_operand(quantity):
        return []
    values: Sequence[float] = quantity.values[:1]
    if quantity.unit == DATE:
        values = _day_numbers(quantity)
    elif quantity.unit == CLOCK:
        values = quantity.values

    first = quantity.words[0].position
    last = quantity.words[-1].position
    measure = ""
    counted = quantity.counted
    if counted and counted.form.isalpha():
        measure = stem(counted.lemma)
        if counted.position == last + 1 and not quantity.unit:  # “6 users” is quoted whole
            last += 1
    unit = _plain(quantity.unit)
    if unit:
        measure = unit.dimension
    topics = _topics(text, language)[first]
    written = text.quote(first, last)
    return [Operand(value, unit, written, weight, measure, topics) for value in values if value > 0]


def _is_operand(quantity: Quantity) -> bool:
    """Return whether one would calculate with it, unlike with a code, a weekday or an ordinal."""
    if quantity.is_in_code or quantity.digits or quantity.is_ordinal:
        return False
    if quantity.unit:
        return quantity.unit not in (WEEKDAY, QUARTER)
    if quantity.is_loose:
        return quantity.value in _LOOSE_FACTORS
    is_a_noun = len(quantity.words) == 1 and quantity.words[0].pos == "NOUN"  # tens, thirds
    return not is_a_noun


@remembered
def _topics(text: Text, language: Language) -> dict[int, frozenset[str]]:
    """Return for each word the stems and the dimensions that its sentence or heading names."""
    by_position: dict[int, frozenset[str]] = {}
    for sentence in sentences(text):
        positions = [*sentence.context, *sentence.antecedent, *sentence.words]
        units = units_named((text.words[position] for position in positions), language)
        stems, _ = terms(text, positions)
        topics = stems | {unit.dimension for unit in units}
        by_position |= dict.fromkeys(sentence.words, frozenset(topics))
    return by_position


def _day_numbers(quantity: Quantity) -> list[float]:
    year, month, day = quantity.dates[0]
    try:
        return [datetime.date(year or _COMMON_YEAR, month, day or 0).toordinal()]
    except ValueError:  # a month by itself, or a day that it does not have
        return []


def _plain(unit: Unit | None) -> Unit | None:
    """Return the unit in its first meaning. “Ten times” is a bare factor."""
    if unit is None or unit.dimension == "frequency":
        return None
    return unit._replace(homonym=None)


def units_named(words: Iterable[Word], language: Language) -> list[Unit]:
    """Return the units among the words, also those that an adjective such as “monthly” names."""
    periods = language.cues.periods
    units = []
    for word in words:
        if word.lower in periods:
            word = word._replace(form=periods[word.lower])
        if unit := _plain(language.unit(word)):
            units.append(unit)
    return list(dict.fromkeys(units))


def conversion_factors(units: Sequence[Unit], in_focus: Collection[float]) -> Iterator[Operand]:
    """Yield how many of each unit make a larger one, where that is a whole number."""
    for small, large in permutations(units, 2):
        factor = large.size / small.size
        is_whole = math.isclose(factor, round(factor), rel_tol=_WHOLE_FACTOR)
        if small.converts_to(large) and 1 < factor <= _LARGEST_FACTOR and is_whole:
            weight = IN_FOCUS if round(factor) in in_focus else _OF_A_CONVERSION
            yield Operand(round(factor), None, f"{round(factor):,}", weight, small.dimension)


def as_calculations(operands: Iterable[Operand], units: Sequence[Unit]) -> list[Calculation]:
    """Return the weightiest operands, each as it was given and in the other units named."""
    distinct: dict[OperandKey, Operand] = {}
    for operand in sorted(operands, key=lambda operand: -operand.weight):
        distinct.setdefault(operand.key, operand)
    chosen = list(distinct.values())[:_MOST_OPERANDS]
    step_units = [STEP_UNITS[operand.unit] for operand in chosen if operand.unit in STEP_UNITS]
    other_units = list(dict.fromkeys([*units, *step_units]))
    total_weight = sum(operand.weight for operand in chosen)

    calculations = []
    for operand in chosen:
        given = Calculation(
            value=operand.value,
            unit=operand.unit,
            text=operand.text,
            bits=math.log2(total_weight / operand.weight),
            operands=frozenset([operand.key]),
            measure=operand.measure,
            topics=operand.topics,
        )
        calculations.append(given)
        calculations.extend(_in_other_units(given, other_units))
    return calculations


def _in_other_units(given: Calculation, units: Iterable[Unit]) -> Iterator[Calculation]:
    for unit in units:
        if given.unit and given.unit.converts_to(unit):
            value = given.unit.converted(given.value, unit)
            is_even = math.isclose(value, round(value, 2))
            bits = given.bits + (_CONVERSION_BITS if is_even else _UNEVEN_CONVERSION_BITS)
            if value > 0:
                yield given._replace(value=value, unit=unit, bits=bits)
