"""A document's references to its own clauses, annexes and notes, and whether they follow them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from semsim.pipeline.parsing import vocabulary
from semsim.workflows.documents.numbering import Number, annex_of, parts

_NUMBER = r"(?:\d{1,3}[A-Z]?|[A-Z]|[IVXL]+|\(\w{1,4}\))(?:\.\d\d?)*+(?:\(\w{1,4}\))*(?!\w)"
_LISTED_NUMBER = re.compile(rf"(?<![\w)]){_NUMBER}")
_ASIDE = r"(?: \([^()]{5,60}\))"
_AND = r"(?:, ?|,? [a-zà-ÿ/]{1,7} | ?[-–] ?)"
_LAW = rf"(?:[A-Z][a-z]?[A-Z][A-Za-z]*|(?:[A-Z]\.){{2,}}|(?=[A-Z]){vocabulary.LAW})"
"""The short name of another text, such as GDPR, U.S.C. or Regulation."""
_REFERENCES = re.compile(
    rf"(?P<law>\b{_LAW},? )?"
    rf"(?:§§?|\b{vocabulary.CITED_PART}|\b(?P<annex>{vocabulary.ANNEX})(?:e?s)?)\s?"
    rf"(?P<list>{_NUMBER}(?:{_ASIDE}?{_AND}{_NUMBER})*)"
    rf"(?: {vocabulary.OF_A_TEXT} (?P<within>{vocabulary.ANNEX} {_NUMBER})"
    rf"|(?P<elsewhere>(?: [A-Z][a-z]+){{0,3}} {_LAW}(?!\w)"
    rf"| {vocabulary.OF_A_TEXT} (?!{vocabulary.THIS_TEXT}\b)))?"
    r"|(?P<note>\[\d+\])"
)


class Reference(NamedTuple):
    """A number by which a text refers to a part of its own document."""

    written: str
    span: tuple[int, int]
    annex: Number
    """The annex that it names, or that it says the clause is in."""
    number: Number
    """The clause or note, as written."""
    label: str
    """The number with the word before it, as in `clause 7`."""


class Renumbering:
    """Knows the new number of each clause, annex and note that both versions have."""

    def __init__(self, numbers: Mapping[Number, Number]) -> None:
        self.numbers = numbers

    def target(self, number: Number) -> Number:
        """Return the new number for an old one. An unknown sub-clause follows its clause."""
        for size in range(len(number), 0, -1):
            if number[:size] in self.numbers:
                return self.numbers[number[:size]] + number[size:]
        return number

    def following(self, old: str, new: str, annex: Number = ()) -> tuple[str, list[str]]:
        """Return the old text with its references updated as in the new, and those left behind.

        `annex` is the one that the old text stands in, whose own clauses it refers to first.
        """
        in_new = {(found.annex, found.number): found.written for found in references(new)}
        stale = []
        for reference in reversed(list(references(old))):
            wanted = self._updated(reference, annex)
            start, end = reference.span
            if wanted in in_new:
                old = old[:start] + in_new[wanted] + old[end:]
            elif (reference.annex, reference.number) in in_new:
                stale.append(reference.label)
        return old, stale[::-1]

    def _updated(self, reference: Reference, annex: Number) -> tuple[Number, Number]:
        """Return the annex and the number that a reference should have in the new version."""
        if reference.annex:
            annex = reference.annex
        elif annex + reference.number not in self.numbers:
            annex = ()
        target = self.target(annex + reference.number)
        new_annex = annex_of(target)
        return new_annex if reference.annex else (), target[len(new_annex) :]


def references(text: str) -> Iterator[Reference]:
    """Yield a text's references, but none to a law or another document."""
    for found in _REFERENCES.finditer(text):
        if found["note"]:
            yield Reference(found[0], found.span(), (), parts(found[0]), f"note {found[0]}")
        elif not (found["law"] or found["elsewhere"]):
            yield from _listed(found)


def _listed(found: re.Match[str]) -> Iterator[Reference]:
    text = found.string
    name = text[found.start() : found.start("list")]
    within = parts(found["within"] or "")
    for number in _LISTED_NUMBER.finditer(text, *found.span("list")):
        label = name + number[0]
        if found["annex"]:
            yield Reference(number[0], number.span(), parts(label), (), label)
        else:
            yield Reference(number[0], number.span(), within, parts(number[0]), label)
    if within:
        written = found["within"].split()[-1]
        span = found.end("within") - len(written), found.end("within")
        yield Reference(written, span, within, (), found["within"])


def pointers(text: str) -> set[Number]:
    """Return the numbers of all that a text refers to."""
    return {reference.annex + reference.number for reference in references(text)}
