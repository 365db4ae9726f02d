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

_DECIMALS = 3
"""The decimals of a result, and the fewest of the numbers that lead to it."""

_MOST_DECIMALS = 9
"""The most decimals that are tried for the numbers that lead to a result."""

_TIGHTEST = 9
"""A binding above every operator's, for what never needs brackets."""

_LIKE_A_SUM = 1
"""The binding of a negative number, which needs brackets wherever a sum does."""


class WorkingLine(NamedTuple):
    """One number of a working, with how it came about."""

    label: str
    number: str
    arithmetic: str
    """Empty for a number that is counted or looked up."""
    items: list[Item]


@dataclass(frozen=True)
class Working:
    """A measure's value on one pair, with every step that leads to it."""

    lines: list[WorkingLine]
    """The numbers that `arithmetic` uses, each after those that it is made from."""
    arithmetic: str
    result: str
    notes: dict[str, list[str]]
    """Remarks, each with the words that it is about."""
    fallbacks: list[str]


def work_through(measure: Measure, pair: AlignedPair) -> Working:
    """Return the measure's working on the pair."""
    term = measure.function(pair)
    result = _written(measure.value_of(term), _DECIMALS)
    # Each line computes with the rounded numbers above it, so these need enough decimals.
    for decimals in range(_DECIMALS, _MOST_DECIMALS + 1):
        sheet = _Sheet(decimals)
        last_line = sheet.write(term)
        if _written(measure.value_of(Term(last_line.value)), _DECIMALS) == result:
            break

    lines = [
        WorkingLine(label, number, arithmetic, list(listing()))
        for (label, number, arithmetic), listing in sheet.lines.items()
    ]
    notes = {}
    for label, noted in sheet.notes.items():
        if texts := list(noted.texts()):
            notes[label] = texts
    return Working(lines, last_line.text, result, notes, _fallbacks(sheet, term, result, pair))


def _fallbacks(sheet: "_Sheet", term: Term, result: str, pair: AlignedPair) -> list[str]:
    """Return a sentence for each place where something stands in for the formula."""
    reasons = list(sheet.reasons)
    if math.isnan(term.value):
        cause = reasons.pop() if reasons else "There is nothing to divide by"
        reasons.append(f"{cause}, so the measure is undefined and counts as {result}")
    for side, text in (("A", pair.a), ("B", pair.b)):
        if text.tokens[0].is_punctuation:
            reasons.append(f"{side} has only punctuation, so its marks stand in for words")
    return [f"{reason}." for reason in reasons]


def _written(value: float, decimals: int) -> str:
    if math.isnan(value):
        return ""
    return f"{value:z.{decimals}f}".rstrip("0").rstrip(".").replace("-", "−")


class _Expression(NamedTuple):
    """Arithmetic as it is written, and its value from the rounded numbers in it."""

    text: str
    value: float
    binding: int = _TIGHTEST


@dataclass
class _Sheet:
    """Collects the lines, notes and fallbacks of a term, with so many decimals."""

    decimals: int
    lines: dict[tuple[str, str, str], Listing] = field(default_factory=dict)
    """The items of each line, by its label, number and arithmetic."""
    notes: dict[str, Noted] = field(default_factory=dict)
    reasons: dict[str, None] = field(default_factory=dict)

    def write(self, term: Term) -> _Expression:
        """Record the lines that the term rests on, and return the term as an expression."""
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
        binding = _LIKE_A_SUM if rounded < 0 else _TIGHTEST
        return _Expression(_written(rounded, self.decimals), rounded, binding)

    def _operation(self, term: Operation) -> _Expression:
        operator = term.operator
        operands = [self.write(operand) for operand in term.operands]
        texts = []
        for place, operand in enumerate(operands):
            if place == 0:
                needs_brackets = operand.binding < operator.binding
            else:  # a − b − c needs no brackets, but a − (b − c) does
                needs_brackets = operand.binding <= operator.binding
            texts.append(f"({operand.text})" if needs_brackets else operand.text)
        value = operator.apply(*(operand.value for operand in operands))
        return _Expression(operator.pattern.format(*texts), value, operator.binding or _TIGHTEST)
