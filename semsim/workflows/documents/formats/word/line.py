"""Reads the runs of a paragraph as one line of text."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.markup import linked
from semsim.workflows.documents.formats.word import controls, package, symbols
from semsim.workflows.documents.formats.word.drawings import Drawing, TextBox
from semsim.workflows.documents.formats.word.elements import (
    R,
    attribute,
    child,
    content,
    name_of,
    value,
)
from semsim.workflows.documents.formats.word.equations import equation
from semsim.workflows.documents.formats.word.fields import Field, with_anchor
from semsim.workflows.documents.formats.word.file import WordFile
from semsim.workflows.documents.formats.word.fingerprints import unknown
from semsim.workflows.documents.formats.word.styles import Look, ParagraphFormat

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": " ",
    "cr": " ",
    "noBreakHyphen": "-",
    "pgNum": inline.PAGE_NUMBER,
}
_LAYOUT = (
    "softHyphen", "footnoteRef", "endnoteRef", "annotationRef", "separator",
    "continuationSeparator",
)  # fmt: skip
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_OVERRIDES = {"ltr": "\u202d", "rtl": "\u202e"}
"""Unicode's characters that force the direction of text, and so may show it backwards."""
_END_OF_OVERRIDE = "\u202c"


class _Piece(NamedTuple):
    text: str
    look: Look
    link: str


class Line:
    """Collects a paragraph's text, so that it does not depend on how it is split into runs."""

    def __init__(self, file: WordFile, part: Any, fields: list[Field]) -> None:
        """`fields` are those that are open, and is kept up to date, since one may run on."""
        self._file = file
        self._part = part
        self._fields = fields
        for field in fields:
            field.start = 0
        self._pieces: list[_Piece] = []
        self._link = ""
        self.text_boxes: list[TextBox] = []
        self.lists_pages = any(field.lists_pages for field in fields)
        """Whether it stands in the field of a table of contents or an index."""

    @property
    def text(self) -> str:
        text = ""
        for link, pieces in groupby(self._pieces, lambda piece: piece.link):
            words = _joined(list(pieces))
            if link and words.strip():
                words = linked(words.rstrip(), link) + words[len(words.rstrip()) :]
            text += words
        return text

    def read(self, elements: Iterable[Any], paragraph_format: ParagraphFormat) -> None:
        """Add the runs and other elements of a paragraph."""
        self._format = paragraph_format
        for element in elements:
            self._read(element, paragraph_format.look(None))

    def _read_within(self, parent: Any, look: Look) -> None:
        for element in content(parent):
            self._read(element, look)

    def _read(self, element: Any, look: Look) -> None:
        name = name_of(element)
        match name:
            case "r":
                self._read_within(element, self._format.look(child(element, "rPr")))
            case "t" | "delText":
                self._add(look.shown(_text_of(element)), look)
            case "sym" | "w16se:symEx":
                code, font = attribute(element, "char"), attribute(element, "font")
                glyph = symbols.of_hexadecimal(code, font)
                self._add(Look(shift=look.shift).shown(glyph), look)
            case "instrText" | "delInstrText":
                self._instruct(element.text or "", look)
            case "fldChar":
                self._field_character(element, look)
            case "fldSimple":
                self._simple_field(element, look)
            case "hyperlink":
                self._hyperlink(element, look)
            case "sdt":
                self._control(element, look)
            case "footnoteReference" | "endnoteReference":
                kind = name.removesuffix("Reference")
                number = self._file.note_number(kind, attribute(element, "id") or "")
                self._add(f" [{number}]", look)
            case "commentReference":
                self._file.comment_ids.append(attribute(element, "id") or "")
            case "drawing" | "pict" | "object":
                self._drawing(element, look)
            case "m:oMath" | "m:oMathPara":
                self._add(equation(element, self._part, self._format), Look())
            case "ruby":
                self._read_within(child(element, "rubyBase"), look)
                self._add("(", look)
                self._read_within(child(element, "rt"), look)
                self._add(")", look)
            case "bdo":
                self._add(_OVERRIDES.get(value(element) or "", ""), Look())
                self._read_within(element, look)
                self._add(_END_OF_OVERRIDE, Look())
            case _ if name in _CHARACTERS:
                self._add(_CHARACTERS[name], look)
            case _ if name not in _LAYOUT:
                self._add(unknown(element, self._part), look)

    def _add(self, text: str, look: Look) -> None:
        if text:
            link = self._link
            for field in self._fields:
                link = field.link or link
            self._pieces.append(_Piece(text, look, link))

    def _drawing(self, element: Any, look: Look) -> None:
        drawing = Drawing(element, self._part)
        self._add(drawing.text, Look(inline.HIDDEN if look.is_vanished else ""))
        for box in drawing.text_boxes:
            self.text_boxes.append(box._replace(is_hidden=box.is_hidden or look.is_vanished))

    def _hyperlink(self, element: Any, look: Look) -> None:
        outer_link = self._link
        address = package.address(self._part, element.get(R + "id"))
        self._link = with_anchor(address, attribute(element, "anchor"))
        self._read_within(element, look)
        self._link = outer_link

    def _control(self, control: Any, look: Look) -> None:
        start = len(self._pieces)
        self._read_within(control, look)
        if (box := controls.ticked_box(control, self._text_from(start))) is not None:
            self._replace_from(start, box, look)
        elif bound := self._file.bound_data.other_value(control):
            self._add(f" ({bound})", look)

    def _text_from(self, start: int) -> str:
        return "".join(piece.text for piece in self._pieces[start:])

    def _replace_from(self, start: int, text: str, look: Look) -> None:
        """Replace the last pieces by a text that is hidden or struck out if they were."""
        if self._pieces[start:]:
            look = self._pieces[start].look
        del self._pieces[start:]
        self._add(text, look)

    def _instruct(self, text: str, look: Look) -> None:
        """Add to the instruction of the innermost field that still takes one."""
        for field in reversed(self._fields):
            if not field.has_result:
                field.instruction += text
                return
        self._add(text, look)

    def _field_character(self, element: Any, look: Look) -> None:
        kind = attribute(element, "fldCharType")
        if kind == "begin":
            self._fields.append(Field(child(element, "ffData"), start=len(self._pieces)))
        elif kind == "separate" and self._fields:
            self._fields[-1].has_result = True
            self.lists_pages |= self._fields[-1].lists_pages
        elif kind == "end" and self._fields:
            self._end_field(look)

    def _simple_field(self, element: Any, look: Look) -> None:
        instruction = attribute(element, "instr") or ""
        has_result = next(content(element), None) is not None
        self._fields.append(Field(None, instruction, has_result, len(self._pieces)))
        self.lists_pages |= self._fields[-1].lists_pages
        self._read_within(element, look)
        if self._fields:
            self._end_field(look)

    def _end_field(self, look: Look) -> None:
        field = self._fields.pop()
        if self._fields and not self._fields[-1].has_result:  # it is part of an instruction
            self._fields[-1].instruction += f" {field.instruction} "
            del self._pieces[field.start :]
            return
        start = field.start if field.has_result else len(self._pieces)
        if (replacement := field.replacement(self._text_from(start))) is not None:
            self._replace_from(start, replacement, look)


def _text_of(element: Any) -> str:
    """Return the text of a `w:t` element. Word drops the spaces at its ends unless told not to."""
    text = "".join(element.itertext()) if len(element) else element.text or ""
    trimmed = text.strip(" \t\r\n")
    if trimmed == text:
        return text
    for holder in (element, *element.iterancestors()):
        if holder.get(_XML_SPACE):
            return text if holder.get(_XML_SPACE) == "preserve" else trimmed
    return trimmed


def _joined(pieces: list[_Piece]) -> str:
    text = ""
    for voiding, group in groupby(pieces, lambda piece: piece.look.voiding):
        stretch = list(group)
        words = "".join(piece.text for piece in stretch)
        if words.isspace() and all(piece.look.is_vanished for piece in stretch):
            continue  # the words on both sides are shown as one
        text += inline.voided(voiding, words) if voiding else words
    return text
