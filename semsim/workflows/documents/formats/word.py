"""A DOCX file as it reads with its tracked changes accepted."""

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

MOST_XML_BYTES, _MOST_BYTES = 100_000_000, 500_000_000
_TRACKED = [qn(f"w:{name}") for name in ("ins", "del", "moveFrom", "moveTo")]
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def read_word(name: str, content: bytes) -> tuple[list[Paragraph], list[Paragraph], list[str]]:
    """The body with its notes, the headers and footers, and what the user should know."""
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
    return str(element.tag).rpartition("}")[2]


def _is_removed(properties: Any) -> bool:
    return properties is not None and any(_name(own) in ("del", "moveFrom") for own in properties)


class _WordFile:
    def __init__(self, document: Any) -> None:
        self._document, self._part = document, document.part
        numbering = next((parse_xml(own.blob) for own in self._parts("numbering")), None)
        self._numbering = Numbering(numbering, document.styles.element)
        self._notes: dict[tuple[str, str], int] = {}
        self._link_fields: list[str] = []

    def _parts(self, kind: str) -> list[Any]:
        relations = self._document.part.rels.values()
        return [own.target_part for own in relations if own.reltype.endswith(f"/{kind}")]

    def read(self, name: str) -> tuple[list[Paragraph], list[Paragraph], list[str]]:
        roots = [self._document.element.body]
        body, notes, margins = list(self._blocks(roots[0])), {}, list[Paragraph]()
        for kind in ("footnote", "endnote"):
            for part in self._parts(f"{kind}s"):
                self._part = part
                roots.append(parse_xml(part.blob))
                for note in roots[-1]:
                    if number := self._notes.get((kind, note.get(qn("w:id")))):
                        text = " ".join(own.text for own in self._blocks(note))
                        notes[number] = Paragraph(text, marker=f"[{number}]")
        for part in self._parts("header") + self._parts("footer"):
            self._part = part
            margins += self._blocks(parse_xml(part.blob))
        is_tracked = any(next(root.iter(*_TRACKED), None) is not None for root in roots)
        remarks = [f"{name} has tracked changes, which are taken as accepted."] * is_tracked
        if next(roots[0].iter(qn("w:altChunk")), None) is not None:
            remarks.append(f"{name} embeds another file, which is not compared. Save it in Word.")
        return body + [notes[k] for k in sorted(notes)], list(dict.fromkeys(margins)), remarks

    def _blocks(self, parent: Any) -> Iterator[Paragraph]:
        carried = ""  # from paragraphs whose ends were deleted
        for element in parent:
            name = _name(element)
            if name == "p":
                carried += self._text(element)
                if _is_removed(element.find(f"{qn('w:pPr')}/{qn('w:rPr')}")):
                    continue
                yield self._numbering.paragraph(element.find(qn("w:pPr")), carried)
                carried = ""
                yield from self._text_boxes(element)
            elif name == "tr" and not _is_removed(element.find(qn("w:trPr"))):
                cells = (
                    c
                    for c in element.iter(qn("w:tc"))
                    if next(c.iterancestors(element.tag)) is element
                )
                yield table_row(
                    " ".join(f"{own.marker} {own.text}" for own in self._blocks(cell))
                    for cell in cells
                )
            elif name not in _UNSEEN and name != "tr":
                yield from self._blocks(element)
        if carried:
            yield Paragraph(carried)

    def _text_boxes(self, parent: Any) -> Iterator[Paragraph]:
        for element in parent:
            if _name(element) == "txbxContent":
                yield from self._blocks(element)
            elif _name(element) not in _UNSEEN:
                yield from self._text_boxes(element)

    def _text(self, element: Any) -> str:
        name = _name(element)
        if name in _UNSEEN or name in _CHARACTERS:
            return _CHARACTERS.get(name, "")
        if name == "t":
            return element.text or ""
        if name == "sym":
            return chr(int(element.get(qn("w:char"), "20"), 16))
        if name in ("footnoteReference", "endnoteReference"):
            note = name.removesuffix("Reference"), element.get(qn("w:id"))
            return f" [{self._notes.setdefault(note, len(self._notes) + 1)}]"
        if name in ("fldChar", "instrText"):
            return self._field(element)
        text = "".join(map(self._text, element))
        if name == "hyperlink" and (relation := self._part.rels.get(element.get(qn("r:id")))):
            return linked(text, relation.target_ref)
        strike = element.find(f"{qn('w:rPr')}/{qn('w:strike')}") if name == "r" else None
        is_struck = strike is not None and value(strike) not in ("0", "false")
        return f"~~{text}~~" if is_struck and text.strip() else text

    def _field(self, element: Any) -> str:
        """A link that is written as a field has its target before its text."""
        kind = element.get(qn("w:fldCharType"))
        if kind == "begin":
            self._link_fields.append("")
        elif kind is None and self._link_fields:
            self._link_fields[-1] += element.text or ""
        elif kind == "end" and self._link_fields:
            link = _LINK_FIELD.match(self._link_fields.pop())
            return linked("", link[1]) if link else ""
        return ""
