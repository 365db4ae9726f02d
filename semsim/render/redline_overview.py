"""What a redline opens with: a list of the changes of meaning, and an outline of the others."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from semsim.core.difference import CONFIDENT
from semsim.render.typography import shorten
from semsim.workflows.documents.document import (
    CELL_WALL,
    CONTENTS,
    ENDNOTE,
    FOOTNOTE,
    LINK_TARGET,
    Document,
)
from semsim.workflows.documents.edits import (
    FORM,
    MEANING,
    DocumentChange,
    NamedEdit,
    body_of,
)
from semsim.workflows.documents.inline import readable, unvoided
from semsim.workflows.documents.redline import Redline

# These limits keep a line of the list to a line or two on a laptop's screen.
_MOST_CHARACTERS = 120
_MOST_CHARACTERS_WITH_CONTEXT = 56
_MOST_WORDS_OF_CONTEXT = 3
"""On each side of an edit."""

_CLOSING_MARKS = ".,;:"
_NUMBERED_THINGS = {CONTENTS: "lines of the contents", FOOTNOTE: "footnotes", ENDNOTE: "endnotes"}


class Quote(NamedTuple):
    """One side of an edit, between a few of the words that stayed."""

    words: str
    before: str = ""
    after: str = ""

    @property
    def is_long(self) -> bool:
        return len(self.words) > _MOST_CHARACTERS_WITH_CONTEXT


class ListedEdit(NamedTuple):
    """One line of the list."""

    old: Quote
    new: Quote
    remark: str


class ListedChange(NamedTuple):
    """A change of meaning, with a line for each of its edits."""

    number: int
    section: str
    edits: list[ListedEdit]
    is_unsure: bool


class OutlineLine(NamedTuple):
    """A section with its changes counted by class, or a run of renumbered clauses."""

    first_change: int
    title: str
    counts: Counter[str]


def changes_of_meaning(redline: Redline) -> list[ListedChange]:
    """Return the changes of meaning in reading order."""
    return [
        ListedChange(number, _clause(change), _listed_edits(redline, change), is_unsure(change))
        for number, change in enumerate(redline.changes)
        if change.class_ == MEANING
    ]


def is_unsure(change: DocumentChange) -> bool:
    return change.confidence is not None and change.confidence < CONFIDENT


def _section(change: DocumentChange) -> str:
    return readable(change.section) or "Opening"


def _clause(change: DocumentChange) -> str:
    """Return a change's section with its clause's number, as in `7.2(a) Fees` for `7. Fees`."""
    section = _section(change)
    number, _, title = section.partition(" ")
    if change.clause.startswith((f"{number.rstrip('.')}.", f"{number.rstrip('.')}(")):
        return section if "›" in section else f"{change.clause} {title}"
    return section


def _listed_edits(redline: Redline, change: DocumentChange) -> list[ListedEdit]:
    listed = [_without_context(named) for named in change.named_edits]
    if not all(change.sentences) or change.is_renumbering:
        return listed
    old_body = body_of(redline.old, change.sentences.a)
    new_body = body_of(redline.new, change.sentences.b)
    # A named edit has no positions, and may be only a remark. So its edit is found by its words.
    remaining = list(change.edits)
    for place, line in enumerate(listed):
        for edit in remaining:
            if _quotes(line.old, redline.old, edit.a) and _quotes(line.new, redline.new, edit.b):
                listed[place] = line._replace(
                    old=_in_context(line.old, redline.old, edit.a, old_body),
                    new=_in_context(line.new, redline.new, edit.b, new_body),
                )
                remaining = remaining[remaining.index(edit) + 1 :]
                break
    return listed


def _quotes(quote: Quote, version: Document, edited: range) -> bool:
    """Return whether a quote has these words of a version, but for punctuation at their end."""
    written = version.quote(edited)
    forms = (readable(written), unvoided(written))
    return quote.words.rstrip(_CLOSING_MARKS) in (form.rstrip(_CLOSING_MARKS) for form in forms)


def _without_context(named: NamedEdit) -> ListedEdit:
    old = shorten(readable(named.old), _MOST_CHARACTERS)
    new = shorten(readable(named.new), _MOST_CHARACTERS)
    return ListedEdit(Quote(old), Quote(new), readable(named.remark))


def _in_context(quote: Quote, version: Document, edited: range, body: range) -> Quote:
    """Return a quote with as many of its neighbours as fit. A bare “not” says too little."""
    written = readable(version.quote(edited))
    if quote.words not in written or CELL_WALL in version.words[body.start : body.stop]:
        return quote
    head, _, tail = written.rpartition(quote.words) if quote.words else ("", "", written)
    for reach in range(_MOST_WORDS_OF_CONTEXT, 0, -1):
        start = max(edited.start - reach, body.start)
        stop = min(edited.stop + reach, body.stop)
        before = _plain(f"{version.quote(range(start, edited.start))} {head}").lstrip()
        after = _plain(f"{tail} {version.quote(range(edited.stop, stop))}").rstrip()
        if len(before + quote.words + after) <= _MOST_CHARACTERS_WITH_CONTEXT:
            if start > body.start:
                before = f"…{before}"
            if stop < body.stop:
                after = f"{after}…"
            return Quote(quote.words, before, after)
    return quote


def _plain(text: str) -> str:
    return readable(LINK_TARGET.sub("", text))


def renumbered_runs(redline: Redline) -> list[list[int]]:
    """Return the numbers of the changes in each run of renumbered clauses.

    A run goes on past other changes, until a clause of its first one's kind keeps its number, or
    another part of the document begins.
    """
    numbers = {
        change.sentences.b.start: number
        for number, change in enumerate(redline.changes)
        if change.is_renumbering and change.class_ == FORM and change.sentences.b
    }
    runs: list[list[int]] = []
    shape_of_run = None
    part = None
    for group in redline.matching.groups:
        if not (group.a and group.b):
            continue
        if redline.new.paragraph_of(group.b.start).part != part:
            part = redline.new.paragraph_of(group.b.start).part
            shape_of_run = None
        before = _marker(redline.old, group.a.start)
        after = _marker(redline.new, group.b.start)
        if group.b.start in numbers and _is_a_number(before) and _is_a_number(after):
            if shape_of_run is None:
                shape_of_run = _shape(after)
                runs.append([])
            runs[-1].append(numbers[group.b.start])
        elif before == after and _shape(after) == shape_of_run:
            shape_of_run = None
    return [run for run in runs if len(run) > 1]


def _marker(version: Document, sentence: int) -> str:
    if version.sentences[sentence].marker:
        return version.paragraph_of(sentence).marker
    return ""


def _is_a_number(marker: str) -> bool:
    return any(character.isalnum() for character in marker)


def _shape(marker: str) -> str:
    """Return what the numbers of one list have in common: `1.1` for `7.12`, `(a)` for `(c)`."""
    return re.sub(r"\d+", "1", re.sub(r"[^\W\d]+", "a", marker))


def describe_run(redline: Redline, run: list[int]) -> str:
    """Return one sentence for a run of renumbered clauses."""
    first, last = redline.changes[run[0]].words, redline.changes[run[-1]].words
    old = f"{redline.old.quote(first.a).rstrip('.')} to {redline.old.quote(last.a).rstrip('.')}"
    new = f"{redline.new.quote(first.b).rstrip('.')} to {redline.new.quote(last.b).rstrip('.')}"
    part = redline.new.paragraph_of(redline.changes[run[0]].sentences.b.start).part
    things = _NUMBERED_THINGS.get(part, "clauses")
    return f"{len(run):,} {things} were renumbered: {old} became {new}."


def outline(redline: Redline, runs: list[list[int]]) -> list[OutlineLine]:
    """Return the changes that are not of meaning: a line for each section, and for each run."""
    changes = redline.changes
    lines = [
        OutlineLine(run[0], describe_run(redline, run), Counter({FORM: len(run)})) for run in runs
    ]
    in_runs = {number for run in runs for number in run}
    others = [
        number
        for number, change in enumerate(changes)
        if change.class_ != MEANING and number not in in_runs
    ]
    for section, in_section in groupby(others, lambda number: _section(changes[number])):
        numbers = list(in_section)
        counts = Counter(changes[number].class_ for number in numbers)
        lines.append(OutlineLine(numbers[0], section, counts))
    return sorted(lines, key=lambda line: line.first_change)
