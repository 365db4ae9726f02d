"""Both versions of a document side by side, with their changes marked."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from semsim.render import redline_overview
from semsim.render.html import document, macros
from semsim.render.redline_text import drawn
from semsim.workflows.documents.document import BODY, LINK_TARGET, Document, Paragraph
from semsim.workflows.documents.edits import DocumentChange, body_of, words_of
from semsim.workflows.documents.inline import readable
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
    is_wall: bool = False
    """Whether it only parts two cells of a table's row."""

    @property
    def html(self) -> Markup:
        return drawn(self.text)


class RedlineLine(NamedTuple):
    """One paragraph of one version."""

    stretches: list[Stretch]
    paragraph: Paragraph

    @property
    def indent(self) -> int:
        return max(min(self.paragraph.depth, _DEEPEST_INDENT) - 1, 0)

    @property
    def label(self) -> str:
        """The name of its part, such as `Footer`, unless that is the body."""
        return "" if self.paragraph.part == BODY else self.paragraph.part.capitalize()

    @property
    def cells(self) -> list[list[Stretch]]:
        """Its stretches by cell. What is not a table's row has only one."""
        cells: list[list[Stretch]] = [[]]
        for stretch in self.stretches:
            if stretch.is_wall:
                cells.append([])
            else:
                cells[-1].append(stretch)
        return cells


class RedlineRow(NamedTuple):
    """Paragraphs of the old version, beside those of the new one that answer to them."""

    a: list[RedlineLine]
    b: list[RedlineLine]
    changes: list[int]
    """The numbers of the changes that are told under this row."""

    @property
    def marked(self) -> set[int]:
        """The numbers of the changes that have words in this row."""
        stretches = (stretch for line in self.a + self.b for stretch in line.stretches)
        return {stretch.change for stretch in stretches if stretch.change is not None}


class RowGroup(NamedTuple):
    """Neighbouring rows that are all shown, or all folded away."""

    first_row: int
    rows: list[RedlineRow]
    fold: str
    """What stands in their place, if they are folded away."""


class ChangeNote(NamedTuple):
    """What is said under a change's row."""

    change: DocumentChange
    text: str
    is_unsure: bool
    continues_a_run: bool
    """Whether it is a renumbered clause that an earlier note tells of."""
    overruled_class: str | None
    """The class that semsim gave it, if the user chose another."""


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
    for number, alike in groupby(sentences, lambda sentence: version.sentences[sentence].paragraph):
        in_paragraph = list(alike)
        positions = words_of(version, range(in_paragraph[0], in_paragraph[-1] + 1))
        paragraph = version.paragraphs[number]
        walls = _walls(paragraph, positions)
        yield RedlineLine(_stretches(version, positions, marks, walls), paragraph)


def _stretches(
    version: Document, positions: range, marks: dict[int, WordMark], walls: set[int]
) -> list[Stretch]:
    def look(position: int) -> tuple[WordMark, bool, bool]:
        is_target = bool(LINK_TARGET.match(version.words[position]))
        return marks.get(position, _UNMARKED), is_target, position in walls

    stretches = []
    for (mark, is_target, is_wall), run in groupby(positions, look):
        text = " ".join(version.words[position] for position in run)
        stretches.append(Stretch(text, mark.change, mark.is_edited, is_target, is_wall))
    return stretches


def _walls(paragraph: Paragraph, positions: range) -> set[int]:
    """Return the positions of the words that part a row's cells.

    They are found by counting, since a cell may have the same sign in its text.
    """
    sizes = [len(cell.split()) or 1 for cell in paragraph.cells]  # an empty cell has a name
    if sum(sizes) + len(sizes) - 1 != len(positions):
        return set()
    walls = set()
    position = positions.start
    for size in sizes[:-1]:
        walls.add(position + size)
        position += size + 1
    return walls


def _row_groups(redline: Redline, notes: Sequence[ChangeNote]) -> Iterator[RowGroup]:
    """Yield the rows in groups. Those with no change but their number in a run are folded."""

    def is_folded(row: RedlineRow) -> bool:
        return all(notes[number].continues_a_run for number in row.marked.union(row.changes))

    first_row = 0
    for are_folded, alike in groupby(rows(redline), is_folded):
        group = list(alike)
        yield RowGroup(first_row, group, _name_of_fold(group) if are_folded else "")
        first_row += len(group)


def _name_of_fold(folded: Sequence[RedlineRow]) -> str:
    size = sum(len(row.b) for row in folded)
    noun = "paragraph" if size == 1 else "paragraphs"
    if any(row.changes for row in folded):
        return f"{size:,} {noun}, unchanged but for numbering"
    return f"{size:,} unchanged {noun}"


def _notes(
    redline: Redline, runs: list[list[int]], overruled: Mapping[int, str]
) -> list[ChangeNote]:
    texts = [readable(change.text) for change in redline.changes]
    for run in runs:
        texts[run[0]] += f" From here on, {redline_overview.describe_run(redline, run)}"
    continuing = {number for run in runs for number in run[1:]}
    return [
        ChangeNote(
            change,
            texts[number],
            redline_overview.is_unsure(change),
            number in continuing,
            overruled.get(number),
        )
        for number, change in enumerate(redline.changes)
    ]


def sentences_of(redline: Redline, change: DocumentChange) -> tuple[str, str]:
    """Return a change's old and new sentences as people read them in the documents."""
    old = redline.old.quote(body_of(redline.old, change.sentences.a))
    new = redline.new.quote(body_of(redline.new, change.sentences.b))
    return readable(LINK_TARGET.sub("", old)), readable(LINK_TARGET.sub("", new))


def view(redline: Redline, is_live: bool, overruled: Mapping[int, str] | None = None) -> Markup:
    """Return the redline as HTML.

    `is_live` adds what needs the server: overruling a class, and opening a change. `overruled`
    has the classes that semsim had given, where the user chose others.
    """
    runs = redline_overview.renumbered_runs(redline)
    notes = _notes(redline, runs, overruled or {})
    return macros("redline").view(
        redline,
        redline_overview.changes_of_meaning(redline),
        redline_overview.outline(redline, runs),
        list(_row_groups(redline, notes)),
        notes,
        is_live,
    )


def page(redline: Redline) -> str:
    """Return the redline as one self-contained HTML file."""
    return document("redline_page", redline=redline, view=view(redline, is_live=False))
