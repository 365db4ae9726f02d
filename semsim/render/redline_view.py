"""Both versions of a document side by side, with their changes marked."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from semsim.render.html import document, macros
from semsim.workflows.documents.document import LINK_TARGET, Document
from semsim.workflows.documents.edits import CLASSES, FORM, MEANING, DocumentChange, words_of
from semsim.workflows.documents.redline import Redline

_DEEPEST_INDENT = 4
"""In levels of a list."""


class WordMark(NamedTuple):
    """What is marked on a word."""

    change: int | None
    """The number of the change that it is in."""
    is_edited: bool
    """Of a change that moved, only some words are."""


_UNMARKED = WordMark(None, is_edited=False)


class Stretch(NamedTuple):
    """Neighbouring words that look the same."""

    text: str
    change: int | None
    is_edited: bool
    is_target: bool = False
    """Whether it is a link's target."""


class RedlineLine(NamedTuple):
    """One paragraph of one version."""

    stretches: list[Stretch]
    is_heading: bool
    depth: int


class RedlineRow(NamedTuple):
    """Paragraphs of the old version, beside those of the new one that answer to them."""

    a: list[RedlineLine]
    b: list[RedlineLine]
    changes: list[int]
    """The numbers of the changes that are told under this row."""

    @property
    def is_changed(self) -> bool:
        lines = self.a + self.b
        return any(stretch.change is not None for line in lines for stretch in line.stretches)


def marked_words(
    changes: Sequence[DocumentChange],
) -> tuple[dict[int, WordMark], dict[int, WordMark]]:
    """Return the marks of the old version's words and of the new one's, by their positions."""
    in_old: dict[int, WordMark] = {}
    in_new: dict[int, WordMark] = {}
    for number, change in enumerate(changes):
        if change.is_moved:
            moved = WordMark(number, is_edited=False)
            in_old |= dict.fromkeys(change.words.a, moved)
            in_new |= dict.fromkeys(change.words.b, moved)
        edited = WordMark(number, is_edited=True)
        for edit in change.edits:
            in_old |= dict.fromkeys(edit.a, edited)
            in_new |= dict.fromkeys(edit.b, edited)
    return in_old, in_new


def rows(redline: Redline) -> list[RedlineRow]:
    """Return both versions in rows, each with the changes that start in it."""
    old_marks, new_marks = marked_words(redline.changes)
    table = []
    old_ends, new_ends = [], []
    for old_sentences, new_sentences in _sentences_by_row(redline):
        old_lines = list(_lines(redline.old, old_sentences, old_marks))
        new_lines = list(_lines(redline.new, new_sentences, new_marks))
        table.append(RedlineRow(old_lines, new_lines, changes=[]))
        old_ends.append(old_sentences.stop)
        new_ends.append(new_sentences.stop)

    for number, change in enumerate(redline.changes):
        if change.sentences.b:
            row = bisect_right(new_ends, change.sentences.b.start)
        else:
            row = bisect_right(old_ends, change.sentences.a.start)
        table[row].changes.append(number)
    return table


def _sentences_by_row(redline: Redline) -> Iterator[tuple[range, range]]:
    """Yield the old and the new sentences of each row.

    A row ends where a paragraph ends in both versions, but never within a change.
    """
    within_old = {number for change in redline.changes for number in change.sentences.a[1:]}
    within_new = {number for change in redline.changes for number in change.sentences.b[1:]}
    old_start = new_start = 0
    for group in redline.matching.groups:
        old_end, new_end = group.a.stop, group.b.stop
        ends_in_old = _can_cut_before(redline.old, old_end, within_old)
        ends_in_new = _can_cut_before(redline.new, new_end, within_new)
        if ends_in_old and ends_in_new:
            yield range(old_start, old_end), range(new_start, new_end)
            old_start, new_start = old_end, new_end


def _can_cut_before(version: Document, sentence: int, within_changes: set[int]) -> bool:
    if sentence == len(version.sentences):
        return True
    return version.sentences[sentence].opens_paragraph and sentence not in within_changes


def _lines(
    version: Document, sentences: range, marks: dict[int, WordMark]
) -> Iterator[RedlineLine]:
    """Yield a line for each paragraph that has some of the sentences."""

    def look(position: int) -> tuple[WordMark, bool]:
        return marks.get(position, _UNMARKED), bool(LINK_TARGET.match(version.words[position]))

    for number, alike in groupby(sentences, lambda sentence: version.sentences[sentence].paragraph):
        in_paragraph = list(alike)
        positions = words_of(version, range(in_paragraph[0], in_paragraph[-1] + 1))
        stretches = []
        for (mark, is_target), run in groupby(positions, look):
            text = " ".join(version.words[position] for position in run)
            stretches.append(Stretch(text, mark.change, mark.is_edited, is_target))
        paragraph = version.paragraphs[number]
        yield RedlineLine(stretches, bool(paragraph.level), min(paragraph.depth, _DEEPEST_INDENT))


def outline(redline: Redline) -> list[tuple[str, int, Counter[str]]]:
    """Return, for each run of changes in one section, its title, first change and counts by class.

    The first change is the first of meaning, if there is one. One new clause can renumber all the
    rest, so sections with only changes of form are left out.
    """
    changes = redline.changes
    entries = []
    for section, run in groupby(range(len(changes)), lambda number: changes[number].section):
        numbers = list(run)
        counts = Counter(changes[number].class_ for number in numbers)
        if set(counts) == {FORM}:
            continue
        of_meaning = [number for number in numbers if changes[number].class_ == MEANING]
        first = of_meaning[0] if of_meaning else numbers[0]
        entries.append((section or "Opening", first, counts))
    return entries


def view(redline: Redline, is_live: bool) -> Markup:
    """Return the redline as HTML.

    `is_live` adds what needs the server: overruling a class, and opening a change.
    """
    by_change = groupby(rows(redline), lambda row: row.is_changed)
    runs = [(is_changed, list(run)) for is_changed, run in by_change]
    return macros("redline").view(redline, CLASSES, outline(redline), runs, is_live)


def page(redline: Redline) -> str:
    """Return the redline as one self-contained HTML file."""
    return document("redline_page", redline=redline, view=view(redline, is_live=False))
