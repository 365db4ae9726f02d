"""The cells of a changed row, and the names of their row and column."""

from collections.abc import Iterator
from typing import NamedTuple

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import CELL_WALL, EMPTY_CELL, LINK_TARGET, Document
from semsim.workflows.documents.edits import DocumentChange
from semsim.workflows.documents.versions import Versions

_LONGEST_NAME = 6
"""In words. A longer first cell or column head is cut short."""


class Cell(NamedTuple):
    """A cell's place in its table. Rows and columns count from 1."""

    row: int
    column: int
    row_name: str
    """The row's first cell, unless it is this one."""
    column_name: str
    """The cell above it in the first row, unless it is in that row."""

    def __str__(self) -> str:
        row = f"“{_short(self.row_name)}”" if self.row_name else self.row
        column = f"“{_short(self.column_name)}”" if self.column_name else self.column
        return f"row {row}, column {column}"


def _short(name: str) -> str:
    words = name.split()
    return " ".join(words[:_LONGEST_NAME]) + "…" * (len(words) > _LONGEST_NAME)


def _plain(cell: str) -> str:
    return inline.readable(LINK_TARGET.sub("", cell))


def cell(document: Document, paragraph: int, column: int) -> Cell:
    """Return the cell of a row in a column, which counts from 0 here."""
    row = document.paragraphs[paragraph]
    head = row
    while head.row > 1 and paragraph > 0 and document.paragraphs[paragraph - 1].cells:
        paragraph -= 1
        head = document.paragraphs[paragraph]
    has_a_head = head is not row and len(head.cells) == len(row.cells)
    row_name = _plain(row.cells[0]) if column else ""
    return Cell(row.row, column + 1, row_name, _plain(head.cells[column]) if has_a_head else "")


def cell_at(document: Document, sentence: int, word: int) -> Cell | None:
    """Return the cell that a word of a sentence is in, or that it ends."""
    paragraph = document.sentences[sentence].paragraph
    row = document.paragraphs[paragraph]
    while not document.sentences[sentence].opens_paragraph:
        sentence -= 1
    end = document.sentences[sentence].words.start
    for column, text in enumerate(row.cells):
        end += len((text or EMPTY_CELL).split()) + 1  # for the wall after it
        if word < end or column == len(row.cells) - 1:
            return cell(document, paragraph, column)
    return None


def differing(
    versions: Versions, change: DocumentChange, old: str, new: str
) -> Iterator[tuple[str, str, str]]:
    """Yield a label and both texts of each cell that differs, or else the two texts whole.

    A cell says little by itself, so its label names its row and its column for the reader.
    """
    paragraphs = versions.paragraphs_of(change)
    before, after = (text.split(f" {CELL_WALL} ") for text in (old, new))
    sizes = {len(before), len(after), *(len(paragraph.cells) for paragraph in paragraphs)}
    if len(sizes) > 1 or not all(change.sentences):
        yield "", old, new
        return
    paragraph = versions.new.sentences[change.sentences.b.start].paragraph
    for column, texts in enumerate(zip(before, after, strict=True)):
        old_text, new_text = ("" if text == EMPTY_CELL else text for text in texts)
        if old_text != new_text:
            place = cell(versions.new, paragraph, column)
            names = ", ".join(filter(None, map(_short, (place.row_name, place.column_name))))
            yield f"{names}: " if names else "", old_text, new_text
