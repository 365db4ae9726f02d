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

# The outermost operation of a calculation, from the one that binds most tightly.
_NUMBER = 0
_PRODUCT = 1
_SUM = 2

# The dimensions that multiply and divide in ways of their own.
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
    """Yield each sensible operation on the two. The other order gives the remaining ones."""
    if not left.operands.isdisjoint(right.operands):
        return
    bits = left.bits + right.bits + OPERATION_BITS
    operands = left.operands | right.operands
    topics = left.topics | right.topics
    for operation in (_sums, _products, _quotients, _percentages):
        for step in operation(left, right):
            if step.value > 0:
                yield Calculation(
                    step.value,
                    step.unit,
                    step.text,
                    bits + step.extra_bits,
                    operands,
                    step.measure,
                    topics,
                    step.outermost,
                )


def partner_values(result: float, known: float) -> list[float]:
    """Return the values that some operation would have to join with `known` to give `result`."""
    known_rate = known / 100
    result_rate = result / 100
    values = [
        result - known,  # known + x
        known - result,  # known − x
        result + known,  # x − known
        result / known,  # known × x
        known / result,  # known ÷ x
        result * known,  # x ÷ known
        result / known_rate,  # known% of x
        known * result_rate,  # x as a percentage of known
        known / result_rate,  # known as a percentage of x
        result / (1 + known_rate),  # x + known%
        known * (1 + result_rate),  # the rise from known to x
        known * (1 - result_rate),  # the fall from known to x
        known / (1 + result_rate),  # the rise from x to known
    ]
    if known_rate < 1:
        values.append(result / (1 - known_rate))  # x − known%
    if result_rate < 1:
        values.append(known / (1 - result_rate))  # the fall from x to known
    return values


class _Step(NamedTuple):
    """The result of one operation, with the fields of `Calculation` that depend on which."""

    value: float
    unit: Unit | None
    measure: str
    text: str
    outermost: int
    extra_bits: float = 0.0


def _sums(left: Calculation, right: Calculation) -> Iterator[_Step]:
    """Yield the sum and the difference, or the time between two points in time."""
    total = f"{left.text} + {right.text}"
    difference = f"{left.text} − {_bracketed(right, _SUM)}"
    step_unit = STEP_UNITS.get(left.unit) if left.unit else None
    if step_unit and right.unit == left.unit:
        elapsed = left.value - right.value
        if left.unit == CLOCK:  # it may run past midnight
            elapsed %= DAY.converted(1, HOUR)
        yield _Step(elapsed, step_unit, step_unit.dimension, difference, _SUM)
        return
    if step_unit and any(unit in STEP_UNITS for _, unit in right.operands):
        return  # opening hours would give every time of day
    if right.unit == (step_unit or left.unit):
        unit = left.unit
        extra_bits = 0.0
    elif not (left.measure and right.measure) and _is_amount(left) and _is_amount(right):
        unit = left.unit or right.unit
        extra_bits = UNSTATED_UNIT_BITS
    else:
        return
    measure = left.measure or right.measure
    if not unit and left.measure and right.measure not in ("", left.measure):
        measure = ""  # sheep and goats make animals
        extra_bits = UNSTATED_UNIT_BITS
    yield _Step(left.value + right.value, unit, measure, total, _SUM, extra_bits)
    yield _Step(left.value - right.value, unit, measure, difference, _SUM, extra_bits)


def _products(count: Calculation, amount: Calculation) -> Iterator[_Step]:
    """Yield the product. The count says how often the amount is taken, as in 3 kg × €12."""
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
    """Yield the quotient and, for two of one unit, the percentage and the change in per cent."""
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
    """Yield the rate's part of the whole, and the whole with that added and taken away."""
    if _is_amount(whole) and rate.unit == PERCENT and rate.is_given:
        part = whole.value * rate.value / 100
        text = _bracketed(whole, _SUM)
        yield _Step(part, whole.unit, whole.measure, f"{rate.text} of {text}", _PRODUCT)
        yield _Step(whole.value + part, whole.unit, whole.measure, f"{text} + {rate.text}", _SUM)
        yield _Step(whole.value - part, whole.unit, whole.measure, f"{text} − {rate.text}", _SUM)


def _bits_to_relate(count: Calculation, amount: Calculation) -> float:
    """Return the cost of taking the amount to be for each, or for all, of what is counted."""
    if not count.measure or count.measure in amount.topics:
        return 0.0
    return UNRELATED_BITS if count.unit else UNRELATED_BITS / 2  # nouns have many synonyms


def _is_amount(number: Calculation) -> bool:
    """Return whether it is neither a percentage nor a point in time."""
    return number.unit != PERCENT and number.unit not in STEP_UNITS


def _can_count(number: Calculation) -> bool:
    """Return whether it can say how often another amount is taken."""
    if number.unit and (number.unit.is_money or number.measure == _TEMPERATURE):
        return False
    return _is_amount(number) and number.value != 1


def _bracketed(calculation: Calculation, loosest: int) -> str:
    """Return its text, in brackets if its last operation binds as loosely as that or more."""
    return f"({calculation.text})" if calculation.outermost >= loosest else calculation.text
