"""Excerpts of an audited row's texts, with the serious differences highlighted."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from semsim.core.difference import MINOR
from semsim.render.html import macros
from semsim.render.prose import kind_name
from semsim.render.typography import shorten
from semsim.workflows.batch import Scored
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.systems import System, TextSystem, as_text

# In characters.
_LONGEST_EXCERPT_OF_A = 320
_LONGEST_EXCERPT_OF_B = 520
_LONGEST_QUESTION = 200
_CONTEXT = 60  # on each side of a difference
_REACH_TO_A_SPACE = 20  # how far an excerpt's end may move so as not to cut a word

Window = tuple[int, int]
"""The start and end of a stretch of text that is shown."""


class MarkedSpan(NamedTuple):
    """The characters of a difference, or of one of its parts."""

    start: int
    end: int
    severity: str
    tag: str
    """Its kind, on the last span of a difference."""


class ExcerptSegment(NamedTuple):
    """A piece of an excerpt. One that has a severity is highlighted."""

    text: str
    severity: str = ""
    tag: str = ""


def head(audit: Audit, system: System, rival: System | None) -> list[str]:
    """Return the column titles of a table of rows."""
    roles = audit.roles
    names = [system.name, rival.name] if rival else [system.name]
    references = " / ".join(roles.references_of(roles.compared[system.pair]))
    if roles.gold:
        return ["Row", references, str(roles.b), "Gold", *names]
    return ["Row", references, *names]


def line(audit: Audit, system: System, rival: System | None, row: int) -> list[Markup | str]:
    """Return one row's cells, under the titles that `head` gives."""
    systems = [system, rival] if rival else [system]
    cells: list[Markup | str] = [str(row + 1), _reference(audit, system, row)]
    if not audit.roles.gold:
        return [*cells, *(_output(audit, shown, row) for shown in systems)]
    cells.append(_output(audit, system, row))
    figures = {"Gold": as_text(system.shown["Gold"][row])}
    figures |= {shown.name: shown.said(row) for shown in systems}
    return cells + [macros("analyse").figure(name, value) for name, value in figures.items()]


def _reference(audit: Audit, system: System, row: int) -> Markup:
    """Return the cell of the reference, marked for the system and not for its rival."""
    texts = audit.texts(row, system.pair)
    result = audit.records[row].pairs[system.pair].result
    excerpt = pieces(texts.a, _serious_spans(result, "a"), _LONGEST_EXCERPT_OF_A)
    chosen = "" if result.reference is None else texts.reference
    return macros("analyse").reference(excerpt, shorten(texts.question, _LONGEST_QUESTION), chosen)


def _output(audit: Audit, system: System, row: int) -> Markup:
    """Return the cell of a system's text, with its score, verdict and remarks."""
    roles = audit.roles
    result = audit.records[row].pairs[system.pair].result
    cells = dict(zip(audit.table.columns, audit.rows[row].cells, strict=True))
    text = cells[roles.compared[system.pair]]
    excerpt = pieces(text, _serious_spans(result, "b"), _LONGEST_EXCERPT_OF_B)

    remarks = [result.note] if result.note else []
    rating = roles.ratings.get(system.name)
    if rating:
        remarks.append(f"{rating}: {shorten(cells[rating])}")
    # An analysis that was saved in format 1 has the kinds of difference, but not their places.
    unplaced = [] if result.details else [kind_name(kind) for kind in result.kinds]
    name = "" if roles.gold else system.name
    score = "" if roles.gold else system.said(row)
    verdict = system.verdict(row) if isinstance(system, TextSystem) else ""
    return macros("analyse").output(excerpt, name, score, verdict, unplaced, remarks)


def _serious_spans(result: Scored, side: str) -> list[MarkedSpan]:
    """Return the character spans of one side's serious differences, the costliest first."""
    marked = []
    for difference in result.details:
        if difference["severity"] == MINOR:
            continue
        spans = difference["spans"][side]
        tagged_side = "b" if difference["spans"]["b"] else "a"
        for span in spans:
            is_last = side == tagged_side and span == spans[-1]
            tag = kind_name(difference["kind"], difference["text"]) if is_last else ""
            marked.append(MarkedSpan(span[0], span[1], difference["severity"], tag))
    return marked


def pieces(text: str, marked: Sequence[MarkedSpan], most: int) -> Iterator[ExcerptSegment]:
    """Yield an excerpt of about `most` characters, cut wherever a marked span starts or ends."""
    windows = _windows(text, marked, most)
    first_start, last_end = windows[0][0], windows[-1][1]
    untagged = [span for span in marked if span.tag]  # each tag is shown once
    for start, end in windows:
        if start > 0:
            yield ExcerptSegment("… " if start == first_start else " … ")
        cuts = {start, end}
        for span in marked:
            cuts.update(edge for edge in (span.start, span.end) if start < edge < end)
        for left, right in pairwise(sorted(cuts)):
            covering = [span for span in marked if span.start <= left and right <= span.end]
            ending = [span for span in covering if right in (span.end, end) and span in untagged]
            untagged = [span for span in untagged if span not in ending]
            tag = ", ".join(dict.fromkeys(span.tag for span in ending))
            yield ExcerptSegment(text[left:right], covering[0].severity if covering else "", tag)
    if last_end < len(text):
        yield ExcerptSegment(" …")


def _windows(text: str, marked: Sequence[MarkedSpan], most: int) -> list[Window]:
    """Return stretches around the first spans, of about `most` characters in all."""
    if len(text) <= most:
        return [(0, len(text))]
    windows = []
    room = most
    for span in marked:
        start = max(span.start - _CONTEXT, 0)
        end = min(span.end + _CONTEXT, start + room, len(text))
        if end > span.start and room > 2 * _CONTEXT:
            windows.append((start, end))
            room -= end - start
    if not windows:
        windows = [(0, most)]
    return [_cut_at_spaces(text, start, end) for start, end in _merged(windows)]


def _merged(windows: list[Window]) -> list[Window]:
    """Return the windows in order, with those that overlap or touch joined."""
    merged: list[Window] = []
    for start, end in sorted(windows):
        if merged and start <= merged[-1][1]:
            previous_start, previous_end = merged[-1]
            merged[-1] = (previous_start, max(end, previous_end))
        else:
            merged.append((start, end))
    return merged


def _cut_at_spaces(text: str, start: int, end: int) -> Window:
    """Return the window without the broken word at either end, if a space is near."""
    first_space = text.find(" ", start, start + _REACH_TO_A_SPACE)
    last_space = text.rfind(" ", end - _REACH_TO_A_SPACE, end)
    if start > 0 and first_space >= 0:
        start = first_space + 1
    if end < len(text) and last_space > 0:
        end = last_space
    return start, end
