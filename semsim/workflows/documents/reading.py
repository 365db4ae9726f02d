"""Reads two files or texts as documents, each with the reader of its format."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import filetype

from semsim.errors import InputError
from semsim.runtime.files import cannot_read
from semsim.workflows.documents.comparable import Format, comparable
from semsim.workflows.documents.document import Document, Paragraph
from semsim.workflows.documents.formats import markup, word
from semsim.workflows.documents.formats.pdf.file import PdfFile, read_pdf
from semsim.workflows.documents.formats.pdf.graphics import Fingerprints
from semsim.workflows.documents.formats.pdf.layout import pdf_paragraphs
from semsim.workflows.documents.formats.plain import read_plain
from semsim.workflows.documents.guiding import guided, with_typed_contents
from semsim.workflows.tables.decoding import decoded
from semsim.workflows.tables.treebanks import refuse_conllu

SUFFIXES = (".docx", ".pdf", ".md", ".markdown", ".html", ".htm", ".txt")
MOST_BYTES = 200_000_000
"""The limit for a file, which is also Streamlit's default limit for an upload."""
_MOST_TEXT_BYTES = 30_000_000
"""The limit for plain text and markup, far above what the limit on words needs."""
_LONGEST_PATH = 500
"""A longer string is not looked up as a file."""
_OTHER_SUFFIXES = (".doc", ".odt", ".rtf", ".pages", ".jpg", ".jpeg", ".png", ".tif", ".tiff")
"""Those of formats that are refused with a remedy."""
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
"""How old and encrypted Office files start."""
_MARKDOWN = re.compile(r"^#{1,6} \S|\]\([^\s)]+\)", re.MULTILINE)
_HTML = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
"""The sequences of ECMA-48 that set a colour, move the cursor, or give a title or a link."""

_WORD = Format("a Word file", has_margins=True, has_links=True)
_PDF = Format("a PDF", has_margins=True)
_PAGE = Format("HTML", has_links=True)
_MARKDOWN_TEXT = Format("Markdown", has_links=True)
_PLAIN = Format("plain text")

Given = str | os.PathLike[str]


class File(NamedTuple):
    """A version as it was given."""

    name: str
    content: bytes | str
    """A string is a text that was typed or pasted."""


class _Contents(NamedTuple):
    """What a format's reader found in a file."""

    format: Format
    paragraphs: Sequence[Paragraph] = ()
    pdf: PdfFile | None = None
    """A PDF has its pages in place of paragraphs."""
    notes: Sequence[str] = ()
    word_file: bytes | None = None
    code: Sequence[str] = ()
    """A page's scripts and links to style sheets."""


def file_of(given: Given, name: str) -> File:
    """Return the file at a path. A string is the text itself, unless it could only be a path."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{name} must be a path or a text, not {type(given).__name__}.")
    if isinstance(given, str):
        is_named = "\n" not in given and given.lower().endswith(SUFFIXES + _OTHER_SUFFIXES)
        if not (is_named or _is_a_file(given)):
            return File(name, given)
    path = Path(given).expanduser()
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise cannot_read(path, error) from error


def _is_a_file(string: str) -> bool:
    # Path.is_file would raise an error for a name that is too long.
    return len(string) < _LONGEST_PATH and os.path.isfile(string)  # noqa: PTH113


def read_both(old: File, new: File) -> tuple[Document, Document, list[str]]:
    """Return both versions, and warnings about what was not read.

    They are read together, since what belongs to a PDF's layout shows best beside the other.
    """
    fingerprints = Fingerprints()
    versions = [_read(old, fingerprints), _read(new, fingerprints)]
    notes = [note for version in versions for note in version.notes]
    if list(versions[0].code) != list(versions[1].code):
        notes.append(
            "The versions differ in scripts or linked style sheets, which are not run or read. "
            "Check in a browser whether those change the content."
        )
    paragraphs = _paragraphs(versions)
    formats = [version.format for version in versions]
    if formats[0] != formats[1]:
        paragraphs, left_out = comparable(paragraphs, formats)
        notes += left_out
        if _PDF in formats:
            side = formats.index(_PDF)
            names = old.name, new.name
            printed = Document.of(names[side], paragraphs[side]).paragraphs
            guide = Document.of(names[1 - side], paragraphs[1 - side]).paragraphs
            paragraphs[1 - side] = with_typed_contents(guide, printed)
            paragraphs[side] = guided(printed, paragraphs[1 - side])
    return (
        Document.of(old.name, paragraphs[0], versions[0].word_file),
        Document.of(new.name, paragraphs[1], versions[1].word_file),
        notes,
    )


def _paragraphs(versions: Sequence[_Contents]) -> list[list[Paragraph]]:
    files = [version.pdf for version in versions if version.pdf]
    if not files:
        return [list(version.paragraphs) for version in versions]
    guide = [paragraph for version in versions for paragraph in version.paragraphs]
    of_pdfs = iter(pdf_paragraphs(files, guide))
    return [next(of_pdfs) if version.pdf else list(version.paragraphs) for version in versions]


def _read(file: File, fingerprints: Fingerprints) -> _Contents:
    name, content = file
    suffix = Path(name).suffix.lower()
    if isinstance(content, bytes):
        _refuse_others(name, content)
        if b"%PDF-" in content[:1024] or suffix == ".pdf":
            return _Contents(_PDF, pdf=read_pdf(name, content, fingerprints))
        if content.startswith(b"PK\x03\x04") or suffix == ".docx":
            body, margins, notes = word.read_word(name, content)
            return _Contents(_WORD, [*body, *margins], notes=notes, word_file=content)
    if len(content) > _MOST_TEXT_BYTES:
        raise InputError(f"{name} has more than {_MOST_TEXT_BYTES / 1e6:.0f} MB of text. Split it.")
    text = decoded(name, content) if isinstance(content, bytes) else content
    text = _TERMINAL_CODE.sub("", text)
    refuse_conllu(name, text)
    if suffix in (".html", ".htm") or _HTML.match(text):
        return _Contents(_PAGE, markup.read_html(name, text), code=markup.unread_code(text))
    if suffix in (".md", ".markdown") or (suffix != ".txt" and _MARKDOWN.search(text)):
        return _Contents(_MARKDOWN_TEXT, markup.read_markdown(name, text))
    return _Contents(_PLAIN, read_plain(text))


def _refuse_others(name: str, content: bytes) -> None:
    """Raise an error for a file that is too large, or in a format that is not read."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} has more than {MOST_BYTES / 1e6:.0f} MB, which is the limit.")
    if _is_an_image(content):
        raise InputError(f"{name} is a picture, so it may be a scan. Run OCR on it first.")
    if content.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name} is encrypted. Save a copy without a password.")
        raise InputError(f"{name} is an old Word file (.doc). Save it as DOCX.")
    if content.startswith(b"{\\rtf") or b"vnd.oasis.opendocument" in content[:200]:
        raise InputError(f"{name} is an RTF or OpenDocument file. Save it as DOCX.")


def _is_an_image(content: bytes) -> bool:
    # Some signatures are letters that a text may start with, such as BM, but a text has no zeros.
    return filetype.is_image(content) and b"\0" in content[:1024]
