"""Reads what lies on top of a page: form fields, typed-on text, stamps, notes and links."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

from pypdfium2 import raw

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.pdf import graphics
from semsim.workflows.documents.formats.pdf.page import Box, Word

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_STRIKING = (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT)
_STRESSING = (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)
_TICKABLE = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_LARGEST_TYPE = 12
"""Typed text is taken to start at the top of its box, in a size of no more than this."""


class Annotations:
    """The annotations of one page."""

    def __init__(self, page: Any, turns: int) -> None:
        self.words: list[Word] = []
        """What they add to the text."""
        self.comments: list[str] = []
        self.struck: list[Box] = []
        self.stressed: list[list[Box]] = []
        """The lines of each highlight or underline."""
        self.links: list[tuple[Box, str]] = []
        self._page = page
        self._turns = turns
        self._form = page.pdf.formenv
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            if annotation:
                if not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                    self._read(annotation)
                raw.FPDFPage_CloseAnnot(annotation)

    def _read(self, annotation: Any) -> None:
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        contents = _entry(annotation, "Contents")
        if kind == raw.FPDF_ANNOT_LINK:
            if target := self._target(annotation):
                self.links += [(box, target) for box in self._lines(annotation)]
        elif kind == raw.FPDF_ANNOT_WIDGET:
            self._add(annotation, self._field(annotation))
        elif kind == raw.FPDF_ANNOT_FREETEXT:
            self._add(annotation, contents or self._object(annotation))
        elif kind == raw.FPDF_ANNOT_STAMP:
            self._add(annotation, contents + self._object(annotation))
        elif kind != raw.FPDF_ANNOT_POPUP:  # which only shows its parent's note
            self.comments.append(contents)
            if kind in _STRIKING:
                self.struck += self._lines(annotation)
            elif kind in _STRESSING:
                self.stressed.append(self._lines(annotation))
            elif kind == raw.FPDF_ANNOT_FILEATTACHMENT:
                self._add(annotation, attached(raw.FPDFAnnot_GetFileAttachment(annotation)))
            elif kind != raw.FPDF_ANNOT_TEXT:
                self._add(annotation, self._object(annotation))

    def _add(self, annotation: Any, text: str) -> None:
        if text.strip():
            box = self._box(annotation)
            size = min(box.height, _LARGEST_TYPE)
            baseline = max(box.centre[1] - size / 3, box.top - 1.5 * size)
            self.words.append(Word(" ".join(text.split()), box.left, box.right, baseline, size))

    def _box(self, annotation: Any) -> Box:
        rect = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, rect)
        return self._around([rect.left, rect.right], [rect.bottom, rect.top])

    def _around(self, xs: list[float], ys: list[float]) -> Box:
        return Box(min(xs), min(ys), max(xs), max(ys)).turned(self._turns)

    def _lines(self, annotation: Any) -> list[Box]:
        """Return a box for each line of the text that an annotation marks."""
        boxes = []
        quad = raw.FS_QUADPOINTSF()
        for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
            xs = [quad.x1, quad.x2, quad.x3, quad.x4]
            boxes.append(self._around(xs, [quad.y1, quad.y2, quad.y3, quad.y4]))
        return boxes or [self._box(annotation)]

    def _target(self, annotation: Any) -> str:
        """Return the address that a link leads to, or nothing if it stays in the document."""
        action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))
        if not action:
            return ""
        target = _bytes(raw.FPDFAction_GetURIPath, self._page.pdf, action)
        target = target or _bytes(raw.FPDFAction_GetFilePath, action)
        return target.rstrip(b"\0").decode(errors="replace")

    def _field(self, annotation: Any) -> str:
        """Return what a form's field shows."""
        kind = raw.FPDFAnnot_GetFormFieldType(self._form, annotation) if self._form else -1
        state = _entry(annotation, "AS")
        if state:
            return inline.check_box(state != "Off")
        if kind in _TICKABLE:
            return inline.check_box(raw.FPDFAnnot_IsChecked(self._form, annotation))
        if kind in _CHOICES and (chosen := ", ".join(self._chosen(annotation))):
            return chosen
        value = _entry(annotation, "V")
        if not value and kind > 0:  # the value may be stored with the field's parent
            value = _string(raw.FPDFAnnot_GetFormFieldValue, self._form, annotation)
        if value:
            return value
        # A signature or a button has no value but its appearance.
        is_blank = all(part != raw.FPDF_PAGEOBJ_IMAGE for _, part, _ in _appearance(annotation))
        if is_blank and kind not in (raw.FPDF_FORMFIELD_SIGNATURE, raw.FPDF_FORMFIELD_PUSHBUTTON):
            return ""
        return self._object(annotation)

    def _chosen(self, annotation: Any) -> Iterator[str]:
        for index in range(raw.FPDFAnnot_GetOptionCount(self._form, annotation)):
            if raw.FPDFAnnot_IsOptionSelected(self._form, annotation, index):
                yield _string(raw.FPDFAnnot_GetOptionLabel, self._form, annotation, index)

    def _object(self, annotation: Any) -> str:
        """Return the word for an annotation that is only drawn, such as ink or a stamp."""
        box = self._box(annotation)
        traits: list[Any] = [
            _entry(annotation, "Subtype"),
            _entry(annotation, "Name"),
            (round(box.width), round(box.height)),
            _string(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL),
        ]
        for index in range(raw.FPDFAnnot_GetInkListCount(annotation)):
            count = raw.FPDFAnnot_GetInkListPath(annotation, index, None, 0)
            points = (raw.FS_POINTF * count)()
            raw.FPDFAnnot_GetInkListPath(annotation, index, points, count)
            traits.append([(round(at.x - points[0].x), round(at.y - points[0].y)) for at in points])
        for handle, kind, matrix in _appearance(annotation):
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                traits.append(graphics.picture_digest(handle, self._page))
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                traits.append(graphics.path_shape(handle, matrix, 0, 0))
            else:
                traits.append(graphics.bounds(handle, matrix))
        return inline.unread(inline.UNKNOWN, repr(traits).encode())


def attached(attachment: Any) -> str:
    """Return the word for a file that is stored within the PDF."""
    size = ctypes.c_ulong()
    raw.FPDFAttachment_GetFile(attachment, None, 0, size)
    content = ctypes.create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(attachment, content, size.value, size)
    return inline.unread(inline.EMBEDDED_FILE, content.raw)


def _appearance(annotation: Any) -> Iterator[tuple[Any, int, Any]]:
    count = raw.FPDFAnnot_GetObjectCount(annotation)
    return graphics.leaves([raw.FPDFAnnot_GetObject(annotation, index) for index in range(count)])


def _entry(annotation: Any, key: str) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key.encode())


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    """Return the text that one of PDFium's functions writes into a buffer."""
    size = getter(*arguments, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", errors="replace").rstrip("\0")


def _bytes(getter: Callable[..., int], *arguments: Any) -> bytes:
    buffer = ctypes.create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, buffer, len(buffer))
    return buffer.raw
