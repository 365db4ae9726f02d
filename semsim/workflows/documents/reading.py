"""The one way in for documents."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from semsim.errors import InputError
from semsim.runtime.files import cannot_read
from semsim.workflows.documents.document import LINK_TARGET, Document, Paragraph
from semsim.workflows.documents.formats import lines, markup, pdf, word
from semsim.workflows.tables.decoding import decoded

SUFFIXES = (".docx", ".pdf", ".md", ".markdown", ".html", ".htm", ".txt")
MOST_BYTES, _MOST_TEXT_BYTES = 200_000_000, 30_000_000
_OTHER_SUFFIXES = (".doc", ".odt", ".rtf", ".pages")
_MARKDOWN = re.compile(r"^#{1,6} \S|\]\([^\s)]+\)", re.MULTILINE)
_HTML = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)

Given = str | os.PathLike[str]


class File(NamedTuple):
    name: str
    content: bytes | str
    """A string is a text that was typed or pasted."""


class _Read(NamedTuple):
    paragraphs: list[Paragraph]
    pages: pdf.Pages = []  # noqa: RUF012
    margins: list[Paragraph] | None = None
    notes: list[str] = []  # noqa: RUF012


def file_of(given: Given, name: str) -> File:
    """A string is the text itself, unless it could only be a file's name."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{name} must be a path or a text, not {type(given).__name__}.")
    if isinstance(given, str):
        is_named = "\n" not in given and given.lower().endswith(SUFFIXES + _OTHER_SUFFIXES)
        if not (is_named or (len(given) < 500 and os.path.isfile(given))):  # noqa: PTH113
            return File(name, given)
    path = Path(given).expanduser()
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise cannot_read(path, error) from error


def read_both(old: File, new: File) -> tuple[Document, Document, list[str]]:
    """Together, since what belongs to a PDF's layout shows best beside the other version."""
    both = [_read(old), _read(new)]
    heads = set().union(*(pdf.running_heads(own.pages) for own in both))
    bodies = [pdf.body(own.pages, heads) for own in both]
    known = set[str]()
    if any(bodies):
        known = pdf.vocabulary("\n".join([*bodies, *(p.text for o in both for p in o.paragraphs)]))
    have_margins = all(own.margins is not None for own in both)
    documents, notes = [], [note for own in both for note in own.notes]
    for file, own, body in zip((old, new), both, bodies, strict=True):
        of_pages = lines.paragraphs(pdf.with_whole_words(body, known).splitlines())
        margins = own.margins if have_margins and own.margins else []
        paragraphs = own.paragraphs
        if any(bodies) and any(LINK_TARGET.search(one.text) for one in paragraphs):
            paragraphs = [one._replace(text=LINK_TARGET.sub("", one.text)) for one in paragraphs]
            notes.append("Where a link leads is not compared, since a PDF's text does not say.")
        documents.append(Document.of(file.name, [*paragraphs, *of_pages, *margins]))
    return documents[0], documents[1], notes


def _read(file: File) -> _Read:
    name, content = file
    suffix = Path(name).suffix.lower()
    if isinstance(content, bytes):
        _refuse_others(name, content)
        if b"%PDF-" in content[:1024] or suffix == ".pdf":
            pages, notes = pdf.read_pages(name, content)
            return _Read([], pages, notes=notes)
        if content.startswith(b"PK\x03\x04") or suffix == ".docx":
            body, margins, notes = word.read_word(name, content)
            return _Read(body, margins=margins, notes=notes)
    if len(content) > _MOST_TEXT_BYTES:
        raise InputError(f"{name} has more than {_MOST_TEXT_BYTES / 1e6:.0f} MB of text. Split it.")
    text = decoded(name, content) if isinstance(content, bytes) else content
    if suffix in (".html", ".htm") or _HTML.match(text):
        return _Read(markup.read_html(name, text))
    if suffix in (".md", ".markdown") or (suffix != ".txt" and _MARKDOWN.search(text)):
        return _Read(markup.read_markdown(name, text))
    return _Read(list(lines.paragraphs(text.splitlines())))


def _refuse_others(name: str, content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} has more than {MOST_BYTES / 1e6:.0f} MB, which is the limit.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name} is encrypted. Save a copy without a password.")
        raise InputError(f"{name} is an old Word file (.doc). Save it as DOCX.")
    if content.startswith(b"{\\rtf") or b"vnd.oasis.opendocument" in content[:200]:
        raise InputError(f"{name} is an RTF or OpenDocument file. Save it as DOCX.")
