"""Numbers with units, and the operations on two of them that make sense."""

from collections.abc import Iterator
from typing import NamedTuple

from semsim.core.quantity import CLOCK, DATE, DAY, HOUR, PERCENT, Unit

STEP_UNITS = {CLOCK: HOUR, DATE: DAY}
"""Points in time are only moved or subtracted, in these units."""
OPERATION_BITS = 2.0
"""There are four operations to choose from."""
UNSTATED_UNIT_BITS = 2.0
"""For taking a bare number, such as a table's cell, to have another number's unit."""
UNRELATED_BITS = 4.0
"""For multiplying or dividing two numbers that nothing in their sentences connects."""

_NUMBER, _PRODUCT, _SUM = range(3)
_LENGTH = "length"
_SPEED = "speed"
_TEMPERATURE = "temperature"

OperandKey = tuple[float, Unit | None]
"""The value and unit with which a number was given."""


class Calculation(NamedTuple):
    """A given number, or the result of operations on given numbers."""

    value: float
    unit: Unit | None
    text: str
    bits: float
    """Its description length: each further bit doubles the calculations that are as simple."""
    operands: frozenset[OperandKey]
    """What it was made from. No calculation uses a number twice."""
    measure: str = ""
    """What it measures or counts: its unit's dimension, or the stem of a noun. Empty if unknown."""
    topics: frozenset[str] = frozenset()
    """The dimensions and stems that its sentence names, such as mass for “€12 a kilo”."""
    outermost: int = _NUMBER
    """The kind of its last operation, which decides where it needs brackets."""

    @property
    def is_given(self) -> bool:
        return self.outermost == _NUMBER


def combined(left: Calculation, right: Calculation) -> Iterator[Calculation]:
    """Return each sensible operation on the two. The other order gives the remaining ones."""
    if not left.operands.isdisjoint(right.operands):
        return
    bits = left.bits + right.bits + OPERATION_BITS
    operands, topics = left.operands | right.operands, left.topics | right.topics
    for operation in (_sums, _products, _quotients, _percentages):
        for value, unit, measure, text, outermost, extra_bits in operation(left, right):
            if value > 0:
                total = bits + extra_bits
                yield Calculation(value, unit, text, total, operands, measure, topics, outermost)


def partner_values(result: float, known: float) -> list[float]:
    """Return the values that some operation would have to join with `known` to give `result`."""
    share, percent = known / 100, result / 100
    values = [result - known, known - result, result + known]
    values += [result / known, known / result, result * known]
    values += [result / share, known * percent, known / percent]
    values += [result / (1 + share), known * (1 + percent), known * (1 - percent)]
    values += [known / (1 + percent)]
    if share < 1:
        values.append(result / (1 - share))
    if percent < 1:
        values.append(known / (1 - percent))
    return values


class _Step(NamedTuple):
    value: float
    unit: Unit | None
    measure: str
    text: str
    outermost: int
    extra_bits: float = 0.0


def _sums(left: Calculation, right: Calculation) -> Iterator[_Step]:
    total = f"{left.text} + {right.text}"
    difference = f"{left.text} − {_bracketed(right, _SUM)}"
    step = STEP_UNITS.get(left.unit) if left.unit else None
    if step and right.unit == left.unit:
        elapsed = left.value - right.value
        if left.unit == CLOCK:  # it may run past midnight
            elapsed %= DAY.converted(1, HOUR)
        yield _Step(elapsed, step, step.dimension, difference, _SUM)
        return
    if step and any(unit in STEP_UNITS for _, unit in right.operands):
        return  # opening hours would give every time of day
    if right.unit == (step or left.unit):
        unit, extra_bits = left.unit, 0.0
    elif not (left.measure and right.measure) and _is_amount(left) and _is_amount(right):
        unit, extra_bits = left.unit or right.unit, UNSTATED_UNIT_BITS
    else:
        return
    measure = left.measure or right.measure
    if not unit and left.measure and right.measure not in ("", left.measure):
        measure, extra_bits = "", UNSTATED_UNIT_BITS  # sheep and goats make animals
    yield _Step(left.value + right.value, unit, measure, total, _SUM, extra_bits)
    yield _Step(left.value - right.value, unit, measure, difference, _SUM, extra_bits)


def _products(count: Calculation, amount: Calculation) -> Iterator[_Step]:
    """The count says how often the amount is taken, as in 3 kg × €12."""
    if not (_can_count(count) and _is_amount(amount)):
        return
    value = count.value * amount.value
    text = f"{_bracketed(count, _SUM)} × {_bracketed(amount, _SUM)}"
    if _SPEED in (count.measure, amount.measure) or count.measure == amount.measure == _LENGTH:
        yield _Step(value, None, "", text, _PRODUCT)
    elif count.unit != amount.unit or not count.unit:
        extra_bits = _bits_to_relate(count, amount)
        yield _Step(value, amount.unit, amount.measure, text, _PRODUCT, extra_bits)


def _quotients(left: Calculation, right: Calculation) -> Iterator[_Step]:
    if not (_is_amount(left) and _is_amount(right)):
        return
    ratio = left.value / right.value
    text = f"{_bracketed(left, _SUM)} ÷ {_bracketed(right, _PRODUCT)}"
    if left.unit == right.unit:
        is_alike = left.measure == right.measure or not (left.measure and right.measure)
        extra_bits = 0 if is_alike else UNSTATED_UNIT_BITS
        yield _Step(ratio, None, "", text, _PRODUCT, extra_bits)
        yield _Step(100 * ratio, PERCENT, PERCENT.dimension, text, _PRODUCT, extra_bits)
        for base in (left, right):
            change = 100 * (left.value - right.value) / base.value
            text = f"({left.text} − {_bracketed(right, _SUM)}) ÷ {_bracketed(base, _PRODUCT)}"
            yield _Step(change, PERCENT, PERCENT.dimension, text, _PRODUCT, extra_bits)
    elif right.measure == _SPEED:
        yield _Step(ratio, None, "", text, _PRODUCT)
    elif _can_count(right):
        yield _Step(ratio, left.unit, left.measure, text, _PRODUCT, _bits_to_relate(right, left))


def _percentages(whole: Calculation, rate: Calculation) -> Iterator[_Step]:
    if _is_amount(whole) and rate.unit == PERCENT and rate.is_given:
        part, text = whole.value * rate.value / 100, _bracketed(whole, _SUM)
        yield _Step(part, whole.unit, whole.measure, f"{rate.text} of {text}", _PRODUCT)
        yield _Step(whole.value + part, whole.unit, whole.measure, f"{text} + {rate.text}", _SUM)
        yield _Step(whole.value - part, whole.unit, whole.measure, f"{text} − {rate.text}", _SUM)


def _bits_to_relate(count: Calculation, amount: Calculation) -> float:
    """Return the cost of taking the amount to be for each, or for all, of what is counted."""
    if not count.measure or count.measure in amount.topics:
        return 0.0
    return UNRELATED_BITS if count.unit else UNRELATED_BITS / 2  # nouns have many synonyms


def _is_amount(number: Calculation) -> bool:
    return number.unit != PERCENT and number.unit not in STEP_UNITS


def _can_count(number: Calculation) -> bool:
    if number.unit and (number.unit.is_money or number.measure == _TEMPERATURE):
        return False
    return _is_amount(number) and number.value != 1


def _bracketed(calculation: Calculation, loosest: int) -> str:
    """Return its text, in brackets if its last operation binds as loosely as that or more."""
    return f"({calculation.text})" if calculation.outermost >= loosest else calculation.text
