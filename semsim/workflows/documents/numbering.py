"""The numbers of clauses: how they are written, and what each stands under."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from semsim.pipeline.parsing import vocabulary
from semsim.pipeline.parsing.segment import UNMARKED_LEVEL
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    BODY,
    COMMENT,
    CONTENTS,
    FOOTER,
    HEADER,
    Document,
    Paragraph,
)

Number = tuple[str, ...]
"""Clause 7.2(a) is ("7", "2", "a"), and footnote 3 is ("note", "3").

Paragraph 4 of Schedule 1 is ("annex schedule", "1", "4").
"""

NOTE = "note"
_ROMAN = {
    1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL",
    10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I",
}  # fmt: skip
_LARGEST_ROMAN = 3999
_LARGEST_LETTERED = 499
"""Word repeats the letter after Z, so a larger number would fill a line."""
_PARTS = re.compile(r"\d+[A-Z]?|\b[A-Za-z]\b|\b[ivxl]+\b|\b[IVXL]+\b")
_ANNEX = re.compile(rf"({vocabulary.ANNEX})(?:e?s)? (\w+)")
_ANNEX_MARK = "annex "
"""Opens the first part of an annex's number, before the word that the document has for it."""


class Place(NamedTuple):
    """Where a paragraph stands in the outline of its document."""

    number: Number
    """Its own, or else that of the annex that it stands in."""
    section: str
    """The heading that it stands under, the part that it is in, or else its own number."""
    clause: str
    """Its own number as people cite it, or else that of its heading."""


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
    annex: Number = ()
    clause_of_heading = ""
    for paragraph, number in zip(document.paragraphs, _full_numbers(document), strict=True):
        if paragraph.part != BODY:
            is_a_note = number[:1] == (NOTE,)
            name = paragraph.part.capitalize()
            listed.append(Place(number, f"{name} {number[-1]}" if is_a_note else name, ""))
            continue
        if annex_of(number):
            annex, number = annex_of(number), ()
        if paragraph.level:
            headings = [heading for heading in headings if heading.level < paragraph.level]
            headings.append(paragraph)
            clause_of_heading = _cited(number)
        section = inline.readable(_section(number, headings))
        if number[:1] == (NOTE,):
            listed.append(Place(number, section, ""))
        else:
            listed.append(Place(annex + number, section, _cited(number) or clause_of_heading))
    return listed


def annex_of(number: Number) -> Number:
    """Return the annex that a number is in, or nothing."""
    return number[:2] if number and number[0].startswith(_ANNEX_MARK) else ()


def _cited(number: Number) -> str:
    """Return a number as in `7.2(a)`."""
    rest = (f".{part}" if part[0].isdigit() else f"({part})" for part in number[1:])
    return "".join([*number[:1], *rest])


def _full_numbers(document: Document) -> Iterator[Number]:
    """Yield each paragraph's number, so that `(a)` under clause 7.2 is 7.2(a)."""
    open_lists: list[tuple[_Style, Number]] = []
    for paragraph in document.paragraphs:
        number = parts(paragraph.marker)
        if 0 < paragraph.level < UNMARKED_LEVEL:  # a heading closes all but the headings above it
            open_lists = [
                (style, parent)
                for style, parent in open_lists
                if 0 < style.heading_level < paragraph.level
            ]
        if paragraph.part in (CONTENTS, HEADER, FOOTER, COMMENT):
            number = ()
        elif annex_of(number):
            open_lists = []
        elif number and number[0] != NOTE:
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
    if number and number[0] == NOTE:
        return f"Note {number[-1]}"
    if not headings:
        return ".".join(number)
    heading = headings[-1]
    if len(headings) > 1 and headings[-2].marker and "." not in heading.marker[:-1]:
        return f"{headings[-2].line} › {heading.line}"
    return heading.line


def parts(written: str) -> Number:
    """Return the number that a marker or a reference has."""
    if annex := _ANNEX.match(written):
        return _ANNEX_MARK + annex[1].casefold(), annex[2]
    found = tuple(_PARTS.findall(written))
    return (NOTE, *found) if written.startswith("[") else found


def _style(paragraph: Paragraph) -> _Style:
    shape = re.sub(r"\d+[A-Z]?", "1", paragraph.marker.rstrip(".:"))
    shape = re.sub("[a-z]+", "a", shape)
    shape = re.sub("[A-Z]+", "A", shape)
    marked_level = paragraph.level if paragraph.level < UNMARKED_LEVEL else 0
    return _Style(shape, marked_level, paragraph.depth)
