"""Both versions of a document as one run of text, in pieces that are kept, deleted or inserted."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from semsim.render.redline_view import WordMark, marked_words
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import words_of
from semsim.workflows.documents.redline import Redline

# The last two are the names of Word's elements for tracked changes.
KEPT = ""
DELETED = "del"
INSERTED = "ins"


class RedlinePiece(NamedTuple):
    """Characters that have the same fate, change and heading level."""

    fate: str
    text: str
    """A line break in it ends a paragraph."""
    change: int | None
    level: int


class _Anchor(NamedTuple):
    """Characters that are the same in both versions. It may be empty, and only mark a place."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


class _Version:
    """The text of one version, with what is known of each character."""

    def __init__(self, document: Document, marks: dict[int, WordMark]) -> None:
        self.text = document.text + "\n"
        self.unmarked_spans = [
            document.span(range(position, position + 1))
            for position in range(len(document.words))
            if position not in marks
        ]
        self._changes: list[int | None] = [None] * len(self.text)
        for position, mark in marks.items():
            start, end = document.starts[position], document.starts[position + 1]
            self._changes[start:end] = [mark.change] * (end - start)
        self._levels: list[int] = []
        for line, paragraph in zip(document.text.split("\n"), document.paragraphs, strict=True):
            self._levels += [paragraph.level] * (len(line) + 1)

    def pieces(self, fate: str, start: int, end: int) -> Iterator[RedlinePiece]:
        """Yield a stretch of the text, cut wherever its change or its heading level changes."""

        def change_and_level(offset: int) -> tuple[int | None, int]:
            return self._changes[offset], self._levels[offset]

        for (change, level), offsets in groupby(range(start, end), change_and_level):
            text = "".join(self.text[offset] for offset in offsets)
            yield RedlinePiece(fate, text, None if fate == KEPT else change, level)


def pieces(redline: Redline) -> Iterator[RedlinePiece]:
    """Yield both versions merged. Kept and deleted pieces make the old, and the rest the new.

    The unmarked words are the same in both, so only what lies between them can differ.
    """
    old_marks, new_marks = marked_words(redline.changes)
    old, new = _Version(redline.old, old_marks), _Version(redline.new, new_marks)
    old_cursor = new_cursor = 0
    for anchor in _anchors(redline, old, new):
        deleted = old.text[old_cursor : anchor.old_start]
        inserted = new.text[new_cursor : anchor.new_start]
        is_at_end = anchor.old_start == len(old.text) and anchor.new_start == len(new.text)
        before, after = _shared_space(deleted, inserted, is_at_end)
        yield from new.pieces(KEPT, new_cursor, new_cursor + before)
        yield from old.pieces(DELETED, old_cursor + before, anchor.old_start - after)
        yield from new.pieces(INSERTED, new_cursor + before, anchor.new_start - after)
        yield from new.pieces(KEPT, anchor.new_start - after, anchor.new_end)
        old_cursor, new_cursor = anchor.old_end, anchor.new_end


def _anchors(redline: Redline, old: _Version, new: _Version) -> list[_Anchor]:
    """Return the unmarked words, the starts of matched sentences, and the end, in their order."""
    unmarked = zip(old.unmarked_spans, new.unmarked_spans, strict=True)
    anchors = {_Anchor(*old_span, *new_span) for old_span, new_span in unmarked}
    anchors.add(_Anchor(len(old.text), len(old.text), len(new.text), len(new.text)))
    # Neighbouring changes are kept apart, wherever the same space or line break lies between them.
    for group in redline.matching.groups:
        in_old = redline.old.starts[words_of(redline.old, group.a).start]
        in_new = redline.new.starts[words_of(redline.new, group.b).start]
        is_inside = 0 < in_old < len(old.text) and 0 < in_new < len(new.text)
        if is_inside and old.text[in_old - 1] == new.text[in_new - 1]:
            anchors.add(_Anchor(in_old, in_old, in_new, in_new))
    return sorted(anchors)


def _shared_space(deleted: str, inserted: str, is_at_end: bool) -> tuple[int, int]:
    """Return how much white space, 0 or 1 characters, both share at their start and their end."""
    before = 1 if _is_same_space(deleted[:1], inserted[:1]) else 0
    after = 1 if _is_same_space(deleted[before:][-1:], inserted[before:][-1:]) else 0
    if is_at_end and before and not after:  # Word keeps the last paragraph's end
        return 0, 1
    return before, after


def _is_same_space(first: str, second: str) -> bool:
    return first == second and first.isspace()
