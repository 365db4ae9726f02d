"""Builds a Word file, with real headings, lists and tables, for a version in another format."""

from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Inches, Pt

from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.render.tracked_changes.built_lists import INDENT, ListBuilder
from semsim.render.tracked_changes.elements import Element, child, make, make_text, remove, w
from semsim.render.tracked_changes.lists import Lists
from semsim.render.tracked_changes.package import Sources, WordPackage
from semsim.render.typography import without_controls
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    BODY,
    COMMENT,
    FOOTER,
    HEADER,
    Document,
    Paragraph,
)

_DEEPEST_HEADING = 6
_TEXT_WIDTH = 9360
"""In twentieths of a point: that of the template's page, less an inch on either side."""
_NARROWEST_COLUMN = 8
"""In characters, as is the next. They bound how much a column's text adds to its width."""
_WIDEST_COLUMN = 40
_CODE_STYLE = "Code"
_TABLE_STYLE = "TableGrid"
_NEEDLESS_PARTS = ("/thumbnail", "/stylesWithEffects", "/customXml")


def built(document: Document, other: Document, age: str) -> tuple[WordPackage, Sources]:
    """Return a version as a Word file.

    A picture cannot be shown, so a note stands for it. If the other version lacks that picture,
    the note has `age` in it, as in `[old picture]`, and so becomes a change.
    """
    builder = _Builder(set(inline.unread_in(other.text)), age)
    return builder.package, builder.add_all(document)


class _Builder:
    """Adds paragraphs to an empty file."""

    def __init__(self, shared_objects: set[inline.Unread], age: str) -> None:
        self.package = WordPackage(_empty_document())
        self._shared_objects = shared_objects
        self._age = age
        self._lists = ListBuilder(Lists(self.package))

    def add_all(self, document: Document) -> Sources:
        sources: list[list[Element]] = []
        tables: list[Element] = []
        for paragraph in document.paragraphs:
            if paragraph.part == COMMENT:
                sources.append([])
            elif paragraph.part in (HEADER, FOOTER):
                sources.append([self._add_to_margin(paragraph)])
            elif paragraph.cells:
                if paragraph.row == 1 or not self._ends_with_a_table():
                    tables.append(self._add_block(make("tbl")))
                tables[-1].append(self._row(paragraph))
                sources.append([tables[-1][-1]])
            else:
                sources.append([self._add_block(self._paragraph(paragraph))])
        if self._ends_with_a_table() or not self.package.document.paragraphs:
            self.package.body[-1].addprevious(make("p"))
        for table in tables:
            _lay_out(table)
        return sources

    def _ends_with_a_table(self) -> bool:
        last = self.package.body[-1].getprevious()
        return last is not None and last.tag == w("tbl")

    def _add_block(self, block: Element) -> Element:
        section = self.package.body[-1]
        if self._ends_with_a_table():
            section.addprevious(make("p"))  # keeps it apart from the table
        section.addprevious(block)
        return block

    def _add_to_margin(self, paragraph: Paragraph) -> Element:
        margin = getattr(self.package.document.sections[0], paragraph.part)
        if margin.is_linked_to_previous:
            remove(margin.paragraphs[0]._p)  # Asking for it makes the margin, with one paragraph.
        element = margin.add_paragraph(style=paragraph.part.title())._p
        element.extend(self._runs(paragraph.line))
        return element

    def _paragraph(self, paragraph: Paragraph) -> Element:
        settings = make("pPr")
        level = paragraph.level
        if level >= UNMARKED_LEVEL:
            level = 0 if paragraph.depth else level - UNMARKED_LEVEL + 1
        if paragraph.is_code:
            settings.append(make("pStyle", val=_CODE_STYLE))
        elif level:
            settings.append(make("pStyle", val=f"Heading{min(level, _DEEPEST_HEADING)}"))

        text = paragraph.line
        if paragraph.marker and paragraph.text and paragraph.part == BODY and not paragraph.is_code:
            marker = without_controls(paragraph.marker)
            settings.append(self._lists.numbering(marker, paragraph.depth))
            text = paragraph.text
        elif paragraph.depth:
            settings.append(make("ind", left=INDENT * paragraph.depth))
        return make("p", settings, *self._runs(text))

    def _row(self, paragraph: Paragraph) -> Element:
        return make("tr", *(make("tc", make("p", *self._runs(text))) for text in paragraph.cells))

    def _runs(self, text: str) -> list[Element]:
        words = text.split(" ")
        for place, word in enumerate(words):
            for found in set(inline.unread_in(word)) - self._shared_objects:
                words[place] = inline.readable(word).replace(
                    found.noun, f"{self._age} {found.noun}"
                )
        shown = without_controls(inline.readable(" ".join(words)))
        return [make("r", make_text(shown))] if shown else []


def _empty_document() -> Any:
    """Return python-docx's template without its author, and with the styles that are needed."""
    document = docx.Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    for relations in (document.part.package.rels, document.part.rels):
        for key, relation in list(relations.items()):
            if relation.reltype.endswith(_NEEDLESS_PARTS):
                del relations[key]
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(1)

    code = document.styles.add_style(_CODE_STYLE, WD_STYLE_TYPE.PARAGRAPH)
    code.font.name = "Courier New"
    code.font.size = Pt(9.5)
    code.paragraph_format.space_after = Pt(6)
    code.element.pPr.append(make("contextualSpacing"))
    first_row = make("tblStylePr", make("rPr", make("b")), type="firstRow")
    document.styles["Table Grid"].element.append(first_row)
    return document


def _lay_out(table: Element) -> None:
    """Give a table its properties, and columns that are wider where they have more text."""
    lengths: dict[int, int] = {}
    for row in table:
        for column, cell in enumerate(row):
            text = child(cell, "p", "r", "t")
            length = min(0 if text is None else len(text.text), _WIDEST_COLUMN)
            lengths[column] = max(lengths.get(column, _NARROWEST_COLUMN), length)
    widths = [_TEXT_WIDTH * length // sum(lengths.values()) for length in lengths.values()]
    settings = make(
        "tblPr",
        make("tblStyle", val=_TABLE_STYLE),
        make("tblW", w=_TEXT_WIDTH, type="dxa"),
        make("tblLook", val="0020", firstRow=1),
    )
    table[:0] = [settings, make("tblGrid", *(make("gridCol", w=width) for width in widths))]
