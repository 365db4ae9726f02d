"""Numbers that remember how they came about.

A measure computes with terms as it would with floats, and `working.py` writes the result out. Lists
of words are functions, which only a reader of the working pays for.
"""

import math
import operator
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Item(NamedTuple):
    """One of the things counted or, with an amount, added up."""

    text: str
    amount: float | None = None


Listing = Callable[[], Iterable[Item]]


class Operator(NamedTuple):
    """An operation on one or two terms, and the pattern in which it is written out."""

    pattern: str
    apply: Callable[..., Any]
    binding: int = 0
    """How tightly it holds its operands; 0 where the pattern has brackets of its own."""

    def __call__(self, a: "Term", b: "Term | float | None" = None) -> "Term":
        if b is None:
            return Operation(self.apply(a.value), self, (a,))
        if not isinstance(b, Term):
            b = Term(b)
        return Operation(self.apply(a.value, b.value), self, (a, b))


def _divide(a: float, b: float) -> float:
    return a / b if b else math.nan


_PLUS = Operator("{} + {}", operator.add, binding=1)
_MINUS = Operator("{} − {}", operator.sub, binding=1)
_TIMES = Operator("{} × {}", operator.mul, binding=2)
_OVER = Operator("{} / {}", _divide, binding=2)
_POWER = Operator("{}^{}", operator.pow, binding=3)

minimum = Operator("min({}, {})", min)
maximum = Operator("max({}, {})", max)
absolute = Operator("|{}|", abs)
root = Operator("√({})", math.sqrt)
logarithm = Operator("ln({})", np.log)


@dataclass(slots=True)
class Term:
    """A number. By itself it is a constant; its subclasses say how it came about."""

    value: float
    """NaN where it is undefined, as after a division by 0."""

    def __add__(self, other: "Term | float") -> "Term":
        return _PLUS(self, other)

    def __radd__(self, other: float) -> "Term":
        return _PLUS(Term(other), self)

    def __sub__(self, other: "Term | float") -> "Term":
        return _MINUS(self, other)

    def __rsub__(self, other: float) -> "Term":
        return _MINUS(Term(other), self)

    def __mul__(self, other: "Term | float") -> "Term":
        return _TIMES(self, other)

    def __rmul__(self, other: float) -> "Term":
        return _TIMES(Term(other), self)

    def __truediv__(self, other: "Term | float") -> "Term":
        return _OVER(self, other)

    def __pow__(self, other: float) -> "Term":
        return _POWER(self, other)

    def named(self, label: str) -> "Term":
        """Return the term as a step that has its own line in the working."""
        return Step(self.value, label, self)

    def noting(self, label: str, texts: Callable[[], Iterable[str]]) -> "Term":
        """Return the term with a remark on some words, which is made only if there are any."""
        return Noted(self.value, self, label, texts)


@dataclass(slots=True)
class Operation(Term):
    """The result of an operator on other terms."""

    operator: Operator
    operands: tuple[Term, ...]


@dataclass(slots=True)
class Fact(Term):
    """A number taken from the texts or the model: how many items there are, or their sum."""

    label: str
    items: Listing = tuple


@dataclass(slots=True)
class Step(Term):
    """An intermediate result with a name."""

    label: str
    term: Term


@dataclass(slots=True)
class Noted(Term):
    """A term with a remark on some words."""

    term: Term
    label: str
    texts: Callable[[], Iterable[str]]


@dataclass(slots=True)
class Shortcut(Term):
    """A value from a fast routine, and the long way to the same value."""

    long_way: Callable[[], Term]


@dataclass(slots=True)
class Fallback(Term):
    """A value that stands in where the formula does not apply."""

    reason: str


def undefined(reason: str) -> Term:
    """Return a term without a value, for which the measure's `undefined` value stands in."""
    return Fallback(math.nan, reason)


def count(label: str, things: Collection[Any], name: Callable[[Any], str] = str) -> Term:
    """Return the number of the things, which the working lists by their names."""
    return Fact(len(things), label, lambda: (Item(name(thing)) for thing in things))
