"""The graph edit distance of two dependency graphs, by the assignment approximation.

The words are matched as Riesen and Bunke (2009) do, each with the arcs around it, and once more
with their heads' partners known. The distance is the exact cost of the edits that the better
matching implies, and so never below the true one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from semsim.core.link import Link
from semsim.core.text import Dependency, Text
from semsim.pipeline.alignment.matching import match, stretches

KEPT, RELABELLED, DROPPED, ADDED = "kept", "relabelled", "dropped", "added"
_FOR_MATCHED_HEADS = 0.5
Likeness = Callable[[str, str], float]
"""Of two relations, from 0 to 1."""


class ArcEdit(NamedTuple):
    a: Dependency | None
    b: Dependency | None
    cost: float

    @property
    def fate(self) -> str:
        if not (self.a and self.b):
            return DROPPED if self.a else ADDED
        return KEPT if self.a.label == self.b.label else RELABELLED


class GraphEdit(NamedTuple):
    """To drop or add a word or an arc costs 1. To relabel an arc costs 1 less their likeness.

    To replace a word costs twice that, so that an unrelated one is as good as dropped and added.
    """

    words: list[Link]
    """By their positions. The weight is their similarity."""
    lone_words: int
    arcs: list[ArcEdit]

    @property
    def word_cost(self) -> float:
        return self.lone_words + sum(2 * (1 - link.weight) for link in self.words)

    @property
    def distance(self) -> float:
        return self.word_cost + sum(arc.cost for arc in self.arcs)


def _matched_labels(a: Sequence[str], b: Sequence[str], likeness: Likeness) -> list[Link]:
    return match(np.array([[likeness(x, y) for y in b] for x in a]).reshape(len(a), len(b)))


def _surroundings(text: Text) -> Iterator[tuple[list[tuple[str, ...]], np.ndarray]]:
    """For outgoing and then incoming arcs: each distinct set of labels, and which a word has."""
    for end in (0, 1):
        labels, numbers = defaultdict(list), dict[tuple[str, ...], int]()
        for arc in text.dependencies:
            labels[arc[end]].append(arc.label)
        own = (tuple(sorted(labels[word.position])) for word in text.nodes)
        places = np.array([numbers.setdefault(key, len(numbers)) for key in own])
        yield list(numbers), places


def graph_edit(
    a: Text, b: Text, similarities: Callable[[slice, slice], np.ndarray], likeness: Likeness
) -> GraphEdit:
    """`similarities` gives those of some nodes of A and of B."""
    likeness = cache(likeness)

    def saved(first: Sequence[str], second: Sequence[str]) -> float:
        """By matching the arcs at two words. Each arc is shared with its other end."""
        return sum(1 + link.weight for link in _matched_labels(first, second, likeness)) / 2

    around = [
        (np.array([[saved(x, y) for y in of_b] for x in of_a]), in_a, in_b)
        for (of_a, in_a), (of_b, in_b) in zip(_surroundings(a), _surroundings(b), strict=True)
    ]
    blocks = [
        (*own, similarities(*own).clip(0, 1)) for own in stretches(len(a.nodes), len(b.nodes))
    ]

    def assigned(agreeing: Mapping[tuple[int, int], float]) -> GraphEdit:
        words = []
        for rows, columns, alike in blocks:
            savings = 2 * alike + sum(own[np.ix_(x[rows], y[columns])] for own, x, y in around)
            of_a, of_b = ([w.position for w in t.nodes[k]] for t, k in ((a, rows), (b, columns)))
            row, column = ({position: k for k, position in enumerate(own)} for own in (of_a, of_b))
            for (i, j), saving in agreeing.items():
                if i in row and j in column:
                    savings[row[i], column[j]] += saving
            words += [Link(of_a[i], of_b[j], float(alike[i, j])) for i, j, *_ in match(savings)]
        lone = len(a.nodes) + len(b.nodes) - 2 * len(words)
        return GraphEdit(words, lone, list(_arc_edits(a, b, words, likeness)))

    first = assigned({})
    return min(first, assigned(_agreeing(a, b, first.words)), key=lambda own: own.distance)


def _agreeing(a: Text, b: Text, words: Sequence[Link]) -> dict[tuple[int, int], float]:
    """A small saving for two words whose heads are matched. It tells one “the” from another."""
    return {
        (x, y): _FOR_MATCHED_HEADS
        for link in words
        for x in a.graph.successors(link.a)
        for y in b.graph.successors(link.b)
    }


def _arc_edits(a: Text, b: Text, words: Sequence[Link], likeness: Likeness) -> Iterator[ArcEdit]:
    partners = {link.a: link.b for link in words}
    between: dict[object, tuple[list[Dependency], list[Dependency]]] = defaultdict(lambda: ([], []))
    for arc in a.dependencies:
        between[partners.get(arc.head), partners.get(arc.dependent)][0].append(arc)
    for arc in b.dependencies:
        between[arc.head, arc.dependent][1].append(arc)
    for old, new in between.values():
        links = _matched_labels([x.label for x in old], [y.label for y in new], likeness)
        yield from (ArcEdit(old[link.a], new[link.b], 1 - link.weight) for link in links)
        yield from (ArcEdit(x, None, 1) for k, x in enumerate(old) if k not in {o.a for o in links})
        yield from (ArcEdit(None, y, 1) for k, y in enumerate(new) if k not in {o.b for o in links})
