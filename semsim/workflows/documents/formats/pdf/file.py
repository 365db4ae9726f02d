"""Opens a PDF and reads its pages, or refuses it."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from semsim.errors import InputError
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import MOST_WORDS, too_long
from semsim.workflows.documents.formats.pdf import text
from semsim.workflows.documents.formats.pdf.annotations import Annotations, attached
from semsim.workflows.documents.formats.pdf.graphics import Fingerprints, Graphics
from semsim.workflows.documents.formats.pdf.lines import page_lines
from semsim.workflows.documents.formats.pdf.page import Box, Page, Word

_LOCK = threading.Lock()  # PDFium is not safe between threads

_MOST_PAGES = 5000
_MOST_WORDS_WITH_MARGINS = 1.2 * MOST_WORDS
"""Running heads and broken words are still counted while the pages are read."""
_LEAST_SHARE_OF_A_SCAN = 0.5
"""How much of a page its pictures must cover for it to be a scan."""
_LEAST_SHARE_UNDER_OCR = 0.8
_MOST_WORDS_ON_A_SCAN = 20
"""A scanner or a registry may stamp a line on it."""
_FEWEST_WORDS_BESIDE_A_PICTURE = 5
_THINNEST_PICTURE = 1.5
"""TeX draws its rules as pictures of one pixel."""


class PdfFile(NamedTuple):
    """What was read from a PDF."""

    pages: Sequence[Page]
    attachments: Sequence[str]


def read_pdf(name: str, content: bytes, fingerprints: Fingerprints) -> PdfFile:
    """Return a PDF's pages. Both versions must be read with the same `fingerprints`."""
    try:
        with _LOCK, pypdfium2.PdfDocument(content) as file:
            if file.get_formtype() == raw.FORMTYPE_XFA_FULL:
                raise InputError(f"{name} is an XFA form, which has no pages. Print it to a PDF.")
            if file.get_formtype() == raw.FORMTYPE_ACRO_FORM:
                file.init_forms()
            pages = _pages(name, file, fingerprints)
            count = file.count_attachments()
            attachments = [attached(file.get_attachment(index)) for index in range(count)]
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name} is encrypted. Save a copy without a password.") from error
        raise InputError(f"{name} is a damaged PDF. Export it again.") from error
    if not any(map(_has_text, pages)):
        raise InputError(f"{name} has no text layer, so it may be a scan. Run OCR on it first.")
    return PdfFile(pages, attachments)


def _has_text(page: Page) -> bool:
    words = [word.text for line in page.lines for word in line.words]
    count = len(inline.without_unread(" ".join(words)).split())
    if page.scan:
        return count > _MOST_WORDS_ON_A_SCAN
    has_a_picture = any(found.kind == inline.PICTURE for found in inline.unread_in(" ".join(words)))
    return count >= (_FEWEST_WORDS_BESIDE_A_PICTURE if has_a_picture else 1)


def _pages(name: str, file: Any, fingerprints: Fingerprints) -> list[Page]:
    if len(file) > _MOST_PAGES:
        raise InputError(f"{name} has more than {_MOST_PAGES:,} pages. Compare it in parts.")
    pages = []
    words = 0
    for number, page in enumerate(file):
        layer = page.get_textpage()
        words += len(layer.get_text_range().split())
        if words > _MOST_WORDS_WITH_MARGINS:
            raise too_long(name)
        pages.append(_page(page, layer, number, fingerprints))
        page.close()
    return pages


def _page(page: Any, layer: Any, number: int, fingerprints: Fingerprints) -> Page:
    turns = text.quarter_turns(layer)
    frame = Box(*page.get_bbox()).turned(turns)
    if min(frame.width, frame.height) < 1:
        return Page(frame, [])
    pixels = text.greys(page, frame, turns)
    graphics = Graphics(page, turns)
    annotations = Annotations(page, turns)
    content = text.TextLayer(layer, turns, frame, pixels, graphics, annotations.struck)
    pieces = content.pieces

    for box, target in annotations.links:
        for piece in _within([box], pieces):
            piece.link = target
    comments = annotations.comments
    for boxes in annotations.stressed:
        comments.append(f"“{' '.join(piece.text for piece in _within(boxes, pieces))}”")

    additions = [*annotations.words, *graphics.drawings(pieces, fingerprints)]
    pictures = [
        (box, digest)
        for box, digest in graphics.pictures
        if min(box.width, box.height) > _THINNEST_PICTURE
    ]
    covered = sum(box.width * box.height for box, _ in pictures) / (frame.width * frame.height)
    is_recognised = covered >= _LEAST_SHARE_UNDER_OCR and graphics.is_text_unseen
    scan = ""
    if is_recognised or (
        covered >= _LEAST_SHARE_OF_A_SCAN and len(pieces) <= _MOST_WORDS_ON_A_SCAN
    ):
        scan = inline.unread(inline.SCANNED_PAGE, b"".join(digest for _, digest in pictures))
        for piece in pieces:
            if is_recognised and piece.voiding == inline.HIDDEN:
                piece.voiding = ""
    else:
        for box, digest in pictures:
            picture = inline.unread(inline.PICTURE, digest)
            if len(_within([box], pieces)) > _MOST_WORDS_ON_A_SCAN:  # it lies behind the text
                content.watermarks.append(picture)
            else:
                additions.append(Word.filling(box, picture))
    lines = page_lines(pieces, additions, graphics.rules, number)
    return Page(frame, lines, graphics.rules, content.watermarks, comments, scan)


def _within(boxes: Sequence[Box], pieces: Sequence[Word]) -> list[Word]:
    return [piece for piece in pieces if any(box.holds(*piece.core.centre) for box in boxes)]
