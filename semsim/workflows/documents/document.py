"""A document as plain paragraphs, and as the words and sentences that are compared."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from semsim.core.scripts import word_count
from semsim.errors import InputError
from semsim.pipeline.parsing import vocabulary
from semsim.pipeline.parsing.markers import MarkerFinder
from semsim.pipeline.parsing.punctuation import ENDS_A_THOUGHT, sentence_ends
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.runtime.caching import cached_property
from semsim.workflows.documents import inline

MOST_WORDS = 200_000
"""The limit for one version, as docs/documents.md states it."""
BULLET = "•"
CELL_WALL = "|"
EMPTY_CELL = "(empty)"

# The parts of a document. Readers give the body first, and the others in this order.
BODY = "body"
CONTENTS = "contents"
"""A table of contents, which stands within the body. Its lines have no page numbers."""
FOOTNOTE = "footnote"
ENDNOTE = "endnote"
HEADER = "header"
FOOTER = "footer"
COMMENT = "comment"

LINK_TARGET = re.compile(r" ?\[(?=[^\s\]]*[/.:])[^\s\]]+\]")
"""A link's address, which the readers of the formats put in brackets after its text."""
_NOTE_MARK = re.compile(r" \[\d+\]")
_STOP_BEFORE_A_NOTE_MARK = re.compile(r"[.!?] (\[\d+\])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_ANNEX_HEADING = re.compile(
    rf"(?P<marker>(?=[A-Z]){vocabulary.ANNEX} (?:\d{{1,2}}|[A-Z]|[IVX]+)"
    r"(?: ?[:.–—-]|(?= [A-Z(]|$)))(?: (?P<title>.*[^.;,]))?"
)
_LONGEST_HEADING = 12
"""In words, for a heading that is not marked as one. Chosen, not fitted."""


class Paragraph(NamedTuple):
    """A paragraph, heading, list item or row of a table."""

    text: str
    level: int = 0
    """The level of a heading, from 1 for the outermost."""
    marker: str = ""
    """Its number or bullet, which is not part of `text`."""
    depth: int = 0
    """How many lists it is in, where the format says so."""
    part: str = BODY
    is_code: bool = False
    """Whether it is a line of a program, in which every character counts."""
    cells: tuple[str, ...] = ()
    """If it is a table's row, the text of each cell."""
    row: int = 0
    """If it is a table's row, its number within that table, from 1."""
    source: tuple[Any, ...] = ()
    """In a Word file, the `w:p` elements or the `w:tr` element that it was read from."""

    @property
    def line(self) -> str:
        """Its marker and its text."""
        return f"{self.marker} {self.text}".strip()


def table_row(cells: Iterable[str], row: int = 0) -> Paragraph:
    """Return a table's row as one paragraph.

    Empty cells are named, so that a value that moves to another column makes another row.
    """
    texts = tuple(_tidied(cell) for cell in cells)
    if not any(texts):
        return Paragraph("")
    line = f" {CELL_WALL} ".join(text or EMPTY_CELL for text in texts)
    return Paragraph(line, cells=texts, row=row)


def link_targets(text: str) -> list[str]:
    return [target.strip(" []") for target in LINK_TARGET.findall(text)]


def ends_a_thought(text: str) -> bool:
    """Return whether a text closes as a sentence or an item does, before any note's mark."""
    return bool(ENDS_A_THOUGHT.search(_NOTE_MARK.sub("", text)))


class DocumentSentence(NamedTuple):
    """A sentence's place in its document."""

    words: range
    """With its paragraph's marker, if it is the first."""
    marker: int
    """How many of the words are that marker."""
    paragraph: int
    opens_paragraph: bool

    @property
    def body(self) -> range:
        """Its words without the marker."""
        return self.words[self.marker :]


def too_long(name: str) -> InputError:
    return InputError(
        f"{name} has more than {MOST_WORDS:,} words, which is the limit. Compare it in parts."
    )


@dataclass(frozen=True, eq=False)
class Document:
    """One version. Its words are whatever stands between spaces, so that no parser is needed."""

    name: str
    paragraphs: Sequence[Paragraph]
    word_file: bytes | None = None
    """The file itself, if it is a DOCX."""

    @classmethod
    def of(
        cls, name: str, paragraphs: Iterable[Paragraph], word_file: bytes | None = None
    ) -> "Document":
        """Return a document of these paragraphs, with their typed markers and headings found."""
        tidied = []
        size = 0
        for paragraph in paragraphs:
            text = _tidied(paragraph.text)
            marker = _tidied(paragraph.marker)
            size += word_count(text)
            if size > MOST_WORDS:
                raise too_long(name)
            if text or marker:
                tidied.append(paragraph._replace(text=text, marker=marker))
        if not tidied:
            raise InputError(f"{name} has no text. Choose a file that has some.")
        markers = MarkerFinder(paragraph.line for paragraph in tidied)
        outlined = [_with_level(_with_marker(paragraph, markers)) for paragraph in tidied]
        return cls(name, outlined, word_file)

    @cached_property
    def text(self) -> str:
        """A line for each paragraph, and one space between words."""
        return "\n".join(paragraph.line for paragraph in self.paragraphs)

    @cached_property
    def words(self) -> list[str]:
        return self.text.split()

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each word in the text, and of one more after the last."""
        return [*(word.start() for word in re.finditer(r"\S+", self.text)), len(self.text) + 1]

    def span(self, words: range) -> tuple[int, int]:
        """Return the offsets in the text at which some words start and end."""
        start = self.starts[words.start]
        return start, max(self.starts[words.stop] - 1, start)

    def quote(self, words: range) -> str:
        return " ".join(self.words[words.start : words.stop])

    @cached_property
    def sentences(self) -> list[DocumentSentence]:
        sentences = []
        start = 0
        for number, paragraph in enumerate(self.paragraphs):
            # A note's mark belongs to the sentence before it.
            words = _STOP_BEFORE_A_NOTE_MARK.sub(r"_ \1.", inline.unvoided(paragraph.text)).split()
            marker = len(paragraph.marker.split())
            is_one_sentence = paragraph.level > 0 or paragraph.is_code or CELL_WALL in words
            first_word = start + marker
            for place, end in enumerate(sentence_ends(words, is_one_sentence)):
                is_first = place == 0
                positions = range(start, first_word + end)
                sentences.append(
                    DocumentSentence(positions, marker if is_first else 0, number, is_first)
                )
                start = positions.stop
        return sentences

    def paragraph_of(self, sentence: int) -> Paragraph:
        return self.paragraphs[self.sentences[sentence].paragraph]


def _tidied(string: str) -> str:
    """Return a string in one Unicode form, with single spaces and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", string)).split())


def _with_marker(paragraph: Paragraph, markers: MarkerFinder) -> Paragraph:
    """Return a paragraph with its number or bullet set apart, where that was typed as text."""
    if paragraph.marker or paragraph.is_code:
        return paragraph
    annex = _ANNEX_HEADING.fullmatch(paragraph.text)
    if annex and not paragraph.cells and len(paragraph.text.split()) <= _LONGEST_HEADING:
        level = paragraph.level or UNMARKED_LEVEL
        return paragraph._replace(marker=annex["marker"], text=annex["title"] or "", level=level)
    if markers.stands_alone(paragraph.text):
        return paragraph._replace(marker=paragraph.text, text="")
    marker, text = markers.split(paragraph.text, is_heading=paragraph.level > 0)
    return paragraph._replace(marker=marker, text=text)


def _with_level(paragraph: Paragraph) -> Paragraph:
    """Return a paragraph with a heading's level, if it is not marked as one but looks it."""
    is_prose = paragraph.part == BODY and not paragraph.is_code
    if paragraph.level or not (is_prose and _looks_like_a_heading(paragraph)):
        return paragraph
    return paragraph._replace(level=UNMARKED_LEVEL + paragraph.marker.strip(".").count("."))


def _looks_like_a_heading(paragraph: Paragraph) -> bool:
    """Return whether it is short, and either in capitals or a numbered title."""
    text, marker = _NOTE_MARK.sub("", paragraph.text), paragraph.marker
    words = text.split()
    if not words or len(words) > _LONGEST_HEADING or CELL_WALL in words:
        return False
    if not marker:
        return text.isupper()
    is_numbered = marker[0].isalnum() or marker[0] == "§"
    is_a_title = text.isupper() or text.istitle() or (text[0].isupper() and text[-1] not in ".;:,")
    return is_numbered and is_a_title
