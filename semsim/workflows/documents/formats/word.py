"""Reads a DOCX file as it is with its tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from semsim.errors import InputError
from semsim.workflows.documents.document import Paragraph, table_row
from semsim.workflows.documents.formats.markup import linked
from semsim.workflows.documents.formats.word_numbering import Numbering, value

# A small archive can unpack to more than memory holds. These limits are chosen, not measured.
MOST_XML_BYTES = 100_000_000
_MOST_BYTES = 500_000_000

_TRACKED = [qn(f"w:{name}") for name in ("ins", "del", "moveFrom", "moveTo")]
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def read_word(name: str, content: bytes) -> tuple[list[Paragraph], list[Paragraph], list[str]]:
    """Return the body with its footnotes, the headers and footers, and warnings for the user."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
        of_text = sum(size for path, size in sizes.items() if path.endswith((".xml", ".rels")))
        if of_text > MOST_XML_BYTES or sum(sizes.values()) > _MOST_BYTES:
            raise InputError(
                f"{name} unpacks to more than {MOST_XML_BYTES / 1e6:.0f} MB of text or "
                f"{_MOST_BYTES / 1e6:.0f} MB in all, which is the limit. Compare it in parts."
            )
        return _WordFile(docx.Document(io.BytesIO(content))).read(name)
    except InputError:
        raise
    except Exception as error:  # python-docx passes on whatever its parsers raise
        raise InputError(f"{name} is damaged, or no Word file. Save it again as DOCX.") from error


def _name(element: Any) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _is_removed(properties: Any) -> bool:
    if properties is None:
        return False
    return any(_name(child) in ("del", "moveFrom") for child in properties)


def _is_struck(run: Any) -> bool:
    strike = run.find(f"{qn('w:rPr')}/{qn('w:strike')}")
    return strike is not None and value(strike) not in ("0", "false")


class _WordFile:
    """Walks through a document's XML once, counting its lists and notes on the way."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._part = document.part
        """The part that is being read. Each has its own table of link targets."""
        rules = self._parts("numbering")
        self._numbering = Numbering(
            parse_xml(rules[0].blob) if rules else None, document.styles.element
        )
        self._note_numbers: dict[tuple[str, str], int] = {}
        """By kind and id, in the order in which the text refers to them."""
        self._open_fields: list[str] = []
        """The instruction of each field that has begun and not yet ended."""
        self._has_tracked_changes = False

    def read(self, name: str) -> tuple[list[Paragraph], list[Paragraph], list[str]]:
        body = self._document.element.body
        self._look_for_tracked_changes(body)
        paragraphs = list(self._blocks(body))
        paragraphs += self._notes()
        warnings = []
        if self._has_tracked_changes:
            warnings.append(f"{name} has tracked changes, which are taken as accepted.")
        if next(body.iter(qn("w:altChunk")), None) is not None:
            warnings.append(f"{name} embeds another file, which is not compared. Save it in Word.")
        return paragraphs, self._margins(), warnings

    def _parts(self, kind: str) -> list[Any]:
        relations = self._document.part.rels.values()
        return [
            relation.target_part for relation in relations if relation.reltype.endswith(f"/{kind}")
        ]

    def _look_for_tracked_changes(self, root: Any) -> None:
        if next(root.iter(*_TRACKED), None) is not None:
            self._has_tracked_changes = True

    def _notes(self) -> list[Paragraph]:
        """Return the footnotes and endnotes that the text refers to, in that order."""
        notes = {}
        for kind in ("footnote", "endnote"):
            for part in self._parts(f"{kind}s"):
                self._part = part
                root = parse_xml(part.blob)
                self._look_for_tracked_changes(root)
                for note in root:
                    number = self._note_numbers.get((kind, note.get(qn("w:id"))))
                    if number:
                        text = " ".join(paragraph.text for paragraph in self._blocks(note))
                        notes[number] = Paragraph(text, marker=f"[{number}]")
        return [notes[number] for number in sorted(notes)]

    def _margins(self) -> list[Paragraph]:
        """Return the distinct paragraphs of the headers and footers."""
        paragraphs: list[Paragraph] = []
        for part in self._parts("header") + self._parts("footer"):
            self._part = part
            paragraphs += self._blocks(parse_xml(part.blob))
        return list({paragraph.line: paragraph for paragraph in paragraphs}.values())

    def _blocks(self, parent: Any) -> Iterator[Paragraph]:
        text = ""
        source: tuple[Any, ...] = ()
        for element in parent:
            name = _name(element)
            if name == "p":
                text += self._text(element)
                source += (element,)
                if _is_removed(element.find(f"{qn('w:pPr')}/{qn('w:rPr')}")):
                    continue  # its end was deleted, so its text runs on in the next paragraph
                paragraph = self._numbering.paragraph(element.find(qn("w:pPr")), text)
                yield paragraph._replace(source=source)
                text = ""
                source = ()
                yield from self._text_boxes(element)
            elif name == "tr":
                if not _is_removed(element.find(qn("w:trPr"))):
                    yield table_row(self._cells(element))._replace(source=(element,))
            elif name not in _UNSEEN:
                yield from self._blocks(element)
        if text:
            yield Paragraph(text)

    def _cells(self, row: Any) -> Iterator[str]:
        """Yield the text of each cell of a row. A table within a cell is part of that text."""
        for cell in row.iter(qn("w:tc")):
            if next(cell.iterancestors(row.tag)) is row:
                yield " ".join(paragraph.line for paragraph in self._blocks(cell))

    def _text_boxes(self, parent: Any) -> Iterator[Paragraph]:
        for element in parent:
            if _name(element) == "txbxContent":
                yield from self._blocks(element)
            elif _name(element) not in _UNSEEN:
                yield from self._text_boxes(element)

    def _text(self, element: Any) -> str:
        name = _name(element)
        if name in _UNSEEN:
            return ""
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name == "t":
            return element.text or ""
        if name == "sym":
            return chr(int(element.get(qn("w:char"), "20"), 16))
        if name in ("footnoteReference", "endnoteReference"):
            note = name.removesuffix("Reference"), element.get(qn("w:id"))
            number = self._note_numbers.setdefault(note, len(self._note_numbers) + 1)
            return f" [{number}]"
        if name in ("fldChar", "instrText"):
            return self._field(element)

        text = "".join(self._text(child) for child in element)
        if name == "hyperlink" and (relation := self._part.rels.get(element.get(qn("r:id")))):
            return linked(text, relation.target_ref)
        if name == "r" and text.strip() and _is_struck(element):
            return f"~~{text}~~"
        return text

    def _field(self, element: Any) -> str:
        """Return a link's target at the end of its field, and nothing for a field's other parts.

        A link that is written as a field has its target before its text.
        """
        kind = element.get(qn("w:fldCharType"))
        if kind == "begin":
            self._open_fields.append("")
        elif kind is None and self._open_fields:  # a piece of its instruction
            self._open_fields[-1] += element.text or ""
        elif kind == "end" and self._open_fields:
            link = _LINK_FIELD.match(self._open_fields.pop())
            if link:
                return linked("", link[1])
        return ""
