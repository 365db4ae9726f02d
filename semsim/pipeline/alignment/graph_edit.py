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

KEPT = "kept"
RELABELLED = "relabelled"
DROPPED = "dropped"
ADDED = "added"

_SAVING_FOR_MATCHED_HEADS = 0.5
"""Small, so that it mainly tells one “the” from another. Chosen, not fitted."""

Likeness = Callable[[str, str], float]
"""Gives the likeness of two relations, from 0 to 1."""


class ArcEdit(NamedTuple):
    """An arc of A and the arc of B that it became. One of them may be missing."""

    a: Dependency | None
    b: Dependency | None
    cost: float

    @property
    def fate(self) -> str:
        if not (self.a and self.b):
            return DROPPED if self.a else ADDED
        return KEPT if self.a.label == self.b.label else RELABELLED


class GraphEdit(NamedTuple):
    """The edits that turn one dependency graph into another.

    To drop or add a word or an arc costs 1. To relabel an arc costs 1 less their likeness.
    To replace a word costs twice that, so that an unrelated one is as good as dropped and added.
    """

    words: list[Link]
    """The matched words, by their positions. The weight is their similarity."""
    lone_words: int
    arcs: list[ArcEdit]
    is_exact: bool = False
    """Whether it is proved that no edit is cheaper."""

    @property
    def word_cost(self) -> float:
        return self.lone_words + sum(2 * (1 - link.weight) for link in self.words)

    @property
    def distance(self) -> float:
        return self.word_cost + sum(arc.cost for arc in self.arcs)


class _Savings(NamedTuple):
    """What it saves to match each of some words of A with each of some words of B."""

    positions_a: list[int]
    positions_b: list[int]
    similarities: np.ndarray
    savings: np.ndarray


def graph_edit(
    a: Text, b: Text, similarities: Callable[[slice, slice], np.ndarray], likeness: Likeness
) -> GraphEdit:
    """Return a cheap way to edit A's graph into B's.

    `similarities` gives those of a slice of A's nodes with a slice of B's.
    """
    likeness = cache(likeness)
    blocks = list(_savings(a, b, similarities, likeness))

    def edit(bonuses: Mapping[tuple[int, int], float]) -> GraphEdit:
        words = [link for block in blocks for link in _matched_words(block, bonuses)]
        return implied_edit(a, b, words, likeness)

    first = edit({})
    second = edit(_bonuses_for_matched_heads(a, b, first.words))
    return second if second.distance < first.distance else first


def implied_edit(a: Text, b: Text, words: list[Link], likeness: Likeness) -> GraphEdit:
    """Return the edit that follows from matching these words."""
    lone_words = len(a.nodes) + len(b.nodes) - 2 * len(words)
    return GraphEdit(words, lone_words, list(_arc_edits(a, b, words, likeness)))


def _savings(
    a: Text, b: Text, similarities: Callable[[slice, slice], np.ndarray], likeness: Likeness
) -> Iterator[_Savings]:
    """Yield the savings on the words themselves and on their arcs, in blocks that fit in memory."""
    arc_tables = []
    for end in ("head", "dependent"):
        label_sets_a, set_of_node_a = _label_sets(a, end)
        label_sets_b, set_of_node_b = _label_sets(b, end)
        table = np.array(
            [[_saved_on_arcs(x, y, likeness) for y in label_sets_b] for x in label_sets_a]
        )
        arc_tables.append((table, set_of_node_a, set_of_node_b))

    for rows, columns in stretches(len(a.nodes), len(b.nodes)):
        of_words = similarities(rows, columns).clip(0, 1)
        on_arcs = sum(
            table[np.ix_(set_of_node_a[rows], set_of_node_b[columns])]
            for table, set_of_node_a, set_of_node_b in arc_tables
        )
        positions_a = [word.position for word in a.nodes[rows]]
        positions_b = [word.position for word in b.nodes[columns]]
        yield _Savings(positions_a, positions_b, of_words, 2 * of_words + on_arcs)


def _label_sets(text: Text, end: str) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """Return each distinct set of labels that a node is that end of, and which set each node has.

    Many nodes have the same set, so each two sets need to be compared only once.
    """
    labels = defaultdict(list)
    for arc in text.dependencies:
        labels[getattr(arc, end)].append(arc.label)
    numbers: dict[tuple[str, ...], int] = {}
    set_of_node = []
    for word in text.nodes:
        label_set = tuple(sorted(labels[word.position]))
        set_of_node.append(numbers.setdefault(label_set, len(numbers)))
    return list(numbers), np.array(set_of_node)


def _saved_on_arcs(labels_a: Sequence[str], labels_b: Sequence[str], likeness: Likeness) -> float:
    """Return what it saves to match the arcs at two words. Half goes to each arc's other end."""
    return sum(1 + link.weight for link in _matched_labels(labels_a, labels_b, likeness)) / 2


def _matched_labels(a: Sequence[str], b: Sequence[str], likeness: Likeness) -> list[Link]:
    return match(np.array([[likeness(x, y) for y in b] for x in a]).reshape(len(a), len(b)))


def _matched_words(block: _Savings, bonuses: Mapping[tuple[int, int], float]) -> list[Link]:
    savings = block.savings.copy()
    row_of = {position: row for row, position in enumerate(block.positions_a)}
    column_of = {position: column for column, position in enumerate(block.positions_b)}
    for (position_a, position_b), bonus in bonuses.items():
        if position_a in row_of and position_b in column_of:
            savings[row_of[position_a], column_of[position_b]] += bonus
    return [
        Link(
            block.positions_a[link.a],
            block.positions_b[link.b],
            float(block.similarities[link.a, link.b]),
        )
        for link in match(savings)
    ]


def _bonuses_for_matched_heads(
    a: Text, b: Text, words: Sequence[Link]
) -> dict[tuple[int, int], float]:
    return {
        (child_a, child_b): _SAVING_FOR_MATCHED_HEADS
        for link in words
        for child_a in a.graph.successors(link.a)
        for child_b in b.graph.successors(link.b)
    }


def _arc_edits(a: Text, b: Text, words: Sequence[Link], likeness: Likeness) -> Iterator[ArcEdit]:
    """Yield what becomes of each arc, once the words are matched."""
    partners = {link.a: link.b for link in words}
    # Both are keyed by the positions in B of an arc's two ends.
    arcs_a: dict[object, list[Dependency]] = defaultdict(list)
    arcs_b: dict[object, list[Dependency]] = defaultdict(list)
    for arc in a.dependencies:
        arcs_a[partners.get(arc.head), partners.get(arc.dependent)].append(arc)
    for arc in b.dependencies:
        arcs_b[arc.head, arc.dependent].append(arc)

    for ends in arcs_a | arcs_b:
        old, new = arcs_a[ends], arcs_b[ends]
        links = _matched_labels([arc.label for arc in old], [arc.label for arc in new], likeness)
        for link in links:
            yield ArcEdit(old[link.a], new[link.b], 1 - link.weight)
        for dropped in sorted(set(range(len(old))) - {link.a for link in links}):
            yield ArcEdit(old[dropped], None, 1)
        for added in sorted(set(range(len(new))) - {link.b for link in links}):
            yield ArcEdit(None, new[added], 1)
