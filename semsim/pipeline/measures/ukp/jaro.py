"""Jaro's and Winkler's similarities step by step, for the numbers that RapidFuzz hides."""

from collections import defaultdict, deque

from rapidfuzz.distance import Prefix

from semsim.pipeline.measures.terms import Fact, Fallback, Item, Term

_LONGEST_PREFIX = 4
"""The most characters of a common prefix that earn Winkler's bonus, as in RapidFuzz."""

_LEAST_FOR_BONUS = 0.7
"""The Jaro similarity above which there is a bonus, as in RapidFuzz."""

_PREFIX_WEIGHT = 0.1
"""The bonus for each character of the prefix; RapidFuzz's default."""


def _matches(a: str, b: str) -> tuple[str, str]:
    """Return the characters with an equal nearby in the other string, in A's order and in B's."""
    reach = max(max(len(a), len(b)) // 2 - 1, 0)
    free: dict[str, deque[int]] = defaultdict(deque)
    for place, character in enumerate(b):
        free[character].append(place)
    in_a = ""
    taken = []
    for place, character in enumerate(a):
        places = free[character]
        while places and places[0] < place - reach:
            places.popleft()
        if places and places[0] <= place + reach:
            in_a += character
            taken.append(places.popleft())
    return in_a, "".join(b[place] for place in sorted(taken))


def jaro_in_steps(a: str, b: str) -> Term:
    in_a, in_b = _matches(a, b)
    if not in_a:
        return Fallback(0, "No character matches, which counts as 0")
    m = Fact(len(in_a), "Matching characters m", lambda: [Item(f"“{in_a}”", len(in_a))])
    out_of_order = sum(from_a != from_b for from_a, from_b in zip(in_a, in_b, strict=True))
    t = Fact(out_of_order // 2, f"Transpositions t: half of the {out_of_order} out of order")
    of_a = Fact(len(a), "Characters in A")
    of_b = Fact(len(b), "Characters in B")
    return (m / of_a + m / of_b + (m - t) / m) / 3


def winkler_in_steps(a: str, b: str) -> Term:
    jaro = jaro_in_steps(a, b).named("Jaro similarity")
    if jaro.value <= _LEAST_FOR_BONUS:
        reason = f"There is no bonus up to a Jaro similarity of {_LEAST_FOR_BONUS}"
        return jaro + Fallback(0, reason)
    start = a[: min(Prefix.similarity(a, b), _LONGEST_PREFIX)]
    label = f"Common prefix, of at most {_LONGEST_PREFIX}"
    prefix = Fact(len(start), label, lambda: [Item(f"“{start}”", len(start))])
    return jaro + _PREFIX_WEIGHT * prefix * (1 - jaro)
