"""Pairs up the sentences of two versions: the equal ones first, then the rest by maximum weight."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from semsim.pipeline.alignment.matching import match, stretches
from semsim.workflows.documents.document import CELL_WALL, LINK_TARGET, Document

_TOKEN = re.compile(r"(?<![\w)])[-−–.](?=\d)|\d+(?:[.,:/]\d+)*|[^\W\d_]+|[^\w\s]")
_STEM = 5
_LEAST_SIMILARITY, _LEAST_IF_MOVED, _LEAST_GAIN = 0.3, 0.65, 0.03
_SHORTEST_MOVED, _LONGEST_GROUP = 4, 160


class Group(NamedTuple):
    """Sentences of the old version, and those that answer to them. One range may be empty."""

    a: range
    b: range


class Matching(NamedTuple):
    groups: list[Group]
    """Every sentence is in one, and they are in the order of both versions."""
    moves: dict[int, int]
    """For a sentence that is alone in its group, where it went in the new version."""


def substance(text: str) -> tuple[str, ...]:
    """All but case, spacing and punctuation. A sign such as $ or %, and a number's own, stay."""
    tokens = (found for found in _TOKEN.finditer(text.casefold()) if found[0] != CELL_WALL)
    return tuple(
        own[0]
        for own in tokens
        if unicodedata.category(own[0][0])[0] != "P"
        or own[0] in "%‰&@?"
        or (own[0] in "-−–." and own.string[own.end() : own.end() + 1].isdigit() and _opens(own))
    )


def _opens(token: re.Match[str]) -> bool:
    return not token.string[token.start() - 1 : token.start()].isalnum()


def common_runs(a: Sequence[Any], b: Sequence[Any]) -> list[tuple[int, int, int]]:
    """Of a longest common subsequence: each run's start in both, and its length."""
    numbers: dict[Any, int] = {}  # RapidFuzz would compare mere hashes
    first, second = ([numbers.setdefault(item, len(numbers)) for item in own] for own in (a, b))
    return [(own.a, own.b, own.size) for own in LCSseq.editops(first, second).as_matching_blocks()]


def _keys(document: Document) -> list[tuple[str, ...]]:
    bodies = (document.quote(own.words[own.marker :]) for own in document.sentences)
    return [substance(LINK_TARGET.sub("", body)) for body in bodies]


def match_sentences(old: Document, new: Document) -> Matching:
    return _Matcher(old, new).run()


class _Matcher:
    def __init__(self, old: Document, new: Document) -> None:
        self._documents = old, new
        self._sentences, self._keys = (old.sentences, new.sentences), (_keys(old), _keys(new))

    def run(self) -> Matching:
        anchors = [
            Group(range(i + k, i + k + 1), range(j + k, j + k + 1))
            for i, j, size in common_runs(*self._keys)
            for k in range(size)
        ]
        gaps = list(self._gaps(anchors))
        if not gaps:
            return Matching(anchors, {})
        self._weigh_words()
        moves = self._verbatim_moves(gaps)
        self._taken = set(moves), set(moves.values())
        paired = _ordered(anchors + [own for gap in gaps for own in self._paired(gap)])
        moves |= self._edited_moves(list(self._gaps(paired)))
        self._taken = set(moves), set(moves.values())
        groups = list(paired)
        for gap in self._gaps(paired):
            groups += self._left_over(gap)
        return Matching(_ordered(groups), moves)

    def _gaps(self, groups: Sequence[Group]) -> Iterator[Group]:
        i = j = 0
        ends = (range(len(own), len(own)) for own in self._keys)
        for a, b in [*groups, Group(*ends)]:
            if a.start > i or b.start > j:
                yield Group(range(i, a.start), range(j, b.start))
            i, j = a.stop, b.stop

    def _weigh_words(self) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        stems = [["", *(word[:_STEM] for word in key)] for keys in self._keys for key in keys]
        vectors = TfidfVectorizer(analyzer=list, norm=None, sublinear_tf=True).fit_transform(stems)
        self._vectors = vectors[: len(self._keys[0])], vectors[len(self._keys[0]) :]

    def _likeness(self, group: Group) -> float:
        a, b = (
            self._vectors[side][own.start : own.stop].sum(axis=0).A1
            for side, own in enumerate(group)
        )
        return float(a @ b / np.sqrt((a @ a) * (b @ b)))

    def _best_partners(self, a: list[int], b: list[int], least: float) -> Iterator[tuple[int, int]]:
        from sklearn.metrics.pairwise import cosine_similarity

        for rows, columns in stretches(len(a), len(b)) if a and b else ():
            if a[rows] and b[columns]:
                weights = cosine_similarity(self._vectors[0][a[rows]], self._vectors[1][b[columns]])
                # Squared, so that one sure pair is worth more than two doubtful ones.
                links = match(np.maximum(weights - least, 0) ** 2)
                yield from ((a[rows][k.a], b[columns][k.b]) for k in links if k.weight > 0)

    def _free(self, gaps: Sequence[Group], side: int) -> list[int]:
        return [k for gap in gaps for k in gap[side] if k not in self._taken[side]]

    def _verbatim_moves(self, gaps: Sequence[Group]) -> dict[int, int]:
        """A short sentence has moved only if a longer one went with it."""
        waiting, moves = defaultdict(list), dict[int, int]()
        for j in (k for gap in gaps for k in gap.b):
            waiting[self._keys[1][j]].append(j)
        for i in (k for gap in gaps for k in gap.a):
            if rivals := waiting[self._keys[0][i]]:
                moves[i] = moves[i - 1] + 1 if moves.get(i - 1, -2) + 1 in rivals else rivals[0]
                rivals.remove(moves[i])
        return {
            i: j
            for i, j in moves.items()
            if len(self._keys[0][i]) >= _SHORTEST_MOVED
            or self._sentences[0][i].opens_paragraph
            or any(moves.get(i + step) == j + step for step in (-1, 1))
        }

    def _edited_moves(self, gaps: Sequence[Group]) -> dict[int, int]:
        a, b = (
            [k for k in self._free(gaps, side) if len(self._keys[side][k]) >= 2 * _SHORTEST_MOVED]
            for side in (0, 1)
        )
        return dict(self._best_partners(a, b, _LEAST_IF_MOVED))

    def _paired(self, gap: Group) -> list[Group]:
        a, b = (self._free([gap], side) for side in (0, 1))
        if a and b and len(a + b) == len(gap.a) + len(gap.b) and self._is_recut(gap):
            return [gap]
        partners = sorted(self._best_partners(a, b, _LEAST_SIMILARITY))
        order = [j for _, j in partners]
        in_order = [
            partners[i + k] for i, _, size in common_runs(order, sorted(order)) for k in range(size)
        ]
        groups = [Group(range(i, i + 1), range(j, j + 1)) for i, j in in_order]
        free = set(a) - {i for i, _ in in_order}, set(b) - {j for _, j in in_order}
        return [self._grown(group, free) for group in groups]

    def _is_recut(self, gap: Group) -> bool:
        """Whether the same words were only cut into other sentences or paragraphs."""
        a, b = (
            substance(" ".join(document.quote(document.sentences[k].words) for k in own))
            for document, own in zip(self._documents, gap, strict=True)
        )
        return a == b

    def _size(self, side: int, sentences: range) -> int:
        return sum(len(self._keys[side][k]) for k in sentences)

    def _grown(self, group: Group, free: tuple[set[int], set[int]]) -> Group:
        """A sentence that was split, or merged, takes the neighbours that complete it."""
        while True:
            rivals = [
                (self._likeness(grown), side, added, grown)
                for side, own in enumerate(group)
                for added in (own.start - 1, own.stop)
                if added in free[side]
                for wider in [range(min(added, own.start), max(added + 1, own.stop))]
                if self._size(side, wider) <= _LONGEST_GROUP
                for grown in [group._replace(**{"ab"[side]: wider})]
            ]
            best = max(rivals, key=lambda own: own[0], default=None)
            if not best or best[0] < self._likeness(group) + _LEAST_GAIN:
                return group
            _, side, added, group = best
            free[side].remove(added)

    def _left_over(self, gap: Group) -> list[Group]:
        """A sentence or two in the place of others may be a rewording with no word in common."""
        sizes = [self._size(side, own) for side, own in enumerate(gap)]
        is_free = all(self._taken[side].isdisjoint(own) for side, own in enumerate(gap))
        if (
            is_free
            and gap.a
            and gap.b
            and len(gap.a) + len(gap.b) <= 3
            and max(sizes) <= _LONGEST_GROUP
        ):
            return [gap]
        if is_free and len(gap.a) == len(gap.b) <= 3:
            return [Group(range(i, i + 1), range(j, j + 1)) for i, j in zip(*gap, strict=True)]
        removed = [Group(range(i, i + 1), gap.b[:0]) for i in gap.a]
        return removed + [Group(range(gap.a.stop, gap.a.stop), range(j, j + 1)) for j in gap.b]


def _ordered(groups: list[Group]) -> list[Group]:
    return sorted(groups, key=lambda own: (own.a.start, own.b.start, own.a.stop, own.b.stop))
