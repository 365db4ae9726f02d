"""Merges the tokens of two versions into one sequence, in which each is kept, deleted or new."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from semsim.render.tracked_changes.elements import DELETED, INSERTED, KEPT
from semsim.render.tracked_changes.tokens import FIELD_EDGE, MARK, SIGN, SPACE, WORD, Token

# These limits are chosen, not fitted.
_LONGEST_SHORT_WORD = 3
"""In letters: enough for most articles and prepositions."""
_LONG_PARAGRAPH = 3000
"""In tokens. In a longer one, frequent words start no match, which keeps the search fast."""
_BRACKETS = "()[]“”"


class Entry(NamedTuple):
    """A token in both versions, or in only one."""

    old: Token | None
    new: Token | None

    @property
    def token(self) -> Token:
        token = self.new or self.old
        assert token
        return token

    @property
    def fate(self) -> str:
        if self.old and self.new:
            return KEPT
        return DELETED if self.old else INSERTED


class _Match(NamedTuple):
    """Neighbouring tokens that are the same in both versions."""

    old: int
    new: int
    size: int


def replaced(old: Sequence[Token], new: Sequence[Token]) -> list[Entry]:
    return [Entry(token, None) for token in old] + [Entry(None, token) for token in new]


def merged(old: Sequence[Token], new: Sequence[Token]) -> list[Entry]:
    """Return the entries for paragraphs that answer to each other. Both end with a mark."""
    if [token.key for token in old] == [token.key for token in new]:
        return list(map(Entry, old, new))
    entries = []
    done_old = done_new = 0
    for in_old, in_new in _kept_places(old[:-1], new[:-1]):
        entries += _between(old[done_old:in_old], new[done_new:in_new])
        entries.append(Entry(old[in_old], new[in_new]))
        done_old, done_new = in_old + 1, in_new + 1
    entries += _between(old[done_old:-1], new[done_new:-1])
    return entries + _between(old[-1:], new[-1:])


def _kept_places(old: Sequence[Token], new: Sequence[Token]) -> list[tuple[int, int]]:
    """Return the places of the tokens that stay. Spaces are left out, as they match anywhere."""
    old_places = [place for place, token in enumerate(old) if token.kind != SPACE]
    new_places = [place for place, token in enumerate(new) if token.kind != SPACE]
    old_solids = [old[place] for place in old_places]
    matcher = SequenceMatcher(
        a=[token.key for token in old_solids],
        b=[new[place].key for place in new_places],
        autojunk=len(new_places) > _LONG_PARAGRAPH,
    )
    matches = [_Match(0, 0, 0), *(_Match(*block) for block in matcher.get_matching_blocks())]
    return [
        (old_places[match.old + step], new_places[match.new + step])
        for before, match, after in zip(matches, matches[1:], matches[2:], strict=False)
        if not _is_chance(before, match, after, old_solids)
        for step in range(match.size)
    ]


def _is_chance(before: _Match, match: _Match, after: _Match, old: Sequence[Token]) -> bool:
    """Return whether a match is a mere comma or short word within a passage that was rewritten."""
    tokens = old[match.old : match.old + match.size]
    if any(token.kind not in (WORD, SIGN) or token.text in _BRACKETS for token in tokens):
        return False
    if sum(len(token.text) for token in tokens if token.kind == WORD) > _LONGEST_SHORT_WORD:
        return False
    edit_before = match.old - before.old - before.size, match.new - before.new - before.size
    edit_after = after.old - match.old - match.size, after.new - match.new - match.size
    is_a_replacement = all(edit_before) or all(edit_after)
    return is_a_replacement and min(sum(edit_before), sum(edit_after)) > 2 * match.size


def _between(old: Sequence[Token], new: Sequence[Token]) -> list[Entry]:
    """Return the entries between two kept tokens, where only what is at the edges can stay."""
    start = 0
    shorter = min(len(old), len(new))
    while start < shorter and old[start].key == new[start].key:
        start += 1
    end = 0
    while start + end < shorter and old[-1 - end].key == new[-1 - end].key:
        end += 1
    old_stop, new_stop = len(old) - end, len(new) - end
    return [
        *map(Entry, old[:start], new[:start]),
        *replaced(old[start:old_stop], new[start:new_stop]),
        *map(Entry, old[old_stop:], new[new_stop:]),
    ]


def keep_last_mark(entries: list[Entry]) -> None:
    """Pair the last marks of both versions, since Word never removes the last one of a story.

    So a paragraph that was added at the end comes with the mark before it, as if it were typed.
    """
    marks = [place for place, entry in enumerate(entries) if entry.token.kind == MARK]
    old_marks = [place for place in marks if entries[place].old]
    new_marks = [place for place in marks if entries[place].new]
    if not old_marks or not new_marks or old_marks[-1] == new_marks[-1]:
        return
    last = Entry(entries[old_marks[-1]].old, entries[new_marks[-1]].new)
    if last.old and last.new and last.old.key != last.new.key:
        return
    earlier = min(old_marks[-1], new_marks[-1])
    entry = entries[earlier]
    rest = Entry(None, entry.new) if earlier == old_marks[-1] else Entry(entry.old, None)
    entries[marks[-1]] = last
    entries[earlier : earlier + 1] = [rest] if rest.old or rest.new else []


def keep_field_edges(stretches: Sequence[list[Entry]]) -> None:
    """Keep the edges of each long field that both versions have, around the text of both.

    Otherwise a table of contents with a new first line would begin twice and end once.
    """
    places: dict[Hashable, list[tuple[list[Entry], Entry]]] = {}
    for entries in stretches:
        for entry in entries:
            if entry.token.kind == FIELD_EDGE and entry.fate != KEPT:
                places.setdefault(entry.token.key, []).append((entries, entry))
    for found in places.values():
        if [entry.fate for _, entry in found] not in ([DELETED, INSERTED], [INSERTED, DELETED]):
            continue
        edge = found[0][1].token.key[0]
        (outer_entries, outer), (inner_entries, inner) = found[::-1] if edge == "end" else found
        kept = Entry(outer.old or inner.old, outer.new or inner.new)
        outer_entries[outer_entries.index(outer)] = kept
        inner_entries.remove(inner)
