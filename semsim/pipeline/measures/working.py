"""A measure's formula, worked through on one pair so that a calculator gives the same."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.registry import Measure
from semsim.pipeline.measures.terms import (
    Fact,
    Fallback,
    Item,
    Listing,
    Noted,
    Operation,
    Shortcut,
    Step,
    Term,
)

_DECIMALS, _MOST_DECIMALS = 3, 9
_TIGHTEST = 9


class WorkingLine(NamedTuple):
    label: str
    number: str
    arithmetic: str
    """Empty for a number that is counted or looked up."""
    items: list[Item]


@dataclass(frozen=True)
class Working:
    lines: list[WorkingLine]
    """The numbers that `arithmetic` uses, each after those that it is made from."""
    arithmetic: str
    result: str
    notes: dict[str, list[str]]
    """Remarks, each with the words that it is about."""
    fallbacks: list[str]


def work_through(measure: Measure, pair: AlignedPair) -> Working:
    term = measure.function(pair)
    result = _written(measure.value_of(term), _DECIMALS)
    # Each line computes with the rounded numbers above it, so these need enough decimals.
    for decimals in range(_DECIMALS, _MOST_DECIMALS + 1):
        sheet = _Sheet(decimals)
        last = sheet.write(term)
        if _written(measure.value_of(Term(last.value)), _DECIMALS) == result:
            break
    fallbacks = list(sheet.reasons)
    if math.isnan(term.value):
        reason = fallbacks.pop() if fallbacks else "There is nothing to divide by"
        fallbacks.append(f"{reason}, so the measure is undefined and counts as {result}")
    for side, text in (("A", pair.a), ("B", pair.b)):
        if text.tokens[0].is_punctuation:
            fallbacks.append(f"{side} has only punctuation, so its marks stand in for words")
    lines = [WorkingLine(*head, list(items())) for head, items in sheet.lines.items()]
    notes = {label: list(noted.texts()) for label, noted in sheet.notes.items()}
    notes = {label: texts for label, texts in notes.items() if texts}
    return Working(lines, last.text, result, notes, [f"{reason}." for reason in fallbacks])


def _written(value: float, decimals: int) -> str:
    if math.isnan(value):
        return ""
    return f"{value:z.{decimals}f}".rstrip("0").rstrip(".").replace("-", "−")


class _Expression(NamedTuple):
    text: str
    value: float
    binding: int = _TIGHTEST


@dataclass
class _Sheet:
    decimals: int
    lines: dict[tuple[str, str, str], Listing] = field(default_factory=dict)
    notes: dict[str, Noted] = field(default_factory=dict)
    reasons: dict[str, None] = field(default_factory=dict)

    def write(self, term: Term) -> _Expression:
        match term:
            case Operation():
                return self._operation(term)
            case Shortcut():
                return self.write(term.long_way())
            case Noted():
                inner = self.write(term.term)
                self.notes[term.label] = term
                return inner
            case Step():
                inner = self.write(term.term)
                number = self._number(inner.value)
                self.lines[term.label, number.text, inner.text] = tuple
                return number
            case Fact():
                self.lines[term.label, self._number(term.value).text, ""] = term.items
            case Fallback():
                self.reasons[term.reason] = None
        return self._number(term.value)

    def _number(self, value: float) -> _Expression:
        rounded = round(float(value), self.decimals)
        return _Expression(
            _written(rounded, self.decimals), rounded, 1 if rounded < 0 else _TIGHTEST
        )

    def _operation(self, term: Operation) -> _Expression:
        operator, operands = term.operator, [self.write(operand) for operand in term.operands]
        texts = []
        for place, operand in enumerate(operands):
            # a − b − c needs no brackets, but a − (b − c) does.
            is_loose = operand.binding < operator.binding + (place > 0)
            texts.append(f"({operand.text})" if operator.binding and is_loose else operand.text)
        value = operator.apply(*(operand.value for operand in operands))
        return _Expression(operator.pattern.format(*texts), value, operator.binding or _TIGHTEST)
