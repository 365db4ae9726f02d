"""Pairs up the paragraphs, tables, rows or cells of two versions, in the order of both."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from semsim.workflows.documents.exact import common_runs
from semsim.workflows.documents.matching import Group

PARAGRAPH = "paragraph"
CONTENTS_LINE = "line of contents"
TABLE = "table"
ROW = "row"
CELL = "cell"

# These limits are chosen, not fitted.
_LEAST_SIMILARITY = 35
"""The percentage of words that two items must share to count as one that was edited."""
_LEAST_SHARE_TO_JOIN = 0.6
"""How many of a paragraph's words must be found in its neighbour's partner, if it was split off."""
_WORD = re.compile(r"[\u3000-\u9fff]|\w+")
_TYPED_NUMBER = re.compile(r"^\W*\d[\d.]*(?=\W+\w)")


class Item(NamedTuple):
    """Something to be paired, as far as that depends on it."""

    kind: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, kind: str, text: str) -> "Item":
        return cls(kind, tuple(_WORD.findall(text.casefold())))

    @classmethod
    def of_paragraph(cls, text: str) -> "Item":
        """Return a paragraph without a typed number, which its neighbour may have had before."""
        return cls.of(PARAGRAPH, _TYPED_NUMBER.sub("", text))

    @classmethod
    def of_contents(cls, text: str) -> "Item":
        """Return a line of a table of contents, to be paired only by its number and title.

        An old and a new number side by side would push the title past its tab stop.
        """
        return cls(CONTENTS_LINE, (text.rstrip("0123456789 "),))


def paired(old: Sequence[Item], new: Sequence[Item]) -> list[Group]:
    """Return groups that hold every item once.

    One side of a group is empty for what was removed or added. It has several paragraphs where
    they were split or merged.
    """
    groups = _equal_items(old, new)
    for find in (_similar_items, _counterparts):
        found = [group for gap in _gaps(groups, old, new) for group in find(old, new, gap)]
        groups = _in_order(groups + found)
        if find is _similar_items:
            groups = _with_split_paragraphs(old, new, groups)
    for a, b in list(_gaps(groups, old, new)):
        groups += [Group(a, b[:0]), Group(range(a.stop, a.stop), b)]
    return _in_order([group for group in groups if group.a or group.b])


def _in_order(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (group.a.start, group.b.start))


def _gaps(groups: list[Group], old: Sequence[Item], new: Sequence[Item]) -> Iterator[Group]:
    done_a = done_b = 0
    for a, b in [*groups, Group.of(len(old), len(new))]:
        if done_a < a.start or done_b < b.start:
            yield Group(range(done_a, a.start), range(done_b, b.start))
        done_a, done_b = a.stop, b.stop


def _equal_items(old: Sequence[Item], new: Sequence[Item]) -> list[Group]:
    """Return the pairs with the same words. Empty items are left out, as they are all alike."""
    a = [place for place, item in enumerate(old) if item.words]
    b = [place for place, item in enumerate(new) if item.words]
    runs = common_runs([old[place] for place in a], [new[place] for place in b])
    return [
        Group.of(a[start_a + step], b[start_b + step])
        for start_a, start_b, size in runs
        for step in range(size)
    ]


def _similar_items(old: Sequence[Item], new: Sequence[Item], gap: Group) -> list[Group]:
    if not (gap.a and gap.b):
        return []
    a, b = [old[place] for place in gap.a], [new[place] for place in gap.b]
    scores = process.cdist(
        [item.words for item in a],
        [item.words for item in b],
        scorer=fuzz.ratio,
        score_cutoff=_LEAST_SIMILARITY,
        dtype=np.uint8,
    )
    scores[np.array([not item.words for item in a])] = 0
    scores[np.not_equal.outer(_are_tables(a), _are_tables(b))] = 0
    return _best_chain(scores, gap)


def _are_tables(items: Sequence[Item]) -> np.ndarray:
    return np.array([item.kind == TABLE for item in items])


def _counterparts(old: Sequence[Item], new: Sequence[Item], gap: Group) -> list[Group]:
    """Return the pairs that only their places suggest: two tables, or two empty paragraphs.

    Other items are paired if nothing else stands in the gap.
    """
    a, b = (
        [
            (items[place].kind, items[place].kind == TABLE or not items[place].words)
            for place in side
        ]
        for items, side in ((old, gap.a), (new, gap.b))
    )
    if len(a) == len(b) == 1 and a[0][0] == b[0][0]:
        return [gap]
    return [
        Group.of(gap.a[start_a + step], gap.b[start_b + step])
        for start_a, start_b, size in common_runs(a, b)
        for step in range(size)
        if a[start_a + step][1]
    ]


def _best_chain(scores: np.ndarray, gap: Group) -> list[Group]:
    """Return the pairs with the highest sum of scores among which no two cross."""
    rows, columns = scores.shape
    best = np.zeros((rows + 1, columns + 1), dtype=np.int32)
    for row in range(rows):
        with_pair = best[row, :-1] + scores[row]
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], with_pair))
    chain = []
    while rows and columns:
        if best[rows, columns] == best[rows - 1, columns]:
            rows -= 1
        elif best[rows, columns] == best[rows, columns - 1]:
            columns -= 1
        else:
            rows, columns = rows - 1, columns - 1
            chain.append(Group.of(gap.a[rows], gap.b[columns]))
    return chain


def _with_split_paragraphs(
    old: Sequence[Item], new: Sequence[Item], groups: list[Group]
) -> list[Group]:
    """Return the groups, each with the unpaired neighbours that were split off or merged in."""
    grown = [Group(range(0), range(0))]
    for group, following in zip(groups, [*groups[1:], Group.of(len(old), len(new))], strict=False):
        room = Group(
            range(grown[-1].a.stop, following.a.start), range(grown[-1].b.stop, following.b.start)
        )
        while larger := _with_a_neighbour(old, new, group, room):
            group = larger
        grown.append(group)
    return grown[1:]


def _with_a_neighbour(
    old: Sequence[Item], new: Sequence[Item], group: Group, room: Group
) -> Group | None:
    for side, items in enumerate((old, new)):
        places = group[side]
        for neighbour in (places.stop, places.start - 1):
            if neighbour not in room[side]:
                continue
            wider = range(min(places.start, neighbour), max(places.stop, neighbour + 1))
            if any(items[place].kind != PARAGRAPH for place in wider):
                continue
            larger = Group(wider, group.b) if side == 0 else Group(group.a, wider)
            gain = _shared_words(old, new, larger) - _shared_words(old, new, group)
            if gain and gain >= _LEAST_SHARE_TO_JOIN * len(items[neighbour].words):
                return larger
    return None


def _shared_words(old: Sequence[Item], new: Sequence[Item], group: Group) -> int:
    a = [word for place in group.a for word in old[place].words]
    b = [word for place in group.b for word in new[place].words]
    return LCSseq.similarity(a, b)
