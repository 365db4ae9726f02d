"""Reads the paragraphs and tables of the body, or of one header, note or comment."""

import re
from collections.abc import Iterator
from typing import Any

from semsim.workflows.documents import inline
from semsim.workflows.documents.document import CELL_WALL, CONTENTS, Paragraph
from semsim.workflows.documents.formats.rows import MERGED_CELL, marked_row
from semsim.workflows.documents.formats.word import controls, package, tables
from semsim.workflows.documents.formats.word.elements import (
    R,
    attribute,
    child,
    content,
    is_deleted,
    name_of,
)
from semsim.workflows.documents.formats.word.fields import Field
from semsim.workflows.documents.formats.word.file import WordFile
from semsim.workflows.documents.formats.word.fingerprints import unknown
from semsim.workflows.documents.formats.word.line import Line
from semsim.workflows.documents.formats.word.styles import ParagraphFormat, Surroundings

_CONTENTS_STYLE = re.compile(r"(?:toc|index) ?\d|table of (?:figures|authorities)")
_PAGE = r"(?:(?:[A-Z]-)?\d{1,4}(?:[-–]\d{1,4})?|[ivxl]{1,7}|[IVXL]{1,7})"
_PAGE_AT_THE_END = re.compile(rf"(?:\t ?{_PAGE}(?:, {_PAGE})*|{inline.PAGE_NUMBER})\s*$")
_PAGES_IN_AN_INDEX = re.compile(rf"(?:, {_PAGE}){{1,99}}\s*$")


class Story:
    """Reads one flow of text. A field may span several of its paragraphs."""

    def __init__(self, file: WordFile, part: Any) -> None:
        self._file = file
        self._part = part
        self._fields: list[Field] = []

    def paragraphs(self, parent: Any, surroundings: Surroundings) -> Iterator[Paragraph]:
        """Yield the paragraphs and rows within an element. Some may be empty."""
        running_on: list[Any] = []
        for element in _blocks(parent):
            if name_of(element) == "p":
                running_on.append(element)
                if _runs_on(element):
                    continue
            yield from self._paragraph(running_on, surroundings)
            running_on = []
            if name_of(element) != "p":
                yield from self._other_block(element, surroundings)
        yield from self._paragraph(running_on, surroundings)

    def _other_block(self, element: Any, surroundings: Surroundings) -> Iterator[Paragraph]:
        match name_of(element):
            case "tbl":
                yield from self._rows(tables.Table(element, self._file.styles, surroundings))
            case "altChunk":
                embedded = package.related(self._part, element.get(R + "id"))
                if embedded is not None:
                    yield from self._file.read_embedded(embedded)
            case "sdt":
                yield from self._control(element, surroundings)
            case _:  # a run or an equation outside any paragraph, or unknown markup
                line = Line(self._file, self._part, self._fields)
                line.read([element], ParagraphFormat(self._file.styles, None, surroundings))
                yield Paragraph(line.text)
                yield from self._text_boxes(line)

    def _control(self, control: Any, surroundings: Surroundings) -> Iterator[Paragraph]:
        """Yield the paragraphs of a check box or a bound control that is a block of its own."""
        paragraphs = list(self.paragraphs(control, surroundings)) or [Paragraph("")]
        text = self._with_state(control, paragraphs[0].text)
        yield paragraphs[0]._replace(text=text)
        yield from paragraphs[1:]

    def _with_state(self, control: Any, text: str) -> str:
        if bound := self._file.bound_data.other_value(control):
            return f"{text} ({bound})"
        return controls.ticked_box(control, text) or text

    def _paragraph(self, elements: list[Any], surroundings: Surroundings) -> Iterator[Paragraph]:
        """Yield the paragraph that some `w:p` elements make up, and then its text boxes."""
        if not elements:
            return
        line = Line(self._file, self._part, self._fields)
        for element in elements:
            properties = child(element, "pPr")
            paragraph_format = ParagraphFormat(self._file.styles, properties, surroundings)
            line.read(content(element), paragraph_format)
        text = line.text
        is_empty = not text.strip()
        # A deleted mark at the end of a cell or before a table has nothing to run into.
        if is_deleted(paragraph_format.mark) and is_empty and not line.text_boxes:
            return
        section = child(properties, "sectPr")
        if section is not None and not is_deleted(paragraph_format.mark):
            self._file.sections.append(section)

        paragraph = self._file.numbering.paragraph(paragraph_format, text)
        is_unseen = section is not None or paragraph_format.look(paragraph_format.mark).is_vanished
        if not (is_empty and is_unseen):
            paragraph = paragraph._replace(source=tuple(elements))
            yield _as_contents(paragraph, paragraph_format.style_name, line.lists_pages)
        yield from self._text_boxes(line)

    def _text_boxes(self, line: Line) -> Iterator[Paragraph]:
        for box in line.text_boxes:
            inside = Surroundings(box.background, box.is_hidden)
            yield from Story(self._file, self._part).paragraphs(box.content, inside)

    def _rows(self, table: tables.Table) -> Iterator[Paragraph]:
        for index, row in enumerate(table.rows):
            if name_of(row) != "tr":
                yield Paragraph(unknown(row, self._part))
                continue
            texts: list[str] = []
            for cell in table.cells(index):
                texts += [""] * cell.skipped
                texts.append(self._cell_text(cell).strip() or cell.shading)
                texts += [MERGED_CELL] * cell.covered
            paragraph = marked_row(texts, index + 1)
            if paragraph.cells:
                yield paragraph._replace(source=(row,))

    def _cell_text(self, cell: tables.Cell) -> str:
        has_no_paragraph = next(content(cell.element), None) is None  # which Word does not allow
        if name_of(cell.element) != "tc" or has_no_paragraph:
            return unknown(cell.element, self._part)
        if cell.is_merged:
            return self._merged_cell_text(cell)
        text = on_one_line(list(self.paragraphs(cell.element, cell.surroundings)))
        holder = cell.element.getparent().getparent()
        return self._with_state(holder, text) if name_of(holder) == "sdt" else text

    def _merged_cell_text(self, cell: tables.Cell) -> str:
        if child(cell.element, "p", "r") is None and len(list(content(cell.element))) == 1:
            return MERGED_CELL  # so that an empty numbered paragraph is not counted
        unseen = cell.surroundings._replace(is_hidden=True)
        return f"{MERGED_CELL} {on_one_line(list(self.paragraphs(cell.element, unseen)))}"


def on_one_line(paragraphs: list[Paragraph]) -> str:
    """Return the text of a cell, note or comment. A wall parts the rows of a table within it."""
    text = ""
    follows_a_row = False
    for paragraph in paragraphs:
        if paragraph.line:
            text += f" {CELL_WALL} " if follows_a_row and paragraph.cells else " "
            text += paragraph.line
            follows_a_row = bool(paragraph.cells)
    return text.strip()


def _runs_on(paragraph: Any) -> bool:
    """Return whether the next paragraph continues one: its mark is deleted or it is a drop cap."""
    is_a_drop_cap = attribute(child(paragraph, "pPr", "framePr"), "dropCap") in ("drop", "margin")
    return is_a_drop_cap or is_deleted(child(paragraph, "pPr", "rPr"))


def _blocks(parent: Any) -> Iterator[Any]:
    """Yield the blocks within an element, without deleted tables and with plain controls opened."""
    for element in content(parent):
        name = name_of(element)
        if name == "sdt" and not controls.has_a_state(element):
            yield from _blocks(element)
        elif name != "tbl" or next(tables.members(element), None) is not None:
            yield element


def _as_contents(paragraph: Paragraph, style_name: str, is_in_a_list_field: bool) -> Paragraph:
    """Return a paragraph as a line of a table of contents or an index, if it is one.

    It takes two signs of that, since an edit to such a line counts for little.
    """
    has_the_style = _CONTENTS_STYLE.fullmatch(style_name) is not None
    if not is_in_a_list_field:
        is_in_a_list_field = controls.is_in_a_table_of_contents(paragraph.source[0])
    if not (has_the_style or is_in_a_list_field):
        return paragraph
    pages = _PAGES_IN_AN_INDEX if style_name.startswith("index") else _PAGE_AT_THE_END
    text = pages.sub("", paragraph.text)
    if text == paragraph.text:
        text = _PAGE_AT_THE_END.sub("", text)
    if text != paragraph.text or (has_the_style and is_in_a_list_field):
        return paragraph._replace(text=text, part=CONTENTS, level=0)
    return paragraph
