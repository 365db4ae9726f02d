"""Takes the footnotes off a PDF's pages, so that they do not cut the sentences above them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from semsim.workflows.documents.formats.pdf.page import Line, Page, Word
from semsim.workflows.documents.inline import raised

_LARGEST_NOTE = 0.95
"""The size of a footnote's type, as a share of the body's."""
_LONGEST_SEPARATOR = 0.45
"""As a share of the page's width."""
_FARTHEST_SEPARATOR = 2
"""In ems above the baseline of the first note."""
_LABEL = re.compile(r"\d{1,3}(?![\d,]|\.\d)|[*∗†‡§¶]+")


def take_footnotes(pages: Sequence[Page], body_size: float) -> list[list[Line]]:
    """Remove the footnotes from the pages, and return the lines of each.

    The references are written as `[1]`, `[2]` and so on, as for a Word file.
    """
    notes: list[list[Line]] = []
    may_run_on = False
    for page in pages:
        count = len(notes)
        body: list[Line] = []
        is_in_a_note = False
        for place, line in enumerate(page.lines):
            if is_in_a_note and line.baseline > page.lines[place - 1].baseline + line.size:
                is_in_a_note = False  # the next column starts
            is_separated = _is_under_a_separator(line, page)
            is_small = line.size < _LARGEST_NOTE * body_size
            label = _label(line)
            reference = None
            may_be_a_note = is_in_a_note or (
                (is_small or is_separated or bool(line.words[0].superscript))
                and _ends_its_column(page.lines[place:])
            )
            if label and may_be_a_note:
                reference = _reference(label, body, may_be_level=is_separated or is_in_a_note)
            if reference:
                notes.append([])
                _relabel(reference, line, label, len(notes))
                is_in_a_note = True
            elif (may_run_on or len(notes) > count) and is_separated and is_small:
                is_in_a_note = _ends_its_column(page.lines[place:])
            if not is_in_a_note:
                body.append(line)
            elif line.words:
                notes[-1].append(line)
        may_run_on = len(body) < len(page.lines)
        page.lines = body
    return notes


def _label(line: Line) -> str:
    """Return the number or sign that a line opens with."""
    first = line.words[0]
    if first.superscript and first.text.startswith(raised(first.superscript)):
        return first.superscript
    label = _LABEL.match(first.text)
    return label[0] if label else ""


def _is_under_a_separator(line: Line, page: Page) -> bool:
    return not line.cell and any(
        0 < rule.bottom - line.baseline < _FARTHEST_SEPARATOR * line.size
        and 3 * line.size < rule.width < _LONGEST_SEPARATOR * page.frame.width
        and -line.size < line.left - rule.left < 3 * line.size
        for rule in page.rules
    )


def _ends_its_column(lines: Sequence[Line]) -> bool:
    """Return whether no larger type follows the first of some lines below it."""
    first = lines[0]
    size = max(line.size for line in lines[:2] if line.is_level_with(first))
    below = takewhile(lambda line: line.baseline < first.baseline + first.size, lines)
    return not first.cell and all(line.size < size + 0.3 for line in below)


def _reference(label: str, body: Sequence[Line], may_be_level: bool) -> Word | None:
    """Return the word that refers to a note. Some writers do not raise the reference."""
    words = [word for line in body for word in line.words]
    found = [word for word in words if label in word.superscript.split(",")]
    if not found and may_be_level:
        attached = re.compile(rf"[^\W\d][^\w\s]*{re.escape(label)}[^\w\s]*$")
        found = [word for word in words if attached.search(word.text)]
    # An exponent follows a figure or a unit, which is shorter than most words.
    return max(found, key=lambda word: sum(map(str.isalpha, word.text)) > 2, default=None)


def _relabel(reference: Word, line: Line, label: str, number: int) -> None:
    """Give a reference its note's number, and take the label off the note's first line."""
    shown = raised(label) if reference.superscript else label
    before, _, after = reference.text.rpartition(shown)
    reference.text = f"{before} [{number}]{after}".strip()
    reference.superscript = reference.superscript.replace(label, "", 1)
    first = line.words[0]
    first.text = first.text[len(label) :]
    if first.text in ("", ".", ")"):
        del line.words[0]
