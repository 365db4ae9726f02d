"""Suspects that both texts have, and that have traded places."""

from itertools import combinations

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.pipeline.differences.roles import swapped_roles
from semsim.pipeline.differences.sides import SUSPECT, Side, positions

_MOST_TWINS = 6

Twin = tuple[Word, Word]
"""A word of A, and the same or its synonym in B."""


def swaps(a: Side, b: Side) -> list[Change]:
    """Where the parses show a swap that is suspected, or the evidence alone is sure of one."""
    if not (a.suspects() or b.suspects()):
        return []
    moved, changes = _moved(a, b), []
    for swap in swapped_roles(a, b):
        own, other = a.at(swap.a), b.at(swap.b)
        is_free = all(map(a.is_free, own)) and all(map(b.is_free, other))
        is_proposed = not a.is_exact or a.likeliest_kind(own[0]) == "roles"
        if is_free and is_proposed and max(a.probability(own), b.probability(other)) >= SUSPECT:
            changes.append(swap)
            a.explain(own)
            b.explain(other)
    if not changes:
        crossing = [two for two in combinations(moved[:_MOST_TWINS], 2) if _have_traded(a, *two)]
        changes = [_swap(*two) for two in crossing[:1]]
    if changes:  # the rest of the two phrases, and whatever else the swap carried along
        first = changes[0]
        rest = [(x, y) for x, y in moved if a.is_free(x) and b.is_free(y)]
        in_a = positions([*a.at(first.a), *(x for x, _ in rest)])
        in_b = positions([*b.at(first.b), *(y for _, y in rest)])
        changes[0] = first._replace(a=in_a, b=in_b)
        a.explain(a.at(in_a))
        b.explain(b.at(in_b))
    return changes


def _moved(a: Side, b: Side) -> list[Twin]:
    """The likeliest first."""
    of_a, of_b = (
        [w for w in side.suspects() if side.likeliest_kind(w) == "roles"] for side in (a, b)
    )
    twins = []
    for word in filter(a.is_free, a.words):
        other = a.counterpart(word)
        if other and b.is_free(other) and (word in of_a or other in of_b):
            twins.append((word, other))
    return sorted(twins, key=lambda twin: -a.probability(twin[:1]) - b.probability(twin[1:]))


def _have_traded(a: Side, one: Twin, two: Twin) -> bool:
    """Their order or their grammatical roles are the other way round."""
    (x, x_in_b), (y, y_in_b) = one, two
    can_take_part = all(a.is_content(word) or word.pos == "PRON" for word in (x, y))
    if x.lemma == y.lemma or x_in_b == y_in_b or not can_take_part:
        return False
    is_one_phrase = x.head == y.position or y.head == x.position
    is_crossed = (x.position < y.position) != (x_in_b.position < y_in_b.position)
    have_other_roles = x.relation != x_in_b.relation and y.relation != y_in_b.relation
    are_alike = (x.pos == y.pos) or {x.pos, y.pos} <= {"NOUN", "PROPN", "PRON"}
    return are_alike and not is_one_phrase and (is_crossed or have_other_roles)


def _swap(one: Twin, two: Twin) -> Change:
    (x, x_in_b), (y, y_in_b) = one, two
    focus = (x.position, y.position), (y_in_b.position, x_in_b.position)
    return Change("roles", positions([x, y]), positions([x_in_b, y_in_b]), focus=focus)


def with_exchanges_as_swaps(changes: list[Change], a: Side, b: Side) -> list[Change]:
    """X became Y, and elsewhere Y became X: that is one swap."""

    def lemmas(change: Change) -> list[list[str]]:
        runs = a.at(change.a), b.at(change.b)
        return [[a.cues.persons.get(word.lower, word.lemma) for word in run] for run in runs]

    for one, two in combinations([c for c in changes if c.a and c.b and not c.focus], 2):
        if lemmas(one) == lemmas(two)[::-1] != lemmas(two) and one.kind not in ("tense", "number"):
            focus = (one.a[-1], two.a[-1]), (one.b[-1], two.b[-1])
            swap = Change(
                "roles", tuple(sorted(one.a + two.a)), tuple(sorted(one.b + two.b)), focus=focus
            )
            return [swap, *(change for change in changes if change not in (one, two))]
    return changes
