"""Turns the lines of one or two PDFs into paragraphs, whatever their pages and margins."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from semsim.pipeline.parsing.punctuation import ENDS_A_THOUGHT
from semsim.workflows.documents.document import (
    COMMENT,
    CONTENTS,
    FOOTNOTE,
    Paragraph,
    table_row,
)
from semsim.workflows.documents.formats.contents import contents_among
from semsim.workflows.documents.formats.pdf.evidence import Evidence
from semsim.workflows.documents.formats.pdf.file import PdfFile
from semsim.workflows.documents.formats.pdf.footnotes import take_footnotes
from semsim.workflows.documents.formats.pdf.margins import take_margins
from semsim.workflows.documents.formats.pdf.page import Line, Page, Word, usual_size
from semsim.workflows.documents.formats.pdf.prose import Prose, heading_levels
from semsim.workflows.documents.formats.pdf.tables import TableRow, with_rows
from semsim.workflows.documents.formats.rows import MERGED_CELL, marked_row

_Block = Paragraph | TableRow | list[Line]
"""A finished paragraph, a table's row, or the lines of a paragraph of running text."""


def pdf_paragraphs(files: Sequence[PdfFile], guide: Sequence[Paragraph]) -> list[list[Paragraph]]:
    """Return the paragraphs of each PDF. If only one version is a PDF, `guide` is the other."""
    margins = take_margins([file.pages for file in files], guide)
    sizes = [
        usual_size(word for line in _lines(file.pages) for word in line.words) for file in files
    ]
    notes = [take_footnotes(file.pages, size) for file, size in zip(files, sizes, strict=True)]
    lines = [line for file in files for line in _lines(file.pages)]
    lines += [line for of_file in notes for note in of_file for line in note]
    evidence = Evidence((text for each in guide for text in each.cells or [each.line]), lines)
    if guide:
        for line in lines:
            for word in line.words:
                word.link = ""

    versions = []
    cut_rows: set[tuple[str, ...]] = set()
    for file, size, footnotes, heads in zip(files, sizes, notes, margins, strict=True):
        paragraphs = list(_body(file.pages, size, evidence, cut_rows))
        paragraphs += map(Paragraph, file.attachments)
        for number, note in enumerate(footnotes, 1):
            paragraphs.append(Paragraph(evidence.joined(note), marker=f"[{number}]", part=FOOTNOTE))
        paragraphs += heads
        for page in file.pages:
            paragraphs += [Paragraph(comment, part=COMMENT) for comment in page.comments if comment]
        versions.append(paragraphs)
    # A page's first row has a rule above it even where its cells are merged with those before.
    return [
        [table_row(each.cells, each.row) if each.cells in cut_rows else each for each in version]
        for version in versions
    ]


def _lines(pages: Sequence[Page]) -> list[Line]:
    return [line for page in pages for line in page.lines]


def _body(
    pages: Sequence[Page], size: float, evidence: Evidence, cut_rows: set[tuple[str, ...]]
) -> Iterator[Paragraph]:
    """Yield the paragraphs of the body, and add to `cut_rows` each row that opens a page."""
    lines = []
    for number, page in enumerate(pages):
        if page.scan:
            lines.append(Line([Word.filling(page.frame, page.scan)], number))
        lines += page.lines
    prose = Prose(lines, size, evidence)
    blocks: list[_Block] = []
    runs = groupby(_with_contents(lines), key=lambda each: isinstance(each, Line))
    for is_text, run in runs:
        members = list(run)
        if is_text:
            text = [member for member in members if isinstance(member, Line)]
            blocks += _blocks(with_rows(text, prose.usual_step, evidence), prose)
        else:
            blocks += [member for member in members if isinstance(member, Paragraph)]

    styles = [prose.heading_style(block) if isinstance(block, list) else None for block in blocks]
    levels = heading_levels(style for style in styles if style)
    for block, style in zip(blocks, styles, strict=True):
        if isinstance(block, list):
            whole = evidence.joined(block)
            marker = prose.marker(block[0])
            if not whole.startswith(marker):
                marker = ""
            yield Paragraph(whole.removeprefix(marker), levels[style] if style else 0, marker)
        elif isinstance(block, TableRow):
            texts = [evidence.joined(cell) for cell in block.cells]
            for column in block.merged_columns:
                texts[column] = MERGED_CELL
            row = marked_row(texts, block.number)
            if block.opens_a_page and row.cells:
                cut_rows.add(row.cells)
            yield row
        else:
            yield block


def _with_contents(lines: Sequence[Line]) -> Iterator[Line | Paragraph]:
    """Yield the lines, with a paragraph in place of those of each entry of a table of contents."""
    levels: list[list[Line]] = []
    for line in lines:
        last = levels[-1][-1] if levels else None
        if last and last.page == line.page and line.is_level_with(last) and not line.cell:
            levels[-1].append(line)
        else:
            levels.append([line])
    texts = ["\t".join(line.text for line in level) for level in levels]
    entries = contents_among(texts, pages=lines[-1].page + 1 if lines else 0)
    for place, level in enumerate(levels):
        if place not in entries:
            yield from level
        elif entries[place]:
            yield Paragraph(entries[place], part=CONTENTS)


def _blocks(members: Sequence[Line | TableRow], prose: Prose) -> Iterator[_Block]:
    """Yield rows and paragraphs. A picture within a sentence comes after its paragraph."""
    paragraph: list[Line] = []
    objects: list[Paragraph] = []
    for member in members:
        if isinstance(member, Line) and member.is_an_object:
            objects.append(Paragraph(member.text))
            continue
        is_open = paragraph and not (objects and ENDS_A_THOUGHT.search(paragraph[-1].text))
        if (
            is_open
            and isinstance(member, Line)
            and not prose.starts_a_paragraph(paragraph[-1], member)
        ):
            paragraph.append(member)
            continue
        if paragraph:
            yield paragraph
        yield from objects
        objects = []
        if isinstance(member, Line):
            paragraph = [member]
        else:
            paragraph = []
            yield member
    if paragraph:
        yield paragraph
    yield from objects
