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

_MOST_OF_A, _MOST_OF_B, _CONTEXT = 320, 520, 60


class MarkedSpan(NamedTuple):
    start: int
    end: int
    severity: str
    tag: str
    """Its kind, on the last span of a difference."""


class ExcerptSegment(NamedTuple):
    text: str
    severity: str = ""
    tag: str = ""


def spans(result: Scored, side: str) -> list[MarkedSpan]:
    """The character spans of one side's serious differences, the costliest first."""
    found = []
    for own in result.details:
        last = "b" if own["spans"]["b"] else "a"
        for span in own["spans"][side] if own["severity"] != MINOR else ():
            is_last = side == last and span == own["spans"][side][-1]
            tag = kind_name(own["kind"], own["text"]) if is_last else ""
            found.append(MarkedSpan(span[0], span[1], own["severity"], tag))
    return found


def _windows(text: str, marked: Sequence[MarkedSpan], most: int) -> list[tuple[int, int]]:
    """Stretches around the first spans, of about `most` characters in all, ending at spaces."""
    if len(text) <= most:
        return [(0, len(text))]
    wanted, left = [], most
    for span in marked:
        start = max(span.start - _CONTEXT, 0)
        end = min(span.end + _CONTEXT, start + left, len(text))
        if end > span.start and left > 2 * _CONTEXT:
            wanted.append((start, end))
            left -= end - start
    windows: list[tuple[int, int]] = []
    for start, end in sorted(wanted or [(0, most)]):
        if windows and start <= windows[-1][1]:
            start, end = windows[-1][0], max(end, windows.pop()[1])
        windows.append((start, end))
    return [_at_spaces(text, start, end) for start, end in windows]


def _at_spaces(text: str, start: int, end: int) -> tuple[int, int]:
    after, before = text.find(" ", start, start + 20), text.rfind(" ", end - 20, end)
    first = after + 1 if start and after >= 0 else start
    last = before if before > 0 and end < len(text) else end
    return first, last


def pieces(text: str, marked: Sequence[MarkedSpan], most: int) -> Iterator[ExcerptSegment]:
    windows, untold = _windows(text, marked, most), [span for span in marked if span.tag]
    for start, end in windows:
        if start:
            yield ExcerptSegment(" … " if start != windows[0][0] else "… ")
        inside = {edge for span in marked for edge in span[:2] if start < edge < end}
        for left, right in pairwise(sorted({start, end, *inside})):
            over = [span for span in marked if span.start <= left and right <= span.end]
            ending = [span for span in over if right in (span.end, end) and span in untold]
            untold = [span for span in untold if span not in ending]
            tag = ", ".join(dict.fromkeys(span.tag for span in ending))
            yield ExcerptSegment(text[left:right], over[0].severity if over else "", tag)
    if windows[-1][1] < len(text):
        yield ExcerptSegment(" …")


def head(audit: Audit, system: System, rival: System | None) -> list[str]:
    roles, names = audit.roles, [own.name for own in (system, rival) if own]
    a = " / ".join(roles.references_of(roles.compared[system.pair]))
    return ["Row", a, str(roles.b), "Gold", *names] if roles.gold else ["Row", a, *names]


def line(audit: Audit, system: System, rival: System | None, row: int) -> list[Markup | str]:
    """The cells under `head`. The reference is marked for the system, not for its rival."""
    html, shown = macros("analyse"), [own for own in (system, rival) if own]
    texts, result = audit.texts(row, system.pair), audit.records[row].pairs[system.pair].result
    is_chosen = result.reference is not None
    a = pieces(texts.a, spans(result, "a"), _MOST_OF_A)
    first = html.reference(a, shorten(texts.question, 200), texts.reference if is_chosen else "")
    outputs = [_output(audit, own, row) for own in shown[: 1 if audit.roles.gold else 2]]
    if not audit.roles.gold:
        return [str(row + 1), first, *outputs]
    figures = {"Gold": as_text(system.shown["Gold"][row])} | {o.name: o.said(row) for o in shown}
    return [str(row + 1), first, *outputs, *(html.figure(*own) for own in figures.items())]


def _output(audit: Audit, system: System, row: int) -> Markup:
    roles, result = audit.roles, audit.records[row].pairs[system.pair].result
    cells = dict(zip(audit.table.columns, audit.rows[row].cells, strict=True))
    text = pieces(cells[roles.compared[system.pair]], spans(result, "b"), _MOST_OF_B)
    rating = roles.ratings.get(system.name)
    remarks = [result.note, f"{rating}: {shorten(cells[rating])}" if rating else ""]
    unplaced = [] if result.details else list(map(kind_name, result.kinds))  # from format 1
    name, score = ("", "") if roles.gold else (system.name, system.said(row))
    verdict = system.verdict(row) if isinstance(system, TextSystem) else ""
    return macros("analyse").output(
        text, name, score, verdict, unplaced, list(filter(None, remarks))
    )
