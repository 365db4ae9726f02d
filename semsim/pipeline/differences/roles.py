"""Two things that have changed places in what is said of them. A passive is no such change."""

from collections.abc import Iterator
from itertools import combinations

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.pipeline.differences.sides import Side

_LONGEST_PATH, _MOST_PATHS, _MOST_PARTICIPANTS, _LONGEST_PHRASE = 4, 200, 20, 5

Step = tuple[str, int]
"""A role, marked ↑ or ↓, and the word that it leads to."""


def _identity(side: Side, word: Word) -> str:
    if word.tag in side.cues.pronoun_tags:
        return side.cues.persons.get(word.lower, word.lemma)
    return side.dictionary.stem(word.lemma)  # a misparsed word keeps its ending


def _steps(side: Side) -> dict[int, list[Step]]:
    text = side.text
    steps: dict[int, list[Step]] = {word.position: [] for word in text.words}
    passives = {head for head, _, label in text.dependencies if label == "auxpass"}
    has_object = {head for head, _, label in text.dependencies if label == "dobj"}
    for head, dependent, label in text.dependencies:
        role = side.cues.roles.get(label, label)
        if label == "nsubjpass" and head in has_object:  # she was given a book
            role = "goal"
        elif role == "means" and head in passives:
            role = "agent"
        is_mutual = label.startswith("conj") or label == "appos"
        steps[head].append(("and" if is_mutual else f"↓{role}", dependent))
        steps[dependent].append(("and" if is_mutual else f"↑{role}", head))
    return steps


def _paths(steps: dict[int, list[Step]], start: int, end: int) -> list[list[Step]]:
    """The shortest ways from one word to another."""
    paths: list[list[Step]] = [[("", start)]]
    for _ in range(_LONGEST_PATH):
        paths = [
            [*path, step]
            for path in paths[:_MOST_PATHS]
            for step in steps[path[-1][1]]
            if all(step[1] != seen for _, seen in path)
        ]
        if arrived := [path[1:] for path in paths if path[-1][1] == end]:
            return arrived
    return []


def swapped_roles(a: Side, b: Side) -> list[Change]:
    steps_a, steps_b = _steps(a), _steps(b)
    moved = [
        (x, y) for x, y in _participants(a, b) if _place(a, steps_a, x) != _place(b, steps_b, y)
    ]
    swaps = [
        (x, y, x_in_b, y_in_b)
        for (x, x_in_b), (y, y_in_b) in combinations(moved[:_MOST_PARTICIPANTS], 2)
        if _is_swap(
            a,
            _paths(steps_a, x.position, y.position),
            _paths(steps_b, x_in_b.position, y_in_b.position),
            _paths(steps_b, y_in_b.position, x_in_b.position),
        )
    ]
    changes = []
    used: set[Word] = set()
    for x, y, x_in_b, y_in_b in swaps or _exchanged_in_place(a, b, steps_a):
        if not {x, y} & used:
            used |= {x, y}
            focus = ((x.position, y.position), (y_in_b.position, x_in_b.position))
            changes.append(a.change("roles", (x, y), (x_in_b, y_in_b))._replace(focus=focus))
    return changes


def _can_take_part(side: Side, word: Word) -> bool:
    is_thing = side.is_content(word) and word.pos in ("NOUN", "PROPN", "ADJ", "NUM")
    return is_thing or word.tag in side.cues.pronoun_tags


def _participants(a: Side, b: Side) -> Iterator[tuple[Word, Word]]:
    """Links follow position as well as meaning, so the same word comes before a linked one."""
    for word in a.words:
        if _can_take_part(a, word) and (a.is_free(word) or a.is_kept(word)):
            same = [other for other in b.words if _identity(b, other) == _identity(a, word)]
            other = same[0] if len(same) == 1 else a.counterpart(word)
            if other and (same or not b.is_kept(other)):
                yield word, other


def _place(side: Side, steps: dict[int, list[Step]], word: Word) -> set[tuple[str, str]]:
    return {(role, side.words[to].lemma) for role, to in steps[word.position] if role[0] == "↑"}


def _is_swap(
    a: Side, in_a: list[list[Step]], forwards: list[list[Step]], backwards: list[list[Step]]
) -> bool:
    def alike(own: list[Step], other: list[Step]) -> bool:
        if [role for role, _ in own] != [role for role, _ in other]:
            return False
        between = [
            (a.words[i], a.other.words[j]) for (_, i), (_, j) in zip(own, other, strict=True)
        ]
        return all(
            (a.dictionary.are_related(x, y) or (x.pos == "VERB" and y in a.partners(x)))
            and not (a.dictionary.are_opposites(x, y) or a.dictionary.may_be_opposites(x, y))
            for x, y in between[:-1]
        )

    return any(
        not _is_mutual(a, path)
        and any(alike(path, other) for other in backwards)
        and not any(alike(path, other) for other in forwards)
        for path in in_a
    )


def _is_mutual(side: Side, path: list[Step]) -> bool:
    roles = {role.lstrip("↑↓") for role, _ in path}
    between = {side.words[position].lemma for _, position in path[:-1]}
    named = {part for role in roles for part in role.split("_")[1:]} | between
    is_identity = between == side.cues.copulas and roles == {"agent", "attr"}
    is_company = roles == {"agent", "company"} and between <= side.cues.joint_activities
    return (
        roles - {"compound"} == {"and"}
        or bool(named & side.cues.mutual_words)
        or is_identity
        or is_company
    )


def _exchanged_in_place(
    a: Side, b: Side, steps: dict[int, list[Step]]
) -> list[tuple[Word, Word, Word, Word]]:
    """Two phrases that trade places in otherwise equal wording: this needs no correct parse."""
    left, right = (
        [word for word in side.text.tokens if word.lower not in side.cues.articles]
        for side in (a, b)
    )
    x, y = ([_identity(a, word) for word in words] for words in (left, right))
    if x == y or sorted(x) != sorted(y):
        return []
    changed = [k for k in range(len(x)) if x[k] != y[k]]
    start, end = changed[0], changed[-1] + 1
    for size in range(2, 2 * _LONGEST_PHRASE + 1):
        for first in range(max(1, size - _LONGEST_PHRASE), min(size, _LONGEST_PHRASE + 1)):
            one, two = range(start, start + first), range(end - (size - first), end)
            middle = left[one.stop : two.start]
            order = [*two, *range(one.stop, two.start), *one]
            if not middle or [x[k] for k in order] != y[start:end]:
                continue
            heads = [[k for k in span if _can_take_part(a, left[k])][-1:] for span in (one, two)]
            has_preposition = any(
                left[span[0]].pos in ("ADP", "SCONJ", "AUX") for span in (one, two)
            )
            if not all(heads) or has_preposition or _joins(a, middle):
                return []
            (i,), (j,) = heads
            paths = _paths(steps, left[i].position, left[j].position)
            same_kind = (left[i].pos == "ADJ") == (left[j].pos == "ADJ")
            if not same_kind or any(_is_mutual(a, path) for path in paths):
                return []
            verbs = [[k for k in span if left[k].pos == "VERB"] for span in (one, two)]
            if all(verbs):  # whole clauses have moved, each with its own participants
                i, j = (found[0] for found in verbs)
            return [
                (left[i], left[j], right[start + order.index(i)], right[start + order.index(j)])
            ]
    return []


def _joins(side: Side, words: list[Word]) -> bool:
    lemmas = {word.lemma for word in words}
    return (
        lemmas <= side.cues.copulas
        or bool(lemmas & side.cues.mutual_words)
        or any(w.pos == "CCONJ" for w in words)
    )
