"""Both versions of a document side by side, with their changes marked."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from semsim.render.html import document, macros
from semsim.workflows.documents.document import LINK_TARGET, Document
from semsim.workflows.documents.edits import CLASSES, FORM, MEANING, DocumentChange, words_of
from semsim.workflows.documents.redline import Redline


class Stretch(NamedTuple):
    text: str
    change: int | None
    is_edited: bool
    """Of a change that moved, only some words are."""
    is_target: bool = False
    """Whether it is a link's target."""


class RedlineLine(NamedTuple):
    stretches: list[Stretch]
    is_heading: bool
    depth: int


class RedlineRow(NamedTuple):
    a: list[RedlineLine]
    b: list[RedlineLine]
    changes: list[int]
    """Those that are told under this row."""

    @property
    def is_changed(self) -> bool:
        return any(own.change is not None for line in self.a + self.b for own in line.stretches)


def marked_words(changes: Sequence[DocumentChange], side: int) -> dict[int, tuple[int, bool]]:
    """For each word that is marked: its change, and whether it was edited."""
    marks: dict[int, tuple[int, bool]] = {}
    for number, change in enumerate(changes):
        marks |= dict.fromkeys(change.words[side] if change.is_moved else (), (number, False))
        marks |= {word: (number, True) for edit in change.edits for word in edit[side]}
    return marks


def _cuts(redline: Redline) -> Iterator[tuple[range, range]]:
    """A row ends where a paragraph ends in both versions, but never within a change."""
    both = redline.old, redline.new
    inside = [{k for c in redline.changes for k in c.sentences[side][1:]} for side in (0, 1)]
    starts = [0, 0]
    for group in redline.matching.groups:
        ends = [own.stop for own in group]
        if all(
            end == len(own.sentences) or (own.sentences[end].opens_paragraph and end not in within)
            for own, end, within in zip(both, ends, inside, strict=True)
        ):
            yield range(starts[0], ends[0]), range(starts[1], ends[1])
            starts = ends


def _lines(
    own: Document, sentences: range, marks: dict[int, tuple[int, bool]]
) -> Iterator[RedlineLine]:
    def look(word: int) -> tuple[int | None, bool, bool]:
        change, is_edited = marks.get(word) or (None, False)
        return change, is_edited, bool(LINK_TARGET.match(own.words[word]))

    for number, listed in groupby(sentences, lambda k: own.sentences[k].paragraph):
        held, paragraph = list(listed), own.paragraphs[number]
        runs = groupby(words_of(own, range(held[0], held[-1] + 1)), look)
        stretches = [Stretch(" ".join(own.words[k] for k in run), *key) for key, run in runs]
        yield RedlineLine(stretches, bool(paragraph.level), min(paragraph.depth, 4))


def rows(redline: Redline) -> list[RedlineRow]:
    marks = [marked_words(redline.changes, side) for side in (0, 1)]
    cuts = list(_cuts(redline))
    found = [
        RedlineRow(
            list(_lines(redline.old, a, marks[0])), list(_lines(redline.new, b, marks[1])), []
        )
        for a, b in cuts
    ]
    for number, change in enumerate(redline.changes):
        side = int(bool(change.sentences.b))
        place = bisect_left(cuts, change.sentences[side].start + 1, key=lambda cut: cut[side].stop)
        found[place].changes.append(number)
    return found


def outline(redline: Redline) -> list[tuple[str, int, Counter[str]]]:
    """Each stretch of changes in one section: its title, first change and counts.

    One new clause can renumber all the rest, so sections with only changes of form are left out.
    """
    found = []
    for title, run in groupby(enumerate(redline.changes), lambda own: own[1].section):
        listed = list(run)
        first = min(listed, key=lambda own: own[1].class_ != MEANING)[0]
        counts = Counter(own.class_ for _, own in listed)
        found += [(title or "Opening", first, counts)] * (set(counts) != {FORM})
    return found


def view(redline: Redline, is_live: bool) -> Markup:
    """`is_live` adds what needs the server: overruling a class, and opening a change."""
    runs = [(key, list(run)) for key, run in groupby(rows(redline), lambda row: row.is_changed)]
    return macros("redline").view(redline, CLASSES, outline(redline), runs, is_live)


def page(redline: Redline) -> str:
    """One self-contained HTML file."""
    return document("redline_page", redline=redline, view=view(redline, is_live=False))
