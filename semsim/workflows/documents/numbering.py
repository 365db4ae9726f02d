"""The numbers of clauses: how they are written, what each stands under, and references to them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from semsim.workflows.documents.document import UNMARKED_LEVEL, Document, Paragraph

Number = tuple[str, ...]
"""Clause 7.2(a) is ("7", "2", "a"), and footnote 3 is ("note", "3")."""

_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
        strict=True,
    )
)
_PARTS = re.compile(r"\d+[A-Z]?|\b[A-Za-z]\b|\b[ivxl]+\b|\b[IVXL]+\b")
_NUMBER = r"(?:\d{1,3}[A-Z]?|[A-Z]|[IVXL]+|\(\w{1,4}\))(?:\.\d\d?)*+(?:\(\w{1,4}\))*(?!\w)"
_ASIDE = r"(?: \([^()]{5,60}\))"
_REFERENCES = re.compile(
    r"(?:§§?|\b(?i:(?:sub-?)?(?:sections?|clauses?|paragraphs?)|articles?|art\.|schedules?|"
    r"abschnitte?n?|ziffern?|absatz|artikel(?:en)?|paragraf|secci[oó]n(?:es)?|cláusulas?|"
    r"artículos?|articol[oi]|sezion[ei]|clausol[ae]|artigos?|sec?ç(?:ão|ões)))\s?"
    rf"(?P<list>{_NUMBER}(?:{_ASIDE}?\s?(?:,|,? \w{{1,7}}|[-–])\s?{_NUMBER})*)"
    r"(?P<elsewhere> of (?!this|these|the (?:Agreement|Terms|Contract)))?|(?P<note>\[\d+\])"
)


def formatted(number: int, style: str) -> str:
    """`style` is one of Word's, such as lowerRoman."""
    written = f"{number:02}" if style == "decimalZero" else str(number)
    if style.endswith("Letter") and 0 < number < 500:
        written = chr(ord("A") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman") and 0 < number < 4000:
        written = ""
        for size, sign in _ROMAN.items():
            written, number = written + sign * (number // size), number % size
    return "" if style == "none" else written.lower() if style.startswith("lower") else written


def _parts(written: str) -> Number:
    return ("note",) * written.startswith("[") + tuple(_PARTS.findall(written))


def _style(paragraph: Paragraph) -> tuple[str, int]:
    """Siblings have the same."""
    marker = re.sub(r"\d+[A-Z]?", "1", paragraph.marker.rstrip(".:"))
    return re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", marker)), paragraph.level * (
        paragraph.level < UNMARKED_LEVEL
    )


class Place(NamedTuple):
    number: Number
    section: str
    """The heading that it stands under, or else its own number."""
    lead_in: str
    """The paragraph that introduces its list."""


def places(document: Document) -> list[Place]:
    found: list[Place] = []
    above: list[tuple[object, Number]] = []
    headings: list[Paragraph] = []
    lead_in = ""
    for paragraph in document.paragraphs:
        number, style = _parts(paragraph.marker), (*_style(paragraph), paragraph.depth)
        if number and number[0] != "note":
            styles = [own for own, _ in above]
            above = above[: styles.index(style)] if style in styles else above
            number = above[-1][1] + number if above and len(number) == 1 else number
            above.append((style, number))
        if paragraph.level:
            headings = [*(own for own in headings if own.level < paragraph.level), paragraph]
        is_titled = (
            len(headings) > 1 and bool(headings[-2].marker) and "." not in headings[-1].marker[:-1]
        )
        section = " › ".join(
            f"{own.marker} {own.text}".strip() for own in headings[-1 - is_titled :]
        )
        if number[:1] == ("note",):
            section = f"Note {number[-1]}"
        found.append(Place(number, section or ".".join(number), lead_in * bool(paragraph.marker)))
        if paragraph.text.endswith(":") or paragraph.level or not paragraph.marker:
            lead_in = paragraph.text * paragraph.text.endswith(":")
    return found


def references(text: str) -> Iterator[re.Match[str]]:
    """Each number by which the text refers to one of its own clauses or notes."""
    for found in _REFERENCES.finditer(text):
        if found["note"]:
            yield found
        elif not found["elsewhere"]:
            yield from re.compile(rf"(?<![\w)]){_NUMBER}").finditer(text, *found.span("list"))


def pointers(text: str) -> set[Number]:
    return {_parts(own[0]) for own in references(text)}


def target(written: str, renumbered: Mapping[Number, Number]) -> Number:
    """Today's number of what an old reference points to."""
    number = _parts(written)
    known = next((size for size in range(len(number), 0, -1) if number[:size] in renumbered), 0)
    return (*renumbered[number[:known]], *number[known:]) if known else number


def following(old: str, new: str, renumbered: Mapping[Number, Number]) -> tuple[str, Sequence[str]]:
    """The old text with the references updated as the new one has them, and those left behind."""
    updated = {_parts(own[0]): own[0] for own in references(new)}
    stale = []
    for own in reversed(list(references(old))):
        if (wanted := target(own[0], renumbered)) in updated:
            old = old[: own.start()] + updated[wanted] + old[own.end() :]
        elif _parts(own[0]) in updated:
            stale.append(own[0])
    return old, stale
