"""Finds two things that have changed places in the parses. A passive is no such change."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from semsim.core.difference import Change
from semsim.core.text import Word
from semsim.pipeline.differences.sides import Side, positions

_LONGEST_PATH = 4
"""The most dependencies between two words that may have swapped."""
_MOST_PATHS = 200
"""The most paths that are followed at once. The limit saves time."""
_MOST_PARTICIPANTS = 20
"""The most moved words that are tried against each other. The limit saves time."""
_LONGEST_PHRASE = 5
"""The most words of a phrase that trades places with another in otherwise equal wording."""
_MUTUAL = "and"
"""The role of a conjunct or an apposition, which is the same in both directions."""


class Twin(NamedTuple):
    """A word of A, and the same word or its synonym in B."""

    a: Word
    b: Word


class _Arc(NamedTuple):
    """One step from a word along a dependency."""

    role: str
    """Marked ↑ if it leads to the head, and ↓ if it leads to the dependent."""
    to: int
    """The position of the word that it leads to."""


_Graph = dict[int, list[_Arc]]
"""The arcs that leave each word."""
_Path = list[_Arc]


def swapped_roles(a: Side, b: Side) -> list[Change]:
    """Return the swaps that the parses or the order of the words show. No word is in two."""
    graph_a, graph_b = _graph(a), _graph(b)
    moved = [
        twin
        for twin in _participants(a, b)
        if _place(a, graph_a, twin.a) != _place(b, graph_b, twin.b)
    ]
    swaps = [
        (first, second)
        for first, second in combinations(moved[:_MOST_PARTICIPANTS], 2)
        if _is_swap(
            a,
            paths=_paths(graph_a, first.a, second.a),
            forwards=_paths(graph_b, first.b, second.b),
            backwards=_paths(graph_b, second.b, first.b),
        )
    ]
    changes = []
    used: set[Word] = set()
    for first, second in swaps or _exchanged_in_place(a, b, graph_a):
        if used.isdisjoint((first.a, second.a)):
            used.update((first.a, second.a))
            changes.append(swap_of(first, second))
    return changes


def swap_of(first: Twin, second: Twin) -> Change:
    """Return the change in which the two words have swapped roles."""
    in_a = positions([first.a, second.a])
    in_b = positions([first.b, second.b])
    focus = (first.a.position, second.a.position), (second.b.position, first.b.position)
    return Change("roles", in_a, in_b, focus=focus)


def _graph(side: Side) -> _Graph:
    """Return the dependencies as semantic roles, which are the same in active and passive."""
    dependencies = side.text.dependencies
    passives = {head for head, _, label in dependencies if label == "auxpass"}
    with_object = {head for head, _, label in dependencies if label == "dobj"}
    graph: _Graph = {word.position: [] for word in side.words}
    for head, dependent, label in dependencies:
        role = side.cues.roles.get(label, label)
        if label == "nsubjpass" and head in with_object:  # she was given a book
            role = "goal"
        elif role == "means" and head in passives:
            role = "agent"
        is_mutual = label.startswith("conj") or label == "appos"
        graph[head].append(_Arc(_MUTUAL if is_mutual else f"↓{role}", dependent))
        graph[dependent].append(_Arc(_MUTUAL if is_mutual else f"↑{role}", head))
    return graph


def _paths(graph: _Graph, start: Word, end: Word) -> list[_Path]:
    """Return the shortest paths from one word to another."""
    paths = [[_Arc("", start.position)]]
    for _ in range(_LONGEST_PATH):
        paths = [
            [*path, arc]
            for path in paths[:_MOST_PATHS]
            for arc in graph[path[-1].to]
            if all(arc.to != earlier.to for earlier in path)
        ]
        arrived = [path[1:] for path in paths if path[-1].to == end.position]
        if arrived:
            return arrived
    return []


def _identity(side: Side, word: Word) -> str:
    """Return what a word has in common with its other forms, such as “he” with “him”."""
    if word.tag in side.cues.pronoun_tags:
        return side.cues.persons.get(word.lower, word.lemma)
    return side.dictionary.stem(word.lemma)  # a misparsed word keeps its ending


def _can_take_part(side: Side, word: Word) -> bool:
    is_thing = side.is_content(word) and word.pos in ("NOUN", "PROPN", "ADJ", "NUM")
    return is_thing or word.tag in side.cues.pronoun_tags


def _participants(a: Side, b: Side) -> Iterator[Twin]:
    """Yield each word of A that can have a role, with its twin in B.

    Links follow position as well as meaning, so the same word comes before a linked one.
    """
    for word in a.words:
        if _can_take_part(a, word) and (a.is_free(word) or a.is_kept(word)):
            identity = _identity(a, word)
            same = [other for other in b.words if _identity(b, other) == identity]
            twin = same[0] if len(same) == 1 else a.counterpart(word)
            if twin and (same or not b.is_kept(twin)):
                yield Twin(word, twin)


def _place(side: Side, graph: _Graph, word: Word) -> set[tuple[str, str]]:
    """Return the word's roles, each with the lemma of its head."""
    arcs = graph[word.position]
    return {(arc.role, side.words[arc.to].lemma) for arc in arcs if arc.role.startswith("↑")}


def _is_swap(a: Side, paths: list[_Path], forwards: list[_Path], backwards: list[_Path]) -> bool:
    """Return whether a path between two words of A runs only backwards between their twins."""
    return any(
        not _is_mutual(a, path)
        and any(_are_alike(a, path, other) for other in backwards)
        and not any(_are_alike(a, path, other) for other in forwards)
        for path in paths
    )


def _are_alike(a: Side, in_a: _Path, in_b: _Path) -> bool:
    """Return whether two paths have the same roles, and like words on the way."""
    if [arc.role for arc in in_a] != [arc.role for arc in in_b]:
        return False
    dictionary = a.dictionary
    for arc_a, arc_b in zip(in_a[:-1], in_b[:-1], strict=True):
        word, other = a.words[arc_a.to], a.other.words[arc_b.to]
        are_linked_verbs = word.pos == "VERB" and other in a.partners(word)
        if not (are_linked_verbs or dictionary.are_related(word, other)):
            return False
        if dictionary.are_opposites(word, other) or dictionary.may_be_opposites(word, other):
            return False
    return True


def _is_mutual(side: Side, path: _Path) -> bool:
    """Return whether the path says the same in both directions, as “Tom married Sue” does."""
    cues = side.cues
    roles = {arc.role.lstrip("↑↓") for arc in path}
    between = {side.words[arc.to].lemma for arc in path[:-1]}
    prepositions = {part for role in roles for part in role.split("_")[1:]}
    is_series = roles - {"compound"} == {_MUTUAL}
    has_a_mutual_word = not cues.mutual_words.isdisjoint(prepositions | between)
    is_identity = between == cues.copulas and roles == {"agent", "attr"}
    is_company = roles == {"agent", "company"} and between <= cues.joint_activities
    return is_series or has_a_mutual_word or is_identity or is_company


def _exchanged_in_place(a: Side, b: Side, graph: _Graph) -> list[tuple[Twin, Twin]]:
    """Return the swap of two phrases in otherwise equal wording, or an empty list.

    This needs no correct parse.
    """
    words_a = [word for word in a.text.tokens if word.lower not in a.cues.articles]
    words_b = [word for word in b.text.tokens if word.lower not in b.cues.articles]
    traded = _traded_stretches(
        [_identity(a, word) for word in words_a], [_identity(a, word) for word in words_b]
    )
    if traded is None:
        return []
    first, middle, second = (words_a[stretch] for stretch in traded)
    if _joins(a, middle) or any(
        phrase[0].pos in ("ADP", "SCONJ", "AUX") for phrase in (first, second)
    ):
        return []

    things_first = [word for word in first if _can_take_part(a, word)]
    things_second = [word for word in second if _can_take_part(a, word)]
    if not (things_first and things_second):
        return []
    one, another = things_first[-1], things_second[-1]
    if (one.pos == "ADJ") != (another.pos == "ADJ"):
        return []
    if any(_is_mutual(a, path) for path in _paths(graph, one, another)):
        return []

    verbs_first = [word for word in first if word.pos == "VERB"]
    verbs_second = [word for word in second if word.pos == "VERB"]
    if verbs_first and verbs_second:  # whole clauses have moved, each with its participants
        one, another = verbs_first[0], verbs_second[0]
    in_b = dict(zip(second + middle + first, words_b[traded[0].start :], strict=False))
    return [(Twin(one, in_b[one]), Twin(another, in_b[another]))]


def _traded_stretches(old: list[str], new: list[str]) -> tuple[slice, slice, slice] | None:
    """Return two stretches of `old` whose exchange makes `new`, with the stretch between them."""
    if old == new or sorted(old) != sorted(new):
        return None
    changed = [index for index in range(len(old)) if old[index] != new[index]]
    start, end = changed[0], changed[-1] + 1
    for total in range(2, 2 * _LONGEST_PHRASE + 1):
        for length in range(max(1, total - _LONGEST_PHRASE), min(total, _LONGEST_PHRASE + 1)):
            first = slice(start, start + length)
            second = slice(end - (total - length), end)
            middle = slice(first.stop, second.start)
            is_apart = first.stop < second.start
            if is_apart and old[second] + old[middle] + old[first] == new[start:end]:
                return first, middle, second
    return None


def _joins(side: Side, words: list[Word]) -> bool:
    """Return whether these words may stand between two phrases in either order."""
    lemmas = {word.lemma for word in words}
    return (
        lemmas <= side.cues.copulas
        or not lemmas.isdisjoint(side.cues.mutual_words)
        or any(word.pos == "CCONJ" for word in words)
    )
