"""Finds suspects that both texts have, and that have traded places."""

from itertools import combinations

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.pipeline.differences.roles import Twin, swap_of, swapped_roles
from semsim.pipeline.differences.sides import SUSPECT, Side, positions

_MOST_TWINS = 6
"""How many of the likeliest moved words are tried against each other."""


def swaps(a: Side, b: Side) -> list[Change]:
    """Take and return the suspected swaps that the parses show, or one that the evidence shows."""
    if not (a.suspects() or b.suspects()):
        return []
    moved = _moved(a, b)
    changes = _suspected_swaps_in_the_parses(a, b) or _likeliest_swap(a, moved)
    if not changes:
        return []
    # The first one gets the rest of its two phrases, and whatever else the swap carried along.
    carried = [(word, twin) for word, twin in moved if a.is_free(word) and b.is_free(twin)]
    in_a = a.at(changes[0].a) + [word for word, _ in carried]
    in_b = b.at(changes[0].b) + [twin for _, twin in carried]
    a.take(in_a)
    b.take(in_b)
    return [changes[0]._replace(a=positions(in_a), b=positions(in_b)), *changes[1:]]


def _suspected_swaps_in_the_parses(a: Side, b: Side) -> list[Change]:
    changes = []
    for swap in swapped_roles(a, b):
        in_a, in_b = a.at(swap.a), b.at(swap.b)
        is_proposed = not a.is_exact or a.likeliest_kind(in_a[0]) == "roles"
        is_suspected = max(a.probability(in_a), b.probability(in_b)) >= SUSPECT
        if a.are_free(in_a) and b.are_free(in_b) and is_proposed and is_suspected:
            changes.append(swap)
            a.take(in_a)
            b.take(in_b)
    return changes


def _likeliest_swap(a: Side, moved: list[Twin]) -> list[Change]:
    """Return the first swap among the moved words, or an empty list."""
    for first, second in combinations(moved[:_MOST_TWINS], 2):
        if _have_traded(a, first, second):
            return [swap_of(first, second)]
    return []


def _moved(a: Side, b: Side) -> list[Twin]:
    """Return the words that the evidence suspects of having another role, the likeliest first."""
    suspects_a = [word for word in a.suspects() if a.likeliest_kind(word) == "roles"]
    suspects_b = [word for word in b.suspects() if b.likeliest_kind(word) == "roles"]
    twins = []
    for word in filter(a.is_free, a.words):
        other = a.counterpart(word)
        if other and b.is_free(other) and (word in suspects_a or other in suspects_b):
            twins.append(Twin(word, other))
    return sorted(twins, key=lambda twin: -a.probability([twin.a]) - b.probability([twin.b]))


def _have_traded(a: Side, first: Twin, second: Twin) -> bool:
    """Return whether two words have their order or their grammatical roles the other way round."""
    if first.a.lemma == second.a.lemma or first.b == second.b:
        return False
    if not all(a.is_content(word) or word.pos == "PRON" for word in (first.a, second.a)):
        return False
    classes = {first.a.pos, second.a.pos}
    are_alike = len(classes) == 1 or classes <= {"NOUN", "PROPN", "PRON"}
    is_one_phrase = first.a.head == second.a.position or second.a.head == first.a.position
    is_crossed = (first.a.position < second.a.position) != (first.b.position < second.b.position)
    have_other_roles = all(twin.a.relation != twin.b.relation for twin in (first, second))
    return are_alike and not is_one_phrase and (is_crossed or have_other_roles)


def with_exchanges_as_swaps(changes: list[Change], a: Side, b: Side) -> list[Change]:
    """Return the changes with one swap where X became Y, and elsewhere Y became X."""

    def lemmas(words: list[Word]) -> list[str]:
        return [a.cues.persons.get(word.lower, word.lemma) for word in words]

    exchanges = [change for change in changes if change.a and change.b and not change.focus]
    for first, second in combinations(exchanges, 2):
        old, new = lemmas(a.at(first.a)), lemmas(b.at(first.b))
        is_undone = lemmas(a.at(second.a)) == new and lemmas(b.at(second.b)) == old
        if is_undone and old != new and first.kind not in ("tense", "number"):
            in_a = tuple(sorted(first.a + second.a))
            in_b = tuple(sorted(first.b + second.b))
            focus = (first.a[-1], second.a[-1]), (first.b[-1], second.b[-1])
            rest = [change for change in changes if change not in (first, second)]
            return [Change("roles", in_a, in_b, focus=focus), *rest]
    return changes
