"""Pairs up the sentences of two versions, and finds those that moved.

Equal sentences are matched first. The others go to the pipeline's sentence matcher, with tf-idf
vectors in place of a network's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from semsim.core.vectors import cosine, same_keys
from semsim.pipeline.alignment.overlap import stem
from semsim.pipeline.alignment.sentence_matching import (
    SentenceGroup,
    best_partners,
    join_leftovers,
    with_sentence,
)
from semsim.runtime.caching import cached_property
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import BODY, COMMENT, CONTENTS, LINK_TARGET, Document
from semsim.workflows.documents.exact import common_runs, substance

# These limits are chosen, not fitted. A similarity is a cosine of tf-idf vectors.
_LEAST_SIMILARITY = 0.3
"""For two sentences that stand between the same equal sentences."""
_LEAST_SIMILARITY_IF_MOVED = 0.65
_LEAST_GAIN = 0.03
"""By how much a leftover sentence must raise a group's similarity to join it."""
_SHORTEST_MOVED = 4
"""In words. A shorter sentence may stand in two places by chance."""
_SHORTEST_MOVED_AND_EDITED = 8
_LONGEST_GROUP = 160
"""In words a side."""
_FEW_SENTENCES = 3
"""So few, in the place of others, may be a rewording with no word in common."""


Key = tuple[str, ...]
"""The words by which a sentence is matched."""


class Group(NamedTuple):
    """Sentences of the old version, and those that answer to them. One range may be empty."""

    a: range
    b: range

    @classmethod
    def of(cls, a: int, b: int) -> "Group":
        """Return the group of one sentence in each version."""
        return cls(range(a, a + 1), range(b, b + 1))


class Matching(NamedTuple):
    """Which sentences of two versions answer to each other."""

    groups: list[Group]
    """Every sentence is in one, and they are in the order of both versions."""
    moves: dict[int, int]
    """For a sentence that is alone in its group, where it went in the new version."""


def match_sentences(old: Document, new: Document) -> Matching:
    """Return the sentences that stayed, were edited, moved, went and came."""
    keys = _keys(old), _keys(new)
    matcher = _VersionMatcher(old, new, keys)
    matching = matcher.run(list(_common_places(*keys)))
    # Edited sentences tell what stayed too. Without them, one moved clause can outweigh a section.
    stayed = _heaviest_run(new, matching)
    if stayed:
        return matcher.run([(a, b) for a, b in stayed if keys[0][a] == keys[1][b]])
    return matching


def _heaviest_run(new: Document, matching: Matching) -> list[tuple[int, int]]:
    """Return the most partners in one order, if they outweigh those that count as in place.

    A heading weighs double, since people move clauses between sections.
    """
    if not matching.moves:
        return []

    def weighted(partners: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        return [
            (a, 2 * b + copy)
            for a, b in sorted(partners)
            for copy in range(2 if new.paragraph_of(b).level else 1)
        ]

    in_place = [(a.start, b.start) for a, b in matching.groups if a and b]
    heaviest = _uncrossed(weighted([*in_place, *matching.moves.items()]))
    if len(heaviest) == len(weighted(in_place)):
        return []
    return sorted({(a, place // 2) for a, place in heaviest})


class _VersionMatcher:
    """Works through the gaps between equal sentences. Side 0 is the old version, and 1 the new."""

    def __init__(self, old: Document, new: Document, keys: tuple[list[Key], list[Key]]) -> None:
        self._old = old
        self._new = new
        self._keys = keys
        self._moves: dict[int, int] = {}
        self._destinations: set[int] = set()

    def run(self, anchors: Sequence[tuple[int, int]]) -> Matching:
        """Return the matching in which these equal sentences stayed in place."""
        self._moves = {}
        self._destinations = set()
        groups = [Group.of(a, b) for a, b in anchors]
        gaps = self._gaps(groups)
        if not gaps:
            return Matching(groups, {})
        self._add_moves(self._verbatim_moves(gaps))
        for gap in gaps:
            groups += self._edited_in_place(gap)

        gaps = self._gaps(_in_order(groups))
        self._add_moves(self._edited_moves(gaps))
        for gap in gaps:
            groups += self._left_over(gap)
        return Matching(_in_order(groups), self._moves)

    def _gaps(self, groups: Sequence[Group]) -> list[Group]:
        """Return the sentences before, between and after groups that are in order."""
        gaps = []
        done_a = done_b = 0
        ends = Group.of(len(self._old.sentences), len(self._new.sentences))
        for a, b in [*groups, ends]:
            if a.start > done_a or b.start > done_b:
                gaps.append(Group(range(done_a, a.start), range(done_b, b.start)))
            done_a, done_b = a.stop, b.stop
        return gaps

    def _add_moves(self, moves: dict[int, int]) -> None:
        self._moves |= moves
        self._destinations.update(moves.values())

    def _unmoved(self, gaps: Sequence[Group]) -> tuple[list[int], list[int]]:
        a = [sentence for gap in gaps for sentence in gap.a if sentence not in self._moves]
        b = [sentence for gap in gaps for sentence in gap.b if sentence not in self._destinations]
        return a, b

    def _has_moves(self, gap: Group) -> bool:
        return self._unmoved([gap]) != (list(gap.a), list(gap.b))

    def _size(self, side: int, sentences: Sequence[int]) -> int:
        return sum(len(self._keys[side][sentence]) for sentence in sentences)

    def _verbatim_moves(self, gaps: Sequence[Group]) -> dict[int, int]:
        """Return where each sentence went that stands elsewhere with the same words."""
        old_keys, new_keys = self._keys
        a, b = self._unmoved(gaps)
        waiting = defaultdict(list)
        for destination in b:
            waiting[new_keys[destination]].append(destination)
        moves: dict[int, int] = {}
        for origin in a:
            candidates = waiting[old_keys[origin]]
            if candidates:
                follows_the_last = origin - 1 in moves and moves[origin - 1] + 1 in candidates
                moves[origin] = moves[origin - 1] + 1 if follows_the_last else candidates[0]
                candidates.remove(moves[origin])

        def is_no_chance(origin: int) -> bool:
            """A short sentence has moved only if it opens a paragraph, or a neighbour went too."""
            return (
                len(old_keys[origin]) >= _SHORTEST_MOVED
                or self._old.sentences[origin].opens_paragraph
                or any(moves.get(origin + step) == moves[origin] + step for step in (-1, 1))
            )

        return {origin: moves[origin] for origin in moves if is_no_chance(origin)}

    def _edited_moves(self, gaps: Sequence[Group]) -> dict[int, int]:
        a, b = self._unmoved(gaps)
        a = [sentence for sentence in a if self._size(0, [sentence]) >= _SHORTEST_MOVED_AND_EDITED]
        b = [sentence for sentence in b if self._size(1, [sentence]) >= _SHORTEST_MOVED_AND_EDITED]
        return dict(best_partners(a, b, self._similarities, _LEAST_SIMILARITY_IF_MOVED))

    def _edited_in_place(self, gap: Group) -> list[Group]:
        """Return the groups of similar sentences within a gap. No two of them cross."""
        if gap.a and gap.b and not self._has_moves(gap) and self._is_recut(gap):
            return [gap]
        a, b = self._unmoved([gap])
        partners = _uncrossed(best_partners(a, b, self._similarities, _LEAST_SIMILARITY))
        return [
            Group(range(min(in_old), max(in_old) + 1), range(min(in_new), max(in_new) + 1))
            for in_old, in_new in join_leftovers(partners, a, b, self._gain, _LEAST_GAIN)
        ]

    def _is_recut(self, gap: Group) -> bool:
        """Return whether the same words were only cut into other sentences or paragraphs."""
        return _substance_of(self._old, gap.a) == _substance_of(self._new, gap.b)

    def _left_over(self, gap: Group) -> list[Group]:
        """Return a gap's unlike sentences: as rewordings if they are few, or else each alone."""
        if gap.a and gap.b and not self._has_moves(gap) and self._is_in_one_part(gap):
            is_short = max(self._size(0, gap.a), self._size(1, gap.b)) <= _LONGEST_GROUP
            if is_short and len(gap.a) + len(gap.b) <= _FEW_SENTENCES:
                return [gap]
            if len(gap.a) == len(gap.b) <= _FEW_SENTENCES:
                return [Group.of(a, b) for a, b in zip(gap.a, gap.b, strict=True)]
        # What was removed comes before what was added.
        removed = [Group(range(a, a + 1), range(gap.b.start, gap.b.start)) for a in gap.a]
        added = [Group(range(gap.a.stop, gap.a.stop), range(b, b + 1)) for b in gap.b]
        return removed + added

    def _is_in_one_part(self, gap: Group) -> bool:
        paragraphs = [*map(self._old.paragraph_of, gap.a), *map(self._new.paragraph_of, gap.b)]
        return len({paragraph.part for paragraph in paragraphs}) == 1

    @cached_property
    def _vectors(self) -> tuple[Any, Any]:
        """The sparse tf-idf vectors of each version's sentences."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        old_keys, new_keys = self._keys
        # The empty stem keeps a sentence without words from having a vector of zeros.
        stems = [["", *map(stem, key)] for key in old_keys + new_keys]
        vectors = TfidfVectorizer(analyzer=list, norm=None, sublinear_tf=True).fit_transform(stems)
        return vectors[: len(old_keys)], vectors[len(old_keys) :]

    def _similarities(self, a: list[int], b: list[int]) -> np.ndarray:
        from sklearn.metrics.pairwise import cosine_similarity

        old_vectors, new_vectors = self._vectors
        old_realms = [_realm(self._old, sentence) for sentence in a]
        new_realms = [_realm(self._new, sentence) for sentence in b]
        return cosine_similarity(old_vectors[a], new_vectors[b]) * same_keys(old_realms, new_realms)

    def _cosine(self, group: SentenceGroup) -> float:
        old_vectors, new_vectors = self._vectors
        a, b = group
        return cosine(old_vectors[a].sum(axis=0).A1, new_vectors[b].sum(axis=0).A1)

    def _gain(self, group: SentenceGroup, side: int, sentence: int) -> float:
        """Return the rise in a group's cosine. A heading, row or line of code stands alone."""
        document = self._old if side == 0 else self._new
        paragraphs = [document.paragraph_of(other) for other in (sentence, *group[side])]
        stands_alone = any(each.level or each.cells or each.is_code for each in paragraphs)
        if stands_alone or len({paragraph.part for paragraph in paragraphs}) > 1:
            return 0.0
        grown = with_sentence(group, side, sentence)
        if self._size(side, grown[side]) > _LONGEST_GROUP:
            return 0.0
        return self._cosine(grown) - self._cosine(group)


def _keys(document: Document) -> list[Key]:
    """Return each sentence's words, without its marker, its link targets and its form."""
    keys = []
    for number, sentence in enumerate(document.sentences):
        text = inline.unvoided(LINK_TARGET.sub("", document.quote(sentence.body)))
        objects = [word for found in inline.unread_in(text) for word in found]
        words = (*substance(inline.without_unread(text)), *objects)
        realm = _realm(document, number)
        keys.append(words if realm == BODY else tuple(f"{word} {realm}" for word in words))
    return keys


def _realm(document: Document, sentence: int) -> str:
    """Return the part within which a sentence may find its partner.

    A line of the contents repeats a heading, and a comment may quote a clause.
    """
    part = document.paragraph_of(sentence).part
    return part if part in (CONTENTS, COMMENT) else BODY


def _substance_of(document: Document, sentences: range) -> tuple[str, ...]:
    quotes = (document.quote(document.sentences[sentence].words) for sentence in sentences)
    return substance(" ".join(quotes))


def _common_places(a: Sequence[Any], b: Sequence[Any]) -> Iterator[tuple[int, int]]:
    """Yield the places in both sequences of each element of a longest common subsequence."""
    for start_a, start_b, size in common_runs(a, b):
        for step in range(size):
            yield start_a + step, start_b + step


def _uncrossed(partners: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return as many partners as stand in the same order in both versions."""
    in_new = [b for _, b in partners]
    return [partners[place] for place, _ in _common_places(in_new, sorted(in_new))]


def _in_order(groups: list[Group]) -> list[Group]:
    return sorted(
        groups, key=lambda group: (group.a.start, group.b.start, group.a.stop, group.b.stop)
    )
