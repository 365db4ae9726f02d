"""Runs of words that state the same quantity in another form."""

import re
from collections.abc import Iterator, Sequence

from semsim.core.parts import Language
from semsim.core.quantity import CLOCK, CURRENCIES, DATE, WEEKDAY, Quantity
from semsim.core.text import Text, Word

Runs = tuple[list[Word], list[Word]]


def equal_quantities(
    a: Text, b: Text, of_a: Language, of_b: Language
) -> Iterator[tuple[range, range]]:
    left, right = (
        [q for q in language.quantities(text) if not q.is_loose]
        for text, language in ((a, of_a), (b, of_b))
    )
    in_a = [_written(own.words) for own in left]
    for other in right:
        same = [own for own in left if own.equals(other)]
        same.sort(key=lambda own: own.value != other.value)  # 50 miles is 50 mi before it is 80 km
        shared = (
            _same_code(own, a, other, b)
            if own.is_in_code or other.is_in_code
            else _what_both_say(own, other, set(b.tokens) <= set(other.words), (of_a, of_b))
            for own in same
            if _written(other.words) not in in_a
        )
        runs = next(filter(all, shared), None)
        if runs and same[0].value == -other.value != 0:  # (5) is -5
            runs = _with_brackets(a, runs[0]), _with_brackets(b, runs[1])
        if runs and _written(runs[0]) != _written(runs[1]):
            yield _span(runs[0]), _span(runs[1])


def _with_brackets(text: Text, words: list[Word]) -> list[Word]:
    around = text.words[max(words[0].position - 1, 0) : words[-1].position + 2]
    return list(around) if around[0].form + around[-1].form == "()" else words


def _written(words: Sequence[Word]) -> list[str]:
    return [word.lower for word in words]


def _span(words: list[Word]) -> range:
    return range(words[0].position, words[-1].position + 1)


def _what_both_say(
    own: Quantity, other: Quantity, is_alone: bool, languages: tuple[Language, Language]
) -> Runs:
    """Not a unit or a year that only one has.

    But 10:30 is a time without saying so, and a sum that is all of a text needs no currency.
    """
    units = own.unit, other.unit
    if WEEKDAY in units or (DATE in units and set(own.dates).isdisjoint(other.dates)):
        return [], []
    is_implied = CLOCK in units or (is_alone and (own.dimension or other.dimension) in CURRENCIES)
    if all(units) or not any(units) or is_implied or own.value != other.value:
        return own.words, other.words
    a, b = (
        [word for word in q.words if not language.unit(word)]
        for q, language in zip((own, other), languages, strict=True)
    )
    return a, b


def _same_code(own: Quantity, a: Text, other: Quantity, b: Text) -> Runs:
    """Such as AB12 and A B one two."""
    if not own.is_in_code:
        return _same_code(other, b, own, a)[::-1]
    code, start = re.fullmatch(r"([a-z]+)\d+", own.words[0].lower), other.words[0].position
    for first in range(max(start - len(code[1]), 0), start) if code else ():
        if code and "".join(_written(b.words[first:start])) == code[1]:
            return own.words, [*b.words[first:start], *other.words]
    return [], []
