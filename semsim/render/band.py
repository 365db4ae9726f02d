"""Lays out a bipartite graph: two rows of nodes, dependency arcs outside and links between.

The layout is horizontal or vertical. Both use coordinates along a row and out from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.link import Link
from semsim.render.drawing import (
    BOX_HEIGHT,
    LINE_HEIGHT,
    SMALL_SIZE,
    WORD_SIZE,
    Arrow,
    Box,
    Caption,
    Curve,
    Drawing,
    Point,
)
from semsim.render.layout import Slot, Strip, arrange, lay_out, levels
from semsim.render.nodes import BipartiteGraph, GraphSide
from semsim.render.scene import View
from semsim.render.typography import shorten, text_width, wrap

_START, _MARGIN, _PADDING, _MIN_WIDTH = 44, 16, 6, 860
_SENTENCE_GAP, _ELLIPSIS_GAP, _PHRASE_WIDTH = 18, 24, 78
_STEP, _UPRIGHT_STEP, _BARE_STEP = 22, 19, 8
_GUTTERS, _GUTTER_SLOPE, _FLAT_GUTTER = (90, 230), 0.25, 36
_LEAST_GUTTER, _LEAST_COLUMN = 62, 104


class _Frame(NamedTuple):
    is_upright: bool
    step: float
    """From one level of arcs to the next."""
    widest_box: float

    @property
    def has_labels(self) -> bool:
        return self.step >= _UPRIGHT_STEP

    def point(self, along: float, out: float) -> Point:
        return (out, along) if self.is_upright else (along, out)


@dataclass
class _Row:
    """One text's strip, and where its boxes begin and end out from it."""

    half: GraphSide
    lines: dict[int, list[str]]
    strip: Strip
    depth: float
    start: float = 0

    @property
    def end(self) -> float:
        return self.start + self.depth


def across(graph: BipartiteGraph, view: View) -> Drawing:
    """Lay the graph out horizontally, as wide as its nodes need."""
    frame = _Frame(False, _STEP, _PHRASE_WIDTH if graph.of_phrases else np.inf)
    rows = [_row(half, frame) for half in (graph.a, graph.b) if half.nodes]
    room = 0 if view.compact else _MIN_WIDTH - _START - _MARGIN
    width = arrange([row.strip for row in rows], graph.links, _START, room) + _MARGIN
    # Links that travel far run flat and merge in a narrow gutter.
    a, b = rows[0].strip.centres, rows[-1].strip.centres
    travel = max((abs(a[link.a] - b[link.b]) for link in graph.links), default=0)
    gutter = min(max(travel * _GUTTER_SLOPE, _GUTTERS[0]), _GUTTERS[1])
    height = _stack(rows, frame, _MARGIN + 8, _FLAT_GUTTER if view.is_flat else gutter) + 22
    return _drawing(graph, rows, frame, view, width, height)


def upright(graph: BipartiteGraph, view: View, width: float) -> Drawing:
    """Lay the graph out vertically. Arcs lose their labels if those would squeeze the words."""
    halves = [half for half in (graph.a, graph.b) if half.nodes]
    count = sum(levels(half.dependencies) for half in halves)
    free = width - _MARGIN - (len(halves) - 1) * _LEAST_GUTTER
    for_words = sum(min(_widest(half), _LEAST_COLUMN + 40 * graph.of_phrases) for half in halves)
    step: float = _UPRIGHT_STEP
    if count * (step + 1) > free - for_words:
        step = min(_BARE_STEP, (free - for_words) / max(count, 1))
    frame = _Frame(True, max(step, 2), min((free - count * (step + 1)) / len(halves), 260))
    rows = [_row(half, frame) for half in halves]
    height = arrange([row.strip for row in rows], graph.links, _START - 8, 0) + _MARGIN
    taken = _stack(rows, frame, 0, 0)
    gutter = min(width - taken - _MARGIN - count, 190) if len(rows) > 1 else 0
    _stack(rows, frame, (width - taken - gutter) / 2, gutter)
    return _drawing(graph, rows, frame, view, width, height)


def _width(lines: list[str]) -> float:
    return max(text_width(line, WORD_SIZE) for line in lines) + 2 * _PADDING


def _height(lines: list[str]) -> float:
    return BOX_HEIGHT + (len(lines) - 1) * LINE_HEIGHT


def _widest(half: GraphSide) -> float:
    return max(_width([node.text]) for node in half.nodes)


def _row(half: GraphSide, frame: _Frame) -> _Row:
    length_of, depth_of = (_height, _width) if frame.is_upright else (_width, _height)
    lines, slots = {}, []
    for node in half.nodes:
        room = frame.widest_box - 2 * _PADDING
        if not frame.is_upright:  # there a long word widens its box, and is not broken
            longest = max(text_width(word, WORD_SIZE) for word in node.text.split(" "))
            room = max(room, longest, text_width(node.text, WORD_SIZE) / 3)
        lines[node.position] = wrap(node.text, WORD_SIZE, room)
        gap = _ELLIPSIS_GAP if node.follows_gap else _SENTENCE_GAP if node.opens_sentence else 0
        slots.append(Slot(node.position, length_of(lines[node.position]), gap))
    strip = lay_out(slots, half.dependencies, frame.has_labels)
    return _Row(half, lines, strip, max(map(depth_of, lines.values())))


def _stack(rows: list[_Row], frame: _Frame, start: float, gutter: float) -> float:
    """Puts the first row's arcs, the rows and the second's arcs after each other; gives the end."""
    rows[0].start = start + rows[0].strip.levels * frame.step
    if len(rows) == 1:
        return rows[0].end
    rows[1].start = rows[0].end + gutter
    return rows[1].end + rows[1].strip.levels * frame.step


def _drawing(
    graph: BipartiteGraph, rows: list[_Row], frame: _Frame, view: View, width: float, height: float
) -> Drawing:
    drawing = Drawing(width, height, role="upright" if frame.is_upright else "across")
    for row, outwards in zip(rows, (-1, 1), strict=False):
        drawing.boxes += _boxes(row, frame, graph.of_phrases)
        drawing.captions += _captions(row, frame)
        drawing.arrows += _arrows(row, frame, outwards)
    if links := list(filter(view.shows, graph.links)):
        drawing.curves += _curves(links, rows[0], rows[1], frame)
    return drawing


def _boxes(row: _Row, frame: _Frame, of_phrases: bool) -> Iterator[Box]:
    for node in row.half.nodes:
        centre = frame.point(row.strip.centres[node.position], row.start + row.depth / 2)
        size = frame.point(row.strip.lengths[node.position], row.depth)
        lines = row.lines[node.position]
        yield Box(lines, centre, *size, node.look, node.words, node.spoken, of_phrases)


def _captions(row: _Row, frame: _Frame) -> Iterator[Caption]:
    def caption(text: str, along: float) -> Caption:
        x, y = frame.point(along, row.start + row.depth / 2)
        return Caption(text, (x, y + 6), WORD_SIZE, is_bold=True)

    yield caption(row.half.side.upper(), row.strip.start - 20)
    for node in row.half.nodes:
        if node.follows_gap:
            start = row.strip.centres[node.position] - row.strip.lengths[node.position] / 2
            yield caption("…", start - 15 - 4 * frame.is_upright)


def _arrows(row: _Row, frame: _Frame, outwards: int) -> Iterator[Arrow]:
    base = row.start if outwards < 0 else row.end
    for arc in row.strip.arcs:
        start, end = row.strip.ends(arc)
        out = base + outwards * (arc.level * frame.step + (-4 if frame.has_labels else 3))
        corners = [(start, base), (start, out), (end, out), (end, base)]
        label_at = frame.point((start + end) / 2, out + outwards * (SMALL_SIZE / 2 + 2))
        yield Arrow(
            [frame.point(*corner) for corner in corners],
            shorten(arc.dependency.label),
            label_at if frame.has_labels else None,
            [f"{row.half.side}{position}" for position in arc.dependency[:2]],
        )


def _curves(links: list[Link], a: _Row, b: _Row, frame: _Frame) -> Iterator[Curve]:
    ends = np.array([(a.strip.centres[link.a], b.strip.centres[link.b]) for link in links])
    bend = (b.start - a.end) / 3
    for link, (start, end) in zip(links, ends.tolist(), strict=True):
        points = [(start, a.end), (start, a.end + bend), (end, b.start - bend), (end, b.start)]
        # A number is printed only where no other link passes, so that its owner is plain.
        middle = (start + end) / 2
        reach = 22 + abs(ends[:, 0] - ends[:, 1]).clip(abs(start - end)) * 0.15
        is_clear = link.weight < 0.995 and (abs(ends.mean(axis=1) - middle) < reach).sum() == 1
        yield Curve(
            [frame.point(*point) for point in points],
            link.weight,
            link.kind,
            [f"a{link.a}", f"b{link.b}"],
            frame.point(middle, (a.end + b.start) / 2) if is_clear else None,
        )
