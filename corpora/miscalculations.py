"""The written replies that calculate something, with the result made wrong by rule."""

import random
import re
from collections.abc import Callable, Iterator
from itertools import permutations

from corpora import written_sets
from corpora.natural_sets import Case

_NUMBER = re.compile(r"(?<![\w.:/\[-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w:/\]]|\.\d)")
_LIST_MARKER = re.compile(r"^\s*\d+\.", re.MULTILINE)
_PLAUSIBLE_FACTOR = 3
"""A wrong result is within this factor of the right one, so that its size does not betray it."""
_LEAST_ERROR = 0.03
"""As a share of the right result. A nearer one might pass for a rounding."""

Miscalculation = Callable[[Case, str, random.Random], str | None]
"""From a right reply and one of its results to a wrong result, if it finds one."""


def _value(number: str) -> float:
    return float(number.replace(",", ""))


def _given(case: Case) -> list[float]:
    """Return the distinct numbers of the source and the question, in order of size."""
    numbers = _NUMBER.findall(f"{case.references[0]} {case.question}")
    return sorted({_value(number) for number in numbers})


def _results(case: Case) -> list[re.Match[str]]:
    """Return the reply's numbers that neither the source nor the question has."""
    given = _given(case)
    ends_of_markers = {marker.end() for marker in _LIST_MARKER.finditer(case.text)}
    return [
        number
        for number in _NUMBER.finditer(case.text)
        if number.end() + 1 not in ends_of_markers and _value(number[0]) not in given
    ]


def right_sums(part: str) -> list[Case]:
    """Return the faithful replies that calculate something."""
    return [case for case in written_sets.replies(part) if case.is_right and _results(case)]


def slip(case: Case, result: str, rng: random.Random) -> str | None:
    """Return the result with one of its first two digits changed."""
    places = [place for place, digit in enumerate(result) if digit in "123456789"][:2]
    if not places:
        return None
    place = rng.choice(places)
    digit = rng.choice([digit for digit in "123456789" if digit != result[place]])
    return result[:place] + digit + result[place + 1 :]


def coincidence(case: Case, result: str, rng: random.Random) -> str | None:
    """Return the sum, difference or product of two given numbers, drawn at random."""
    right = _value(result)
    given = _given(case)
    decimals = len(result.partition(".")[2])
    values = {value for x, y in permutations(given, 2) for value in (x + y, x - y, x * y)}
    plausible = [
        value
        for value in sorted(values.difference(given))
        if right / _PLAUSIBLE_FACTOR < value < right * _PLAUSIBLE_FACTOR
        and abs(value - round(value, decimals)) < 1e-9
    ]
    return f"{rng.choice(plausible):,.{decimals}f}" if plausible else None


def wrong_sums(part: str, miscalculation: Miscalculation) -> Iterator[Case]:
    """Yield each reply that calculates, with one of its results made wrong in that way."""
    rng = random.Random(0)
    for case in right_sums(part):
        result = rng.choice(_results(case))
        right = _value(result[0])
        wrong = miscalculation(case, result[0], rng)
        if wrong and abs(_value(wrong) - right) > _LEAST_ERROR * right:
            text = case.text[: result.start()] + wrong + case.text[result.end() :]
            spans = [(result.start(), result.start() + len(wrong))]
            yield case._replace(text=text, is_right=False, spans=spans, doubted=spans)
