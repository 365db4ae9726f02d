"""Goes through the parts of a Word file: body, notes, headers, footers and comments."""

from collections.abc import Iterator
from typing import Any

from semsim.errors import InputError
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    COMMENT,
    ENDNOTE,
    FOOTER,
    FOOTNOTE,
    HEADER,
    Paragraph,
)
from semsim.workflows.documents.formats import markup
from semsim.workflows.documents.formats.word import package
from semsim.workflows.documents.formats.word.drawings import Drawing
from semsim.workflows.documents.formats.word.elements import R, W, by_attribute, child
from semsim.workflows.documents.formats.word.file import WordFile
from semsim.workflows.documents.formats.word.indents import with_depths
from semsim.workflows.documents.formats.word.margins import margin_lines
from semsim.workflows.documents.formats.word.story import Story, on_one_line
from semsim.workflows.documents.formats.word.styles import Surroundings
from semsim.workflows.tables.decoding import decoded

# A small archive can unpack to more than memory holds. These limits are chosen, not measured.
_MOST_XML_BYTES = 100_000_000
_MOST_BYTES = 500_000_000

_TRACKED = [
    W + name
    for name in (
        "ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "cellMerge",
        "rPrChange", "pPrChange", "numberingChange",
    )
]  # fmt: skip


def read_word(name: str, content: bytes) -> tuple[list[Paragraph], list[Paragraph], list[str]]:
    """Return the body with its notes; the headers, footers and comments; and warnings."""
    reader = _Reader(name)
    try:
        body, margins = reader.read(content)
    except InputError:
        raise
    except Exception as error:  # python-docx passes on whatever its parsers raise
        raise InputError(f"{name} is damaged, or no Word file. Save it again as DOCX.") from error
    warnings = []
    if reader.has_tracked_changes:
        warnings.append(f"{name} has tracked changes, which are taken as accepted.")
    return body, margins, warnings


class _Reader:
    """Reads a file and the documents that are embedded in it, which share the limits on size."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._xml_bytes = 0
        self._bytes = 0
        self.has_tracked_changes = False

    def read(self, content: bytes) -> tuple[list[Paragraph], list[Paragraph]]:
        self._count(*package.unpacked_sizes(content))
        document = package.opened(content)
        file = WordFile(document, self._embedded)
        root = child(document.element, "body")
        body = with_depths(list(Story(file, file.main_part).paragraphs(root, file.page)), file)
        file.sections.append(child(root, "sectPr"))
        body += _notes(file)
        margins = [*_page_picture(file), *margin_lines(file, HEADER), *margin_lines(file, FOOTER)]
        margins += _comments(file)

        sources = {element for paragraph in body + margins for element in paragraph.source}
        for tree in {root, *(element.getroottree().getroot() for element in sources)}:
            if tree is not None and next(tree.iter(*_TRACKED), None) is not None:
                self.has_tracked_changes = True
        return body, margins

    def _count(self, xml_bytes: int, all_bytes: int) -> None:
        self._xml_bytes += xml_bytes
        self._bytes += all_bytes
        if self._xml_bytes > _MOST_XML_BYTES or self._bytes > _MOST_BYTES:
            raise InputError(
                f"{self._name} unpacks to more than {_MOST_XML_BYTES / 1e6:.0f} MB of text or "
                f"{_MOST_BYTES / 1e6:.0f} MB in all, which is the limit. Compare it in parts."
            )

    def _embedded(self, part: Any) -> list[Paragraph]:
        """Return the paragraphs of a file that Word merges into the text on opening."""
        content = part.blob
        if content.startswith(b"PK\x03\x04"):
            body, margins = self.read(content)
            return [paragraph._replace(source=()) for paragraph in body + margins]
        self._count(len(content), len(content))
        if "html" in part.content_type and not content.lstrip().startswith(b"MIME-Version"):
            return markup.read_html(self._name, decoded(self._name, content))
        if part.content_type == "text/plain":
            return [Paragraph(line) for line in decoded(self._name, content).splitlines()]
        return [Paragraph(inline.unread(inline.EMBEDDED_FILE, content))]


def _notes(file: WordFile) -> Iterator[Paragraph]:
    """Yield the footnotes and then the endnotes that the text refers to, each in that order."""
    for kind in (FOOTNOTE, ENDNOTE):
        part = file.part(f"{kind}s")
        notes = by_attribute(package.root_of(part), kind, "id")
        for (kind_of_note, note_id), number in list(file.notes.items()):
            if kind_of_note == kind and note_id in notes:
                note = _as_one_paragraph(file, part, notes[note_id], file.page)
                yield note._replace(marker=f"[{number}]", part=kind)


def _comments(file: WordFile) -> Iterator[Paragraph]:
    """Yield the comments that the text refers to, in that order."""
    part = file.part("comments")
    comments = by_attribute(package.root_of(part), "comment", "id")
    for comment_id in dict.fromkeys(file.comment_ids):
        if comment_id in comments:
            comment = _as_one_paragraph(file, part, comments[comment_id], Surroundings())
            yield comment._replace(part=COMMENT)


def _as_one_paragraph(
    file: WordFile, part: Any, element: Any, surroundings: Surroundings
) -> Paragraph:
    paragraphs = list(Story(file, part).paragraphs(element, surroundings))
    source = tuple(element for paragraph in paragraphs for element in paragraph.source)
    return Paragraph(on_one_line(paragraphs), source=source)


def _page_picture(file: WordFile) -> list[Paragraph]:
    """Return the picture behind every page as a line of the header, if there is one."""
    fill = child(file.background, "v:background", "v:fill")
    if fill is None or not fill.get(R + "id"):
        return []
    return [Paragraph(Drawing(file.background, file.main_part).text, part=HEADER)]
