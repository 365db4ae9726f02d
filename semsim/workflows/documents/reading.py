"""Reads two files or texts as documents, each with the reader of its format."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from semsim.errors import InputError
from semsim.pipeline.parsing import lines
from semsim.runtime.files import cannot_read
from semsim.workflows.documents.document import LINK_TARGET, Document, Paragraph
from semsim.workflows.documents.formats import markup, pdf, word
from semsim.workflows.tables.decoding import decoded
from semsim.workflows.tables.treebanks import refuse_conllu

SUFFIXES = (".docx", ".pdf", ".md", ".markdown", ".html", ".htm", ".txt")
MOST_BYTES = 200_000_000
"""The limit for a file, which is also Streamlit's default limit for an upload."""
_MOST_TEXT_BYTES = 30_000_000
"""The limit for plain text and markup, far above what the limit on words needs."""
_LONGEST_PATH = 500
"""A longer string is not looked up as a file."""
_OTHER_SUFFIXES = (".doc", ".odt", ".rtf", ".pages")
"""Those of formats that are refused with a remedy."""
_MARKDOWN = re.compile(r"^#{1,6} \S|\]\([^\s)]+\)", re.MULTILINE)
_HTML = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)

Given = str | os.PathLike[str]


class File(NamedTuple):
    """A version as it was given."""

    name: str
    content: bytes | str
    """A string is a text that was typed or pasted."""


class _Contents(NamedTuple):
    """What a format's reader found in a file."""

    paragraphs: Sequence[Paragraph] = ()
    pages: pdf.Pages = ()
    """A PDF has these in place of paragraphs."""
    margins: Sequence[Paragraph] | None = None
    """The headers and footers, if the format sets them apart."""
    notes: Sequence[str] = ()
    word_file: bytes | None = None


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
    versions = [_read(old), _read(new)]
    notes = [note for version in versions for note in version.notes]
    if any(version.pages for version in versions):
        paragraphs = _beside_a_pdf(versions, notes)
    else:
        paragraphs = [list(version.paragraphs) for version in versions]
    if all(version.margins is not None for version in versions):
        for body, version in zip(paragraphs, versions, strict=True):
            body.extend(version.margins or ())
    return (
        Document.of(old.name, paragraphs[0], versions[0].word_file),
        Document.of(new.name, paragraphs[1], versions[1].word_file),
        notes,
    )


def _beside_a_pdf(versions: Sequence[_Contents], notes: list[str]) -> list[list[Paragraph]]:
    """Return each version's paragraphs where one or both are PDFs, and add to the notes."""
    heads = {head for version in versions for head in pdf.running_heads(version.pages)}
    bodies = [pdf.body(version.pages, heads) for version in versions]
    other_texts = [paragraph.text for version in versions for paragraph in version.paragraphs]
    known_words = pdf.vocabulary("\n".join(bodies + other_texts))
    if any(LINK_TARGET.search(text) for text in other_texts):
        notes.append("Where a link leads is not compared, since a PDF's text does not say.")

    paragraphs = []
    for version, body in zip(versions, bodies, strict=True):
        if version.pages:
            mended = pdf.with_whole_words(body, known_words)
            paragraphs.append(_plain_paragraphs(mended))
        else:
            paragraphs.append([_without_targets(paragraph) for paragraph in version.paragraphs])
    return paragraphs


def _plain_paragraphs(text: str) -> list[Paragraph]:
    return [Paragraph(paragraph) for paragraph in lines.paragraphs(text.splitlines())]


def _without_targets(paragraph: Paragraph) -> Paragraph:
    return paragraph._replace(text=LINK_TARGET.sub("", paragraph.text))


def _read(file: File) -> _Contents:
    name, content = file
    suffix = Path(name).suffix.lower()
    if isinstance(content, bytes):
        _refuse_others(name, content)
        if b"%PDF-" in content[:1024] or suffix == ".pdf":
            pages, notes = pdf.read_pages(name, content)
            return _Contents(pages=pages, notes=notes)
        if content.startswith(b"PK\x03\x04") or suffix == ".docx":
            body, margins, notes = word.read_word(name, content)
            return _Contents(body, margins=margins, notes=notes, word_file=content)
    if len(content) > _MOST_TEXT_BYTES:
        raise InputError(f"{name} has more than {_MOST_TEXT_BYTES / 1e6:.0f} MB of text. Split it.")
    text = decoded(name, content) if isinstance(content, bytes) else content
    refuse_conllu(name, text)
    if suffix in (".html", ".htm") or _HTML.match(text):
        return _Contents(markup.read_html(name, text))
    if suffix in (".md", ".markdown") or (suffix != ".txt" and _MARKDOWN.search(text)):
        return _Contents(markup.read_markdown(name, text))
    return _Contents(_plain_paragraphs(text))


def _refuse_others(name: str, content: bytes) -> None:
    """Raise an error for a file that is too large, or in a format that is not read."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} has more than {MOST_BYTES / 1e6:.0f} MB, which is the limit.")
    if content.startswith(
        b"\xd0\xcf\x11\xe0"
    ):  # the container of old and of encrypted Office files
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(f"{name} is encrypted. Save a copy without a password.")
        raise InputError(f"{name} is an old Word file (.doc). Save it as DOCX.")
    if content.startswith(b"{\\rtf") or b"vnd.oasis.opendocument" in content[:200]:
        raise InputError(f"{name} is an RTF or OpenDocument file. Save it as DOCX.")
