"""A document as plain paragraphs, and as the words and sentences that are compared."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from semsim.errors import InputError
from semsim.runtime.caching import cached_property

MOST_WORDS = 200_000
UNMARKED_LEVEL = 7
"""Of a line that only looks like a heading: below all that are marked as one."""
BULLET, CELL_WALL, EMPTY_CELL = "•", "|", "(empty)"

_NAMED_PART = (
    r"(?i:§|section|article|art\.|clause|artikel|abschnitt|artículo|articolo|artigo|cláusula)"
)
MARKER = re.compile(
    rf"(?:{_NAMED_PART} ?(?:\d+[A-Za-z]?(?:\.\d+)*|[IVXL]+)[.:]?(?= [^a-z\d(]|$)"
    r"|\d{1,3}[A-Z]?(?:\.\d{1,3})*\.|\d{1,3}[A-Z]?(?:\.\d{1,3})+(?= [\"“(]?[A-ZÀ-Ý])"
    r"|\(?(?:\d{1,3}|[a-zA-Z]|[ivxl]{2,5})\)|(?:[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\.(?= )"
    r"|\[\d{1,3}\]|[•◦▪‣●○■*]|[-–](?= \D))(?= |$)"
)
"""A paragraph's number or bullet, where it was typed as text."""
LINK_TARGET = re.compile(r" ?\[(?=[^\s\]]*[/.:])[^\s\]]+\]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_ENDS_A_SENTENCE = re.compile(r"[.!?][\"'”’»)\]]*$")
_ABBREVIATION = re.compile(
    r"[(\"“]?(?:(?:[^\W\d]\.)+|(?:Inc|Ltd|Corp|Co|Nos?|Nr|Mrs?|Ms|Dr|St|Art|Abs|vs)\.)"
)
_LONGEST_HEADING, _LONG_SENTENCE, _ENDLESS_SENTENCE = 12, 70, 150


class Paragraph(NamedTuple):
    text: str
    level: int = 0
    """Of a heading, from 1 for the outermost."""
    marker: str = ""
    """Its number or bullet, which is not part of `text`."""
    depth: int = 0
    """How many lists it is in, where the format says so."""


def table_row(cells: Iterable[str]) -> Paragraph:
    """A value that moves to another column must not look like the same row."""
    texts = [cell.strip() for cell in cells]
    return Paragraph(f" {CELL_WALL} ".join(own or EMPTY_CELL for own in texts) * any(texts))


class DocumentSentence(NamedTuple):
    words: range
    """With its paragraph's marker, if it is the first."""
    marker: int
    """How many of the words are that."""
    paragraph: int
    opens_paragraph: bool


def too_long(name: str) -> InputError:
    return InputError(
        f"{name} has more than {MOST_WORDS:,} words, which is the limit. Compare it in parts."
    )


@dataclass(frozen=True, eq=False)
class Document:
    name: str
    paragraphs: Sequence[Paragraph]

    @classmethod
    def of(cls, name: str, paragraphs: Iterable[Paragraph]) -> "Document":
        tidied, size = [], 0
        for paragraph in map(_tidied, paragraphs):
            if (size := size + len(paragraph.text.split())) > MOST_WORDS:
                raise too_long(name)
            tidied += [paragraph] * bool(paragraph.text or paragraph.marker)
        if not tidied:
            raise InputError(f"{name} has no text. Choose a file that has some.")
        return cls(name, tidied)

    @cached_property
    def text(self) -> str:
        """A line for each paragraph, and one space between words."""
        return "\n".join(f"{own.marker} {own.text}".strip() for own in self.paragraphs)

    @cached_property
    def words(self) -> list[str]:
        return self.text.split()

    @cached_property
    def starts(self) -> list[int]:
        """Of each word in the text, and of one more after the last."""
        return [*(word.start() for word in re.finditer(r"\S+", self.text)), len(self.text) + 1]

    def span(self, words: range) -> tuple[int, int]:
        start = self.starts[words.start]
        return start, max(self.starts[words.stop] - 1, start)

    def quote(self, words: range) -> str:
        return " ".join(self.words[words.start : words.stop])

    @cached_property
    def sentences(self) -> list[DocumentSentence]:
        found, first = [], 0
        for number, paragraph in enumerate(self.paragraphs):
            words, marker = paragraph.text.split(), len(paragraph.marker.split())
            is_whole = paragraph.level or CELL_WALL in words
            start = first
            for end in _short_enough(words, [len(words)] if is_whole else _sentence_ends(words)):
                own = range(start, first + marker + end)
                found.append(
                    DocumentSentence(own, marker * (start == first), number, start == first)
                )
                start = own.stop
            first = start
        return found


def _tidied(paragraph: Paragraph) -> Paragraph:
    text, marker = (
        " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", own)).split())
        for own in (paragraph.text, paragraph.marker)
    )
    typed = MARKER.match(text) or (paragraph.level and re.match(r"\d{1,2}(\.\d+)*(?= )", text))
    if typed and not marker:
        marker, text = typed[0], text[typed.end() + 1 :]
    words = text.split()
    is_short = 0 < len(words) <= _LONGEST_HEADING and CELL_WALL not in words
    is_titled = text.isupper() or text.istitle() or (text[:1].isupper() and text[-1] not in ".;:,")
    is_numbered = marker[:1].isalnum() or marker.startswith("§")
    level = paragraph.level
    if not level and is_short and (is_titled if is_numbered else text.isupper() and not marker):
        level = UNMARKED_LEVEL + marker.strip(".").count(".")
    return Paragraph(text, level, marker, paragraph.depth)


def _sentence_ends(words: Sequence[str]) -> list[int]:
    """No parser is needed: a wrong cut only makes a smaller piece to compare."""
    ends = [
        place
        for place in range(1, len(words))
        if _ENDS_A_SENTENCE.search(words[place - 1])
        and words[place].lstrip('"“‘«([¿¡')[:1].isupper()
        and not _ABBREVIATION.fullmatch(words[place - 1])
    ]
    return [*ends, len(words)]


def _short_enough(words: Sequence[str], ends: Sequence[int]) -> Iterator[int]:
    """Each cut depends on the word before it alone, so that both versions are cut alike."""
    start = 0
    for end in ends:
        for place in range(start + 1, end) if end - start > _LONG_SENTENCE else ():
            word = words[place - 1]
            is_chosen = zlib.crc32(word.encode()) % 40 == 0 or (place - start) % 400 == 0
            if word.endswith(";") or (end - start > _ENDLESS_SENTENCE and is_chosen):
                yield place
        yield (start := end)
