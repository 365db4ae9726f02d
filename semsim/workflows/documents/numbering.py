"""The numbers of clauses: how they are written, what each stands under, and references to them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from semsim.pipeline.parsing import vocabulary
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.workflows.documents.document import Document, Paragraph

Number = tuple[str, ...]
"""Clause 7.2(a) is ("7", "2", "a"), and footnote 3 is ("note", "3")."""

_NOTE = "note"
_ROMAN = {
    1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL",
    10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I",
}  # fmt: skip
_LARGEST_ROMAN = 3999
_LARGEST_LETTERED = 499
"""Word repeats the letter after Z, so a larger number would fill a line."""
_PARTS = re.compile(r"\d+[A-Z]?|\b[A-Za-z]\b|\b[ivxl]+\b|\b[IVXL]+\b")
_NUMBER = r"(?:\d{1,3}[A-Z]?|[A-Z]|[IVXL]+|\(\w{1,4}\))(?:\.\d\d?)*+(?:\(\w{1,4}\))*(?!\w)"
_LISTED_NUMBER = re.compile(rf"(?<![\w)]){_NUMBER}")
_ASIDE = r"(?: \([^()]{5,60}\))"
_REFERENCES = re.compile(
    rf"(?:§§?|\b{vocabulary.CITED_PART})\s?"
    rf"(?P<list>{_NUMBER}(?:{_ASIDE}?\s?(?:,|,? \w{{1,7}}|[-–])\s?{_NUMBER})*)"
    r"(?P<elsewhere> of (?!this|these|the (?:Agreement|Terms|Contract)))?|(?P<note>\[\d+\])"
)


class Place(NamedTuple):
    """Where a paragraph stands in the outline of its document."""

    number: Number
    section: str
    """The heading that it stands under, or else its own number."""
    lead_in: str
    """The paragraph that introduces its list."""


class _Style(NamedTuple):
    """What the numbers of one list have in common."""

    shape: str
    """The marker with 1 for every number, and A or a for letters."""
    heading_level: int
    depth: int


def formatted(number: int, style: str) -> str:
    """Return a number written in one of Word's styles, such as lowerRoman."""
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if style.endswith("Letter") and 0 < number <= _LARGEST_LETTERED:
        rounds, letter = divmod(number - 1, len(ascii_uppercase))
        written = ascii_uppercase[letter] * (rounds + 1)
    elif style.endswith("Roman") and 0 < number <= _LARGEST_ROMAN:
        written = ""
        for size, sign in _ROMAN.items():
            count, number = divmod(number, size)
            written += sign * count
    else:
        return str(number)
    return written.lower() if style.startswith("lower") else written


def places(document: Document) -> list[Place]:
    """Return the place of each paragraph."""
    listed = []
    headings: list[Paragraph] = []
    lead_in = ""
    for paragraph, number in zip(document.paragraphs, _full_numbers(document), strict=True):
        if paragraph.level:
            headings = [heading for heading in headings if heading.level < paragraph.level]
            headings.append(paragraph)
        listed.append(
            Place(number, _section(number, headings), lead_in if paragraph.marker else "")
        )
        if paragraph.text.endswith(":"):
            lead_in = paragraph.text
        elif paragraph.level or not paragraph.marker:
            lead_in = ""
    return listed


def _full_numbers(document: Document) -> Iterator[Number]:
    """Yield each paragraph's number, so that `(a)` under clause 7.2 is 7.2(a)."""
    open_lists: list[tuple[_Style, Number]] = []
    for paragraph in document.paragraphs:
        number = _parts(paragraph.marker)
        if number and number[0] != _NOTE:
            style = _style(paragraph)
            open_styles = [open_style for open_style, _ in open_lists]
            if style in open_styles:  # it closes its sibling, and all lists within that
                del open_lists[open_styles.index(style) :]
            if open_lists and len(number) == 1:
                _, parent = open_lists[-1]
                number = parent + number
            open_lists.append((style, number))
        yield number


def _section(number: Number, headings: Sequence[Paragraph]) -> str:
    """Return the name of a paragraph's section.

    A heading without a full number, such as 7.2, is named with the numbered heading above it.
    """
    if number and number[0] == _NOTE:
        return f"Note {number[-1]}"
    if not headings:
        return ".".join(number)
    heading = headings[-1]
    if len(headings) > 1 and headings[-2].marker and "." not in heading.marker[:-1]:
        return f"{headings[-2].line} › {heading.line}"
    return heading.line


def _parts(written: str) -> Number:
    parts = tuple(_PARTS.findall(written))
    return (_NOTE, *parts) if written.startswith("[") else parts


def _style(paragraph: Paragraph) -> _Style:
    shape = re.sub(r"\d+[A-Z]?", "1", paragraph.marker.rstrip(".:"))
    shape = re.sub("[a-z]+", "a", shape)
    shape = re.sub("[A-Z]+", "A", shape)
    marked_level = paragraph.level if paragraph.level < UNMARKED_LEVEL else 0
    return _Style(shape, marked_level, paragraph.depth)


def references(text: str) -> Iterator[re.Match[str]]:
    """Yield each number by which a text refers to one of its document's clauses or notes."""
    for reference in _REFERENCES.finditer(text):
        if reference["note"]:
            yield reference
        elif not reference["elsewhere"]:
            yield from _LISTED_NUMBER.finditer(text, *reference.span("list"))


def pointers(text: str) -> set[Number]:
    """Return the numbers of the clauses and notes that a text refers to."""
    return {_parts(reference[0]) for reference in references(text)}


def target(written: str, renumbered: Mapping[Number, Number]) -> Number:
    """Return the new version's number for what a reference in the old version points to."""
    number = _parts(written)
    for size in range(len(number), 0, -1):
        if number[:size] in renumbered:
            return renumbered[number[:size]] + number[size:]
    return number


def following(old: str, new: str, renumbered: Mapping[Number, Number]) -> tuple[str, Sequence[str]]:
    """Return the old text with its references updated as in the new, and those left behind."""
    in_new = {_parts(reference[0]): reference[0] for reference in references(new)}
    stale = []
    for reference in reversed(list(references(old))):
        wanted = target(reference[0], renumbered)
        if wanted in in_new:
            old = old[: reference.start()] + in_new[wanted] + old[reference.end() :]
        elif _parts(reference[0]) in in_new:
            stale.append(reference[0])
    return old, stale
