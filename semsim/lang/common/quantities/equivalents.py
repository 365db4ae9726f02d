"""Finds runs of words that state the same quantity in another form."""

import re
from collections.abc import Iterator, Sequence

from semsim.core.parts import Language
from semsim.core.quantity import CLOCK, CURRENCIES, DATE, WEEKDAY, Quantity
from semsim.core.text import Text, Word


def equal_quantities(
    a: Text, b: Text, language_a: Language, language_b: Language
) -> Iterator[tuple[range, range]]:
    """Yield the positions in A and in B of each quantity that both state, in different words."""
    quantities_a = _definite_quantities(a, language_a)
    written_in_a = [_written(quantity.words) for quantity in quantities_a]
    for in_b in _definite_quantities(b, language_b):
        if _written(in_b.words) in written_in_a:
            continue
        candidates = [in_a for in_a in quantities_a if in_a.equals(in_b)]
        # 50 miles is 50 mi before it is 80 km.
        candidates.sort(key=lambda in_a: in_a.value != in_b.value)
        for in_a in candidates:
            if in_a.is_in_code:
                run_a, run_b = in_a.words, _spelt_code(in_a, in_b, b)
            elif in_b.is_in_code:
                run_a, run_b = _spelt_code(in_b, in_a, a), in_b.words
            else:
                is_all_of_b = set(b.tokens) <= set(in_b.words)
                run_a, run_b = _what_both_say(in_a, in_b, language_a, language_b, is_all_of_b)
            if not (run_a and run_b):
                continue
            if in_b.value != 0 and candidates[0].value == -in_b.value:  # (5) is -5
                run_a, run_b = _with_brackets(a, run_a), _with_brackets(b, run_b)
            if _written(run_a) != _written(run_b):
                yield _positions(run_a), _positions(run_b)
            break


def _definite_quantities(text: Text, language: Language) -> list[Quantity]:
    return [quantity for quantity in language.quantities(text) if not quantity.is_loose]


def _with_brackets(text: Text, words: list[Word]) -> list[Word]:
    around = text.words[max(words[0].position - 1, 0) : words[-1].position + 2]
    return list(around) if around[0].form + around[-1].form == "()" else words


def _written(words: Sequence[Word]) -> list[str]:
    return [word.lower for word in words]


def _positions(words: list[Word]) -> range:
    return range(words[0].position, words[-1].position + 1)


def _what_both_say(
    a: Quantity, b: Quantity, language_a: Language, language_b: Language, is_all_of_b: bool
) -> tuple[list[Word], list[Word]]:
    """Return the words of two equal quantities, without a unit that only one of them has.

    But 10:30 is a time without saying so, and a sum that is all of a text needs no currency.
    There are no words for weekdays, or for dates of which only one has a year.
    """
    units = (a.unit, b.unit)
    if WEEKDAY in units or (DATE in units and set(a.dates).isdisjoint(b.dates)):
        return [], []
    only_one_has_unit = (a.unit is None) != (b.unit is None)
    is_implied = CLOCK in units or (is_all_of_b and (a.dimension or b.dimension) in CURRENCIES)
    if only_one_has_unit and not is_implied and a.value == b.value:
        return _without_unit(a, language_a), _without_unit(b, language_b)
    return a.words, b.words


def _without_unit(quantity: Quantity, language: Language) -> list[Word]:
    return [word for word in quantity.words if not language.unit(word)]


def _spelt_code(in_code: Quantity, spelt: Quantity, text: Text) -> list[Word]:
    """Return the text's words that spell out a code, as `A B one two` does AB12, or none."""
    code = re.fullmatch(r"([a-z]+)\d+", in_code.words[0].lower)
    if not code:
        return []
    letters = code[1]
    number_start = spelt.words[0].position
    for first in range(max(number_start - len(letters), 0), number_start):
        words_before = text.words[first:number_start]
        if "".join(_written(words_before)) == letters:
            return [*words_before, *spelt.words]
    return []
