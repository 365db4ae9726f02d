"""Lays out a bipartite graph: two rows of nodes, dependency arcs outside and links between.

The layout is horizontal or vertical. Both use coordinates along a row and out from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.link import Link
from semsim.render.drawing import (
    BOX_HEIGHT,
    LINE_HEIGHT,
    MARK_SIZE,
    SMALL_SIZE,
    WORD_SIZE,
    Arrow,
    Box,
    Caption,
    Cell,
    Curve,
    Drawing,
    Point,
)
from semsim.render.layout import Slot, Strip, arrange, lay_out, levels
from semsim.render.nodes import BipartiteGraph, GraphSide, Node, in_flow
from semsim.render.scene import View
from semsim.render.statuses import Statuses
from semsim.render.typography import shorten, text_width, wrap

# Along a row.
_START = 44  # before the first box, which leaves room for the letter of the side
_UPRIGHT_START = 36
_MARGIN = 16
_UPRIGHT_MARGINS = 34  # of both sides together, with room for the labels of the outermost arcs
_MIN_WIDTH = 860  # of a horizontal band that has a legend
_SENTENCE_GAP = 18  # before a new sentence
_ELLIPSIS_GAP = 24  # where words are left out

# Boxes.
_PADDING = 6  # on each side of the text
_PHRASE_WIDTH = 78  # at which a phrase is wrapped in a horizontal band
_UPRIGHT_WORD_WIDTH = 104  # up to which a word has priority over the arcs' labels
_UPRIGHT_PHRASE_WIDTH = 144  # the same for a phrase
_WIDEST_UPRIGHT_BOX = 260

# From one level of arcs to the next.
_STEP = 22
_UPRIGHT_STEP = 19  # the least that has room for a label
_UNLABELLED_STEP = 8
_LEAST_STEP = 2

# The gutter between the two rows, which the links cross.
_LEAST_GUTTER = 90
_WIDEST_GUTTER = 230
_GUTTER_PER_TRAVEL = 0.25  # for each pixel that the longest link travels along the rows
_GUTTER_PER_OPPOSED_LINK = 17  # where the two texts run in opposite directions
_WIDEST_OPPOSED_GUTTER = 340
_LEAN = 0.3  # of such a link on the way to its lane, so that it lies on no other
_FLAT_GUTTER = 36
_LEAST_UPRIGHT_GUTTER = 62
_WIDEST_UPRIGHT_GUTTER = 190

# A link's weight is printed only where no other link is this near.
_CLEARANCE = 22
_CLEARANCE_PER_TRAVEL = 0.15
_ROUNDS_TO_ONE = 0.995  # such a weight is not printed at all

# A given link's mark stands at one of these shares of its curve, the earliest that is clear.
_MARK_PLACES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9)
_LEAST_MARKED_GUTTER = 130


class _Frame(NamedTuple):
    """The direction of a layout, and the sizes that depend on it."""

    is_upright: bool
    step: float
    """From one level of arcs to the next."""
    widest_box: float

    @property
    def has_labels(self) -> bool:
        return self.step >= _UPRIGHT_STEP

    def point(self, along: float, out: float) -> Point:
        """Return the x and y of a place along the rows and out from them."""
        return (out, along) if self.is_upright else (along, out)


@dataclass
class _Row:
    """One text's strip, and where its boxes begin and end out from it."""

    half: GraphSide
    lines: dict[int, list[str]]
    """The wrapped text of each node, by its position."""
    strip: Strip
    depth: float
    start: float = 0

    @property
    def middle(self) -> float:
        return self.start + self.depth / 2

    @property
    def end(self) -> float:
        return self.start + self.depth


def across(graph: BipartiteGraph, view: View) -> Drawing:
    """Lay the graph out horizontally, as wide as its nodes need."""
    widest_box = _PHRASE_WIDTH if graph.of_phrases else np.inf
    frame = _Frame(is_upright=False, step=_STEP, widest_box=widest_box)
    rows = [_row(half, frame) for half in (graph.a, graph.b) if half.nodes]
    margin = _START if any(row.strip.is_mirrored for row in rows) else _MARGIN
    room = 0 if view.compact else _MIN_WIDTH - _START - margin
    width = arrange([row.strip for row in rows], graph.links, _START, room) + margin
    gutter = _FLAT_GUTTER if view.is_flat else _gutter(graph.links, rows)
    if graph.statuses:
        gutter = max(gutter, _LEAST_MARKED_GUTTER)
    height = _stack(rows, frame, _MARGIN + 8, gutter) + 22  # with room for the outermost labels
    return _drawing(graph, rows, frame, view, width, height)


def _gutter(links: list[Link], rows: list[_Row]) -> float:
    """Return the gutter's width. In a narrow one, links that travel far would merge."""
    centres_a, centres_b = rows[0].strip.centres, rows[-1].strip.centres
    travel = max((abs(centres_a[link.a] - centres_b[link.b]) for link in links), default=0)
    if _are_opposed(rows):
        return min(
            max(len(links) * _GUTTER_PER_OPPOSED_LINK, _LEAST_GUTTER), _WIDEST_OPPOSED_GUTTER
        )
    return min(max(travel * _GUTTER_PER_TRAVEL, _LEAST_GUTTER), _WIDEST_GUTTER)


def _are_opposed(rows: list[_Row]) -> bool:
    """Return whether one row runs from left to right, and the other from right to left."""
    return rows[0].strip.is_mirrored != rows[-1].strip.is_mirrored


def upright(graph: BipartiteGraph, view: View, width: float) -> Drawing:
    """Lay the graph out vertically, in the given width."""
    halves = [half for half in (graph.a, graph.b) if half.nodes]
    level_count = sum(levels(half.dependencies) for half in halves)
    frame = _upright_frame(halves, level_count, graph.of_phrases, width)
    rows = [_row(half, frame) for half in halves]
    height = arrange([row.strip for row in rows], graph.links, _UPRIGHT_START, room=0) + _MARGIN

    # The rows are stacked once to measure them, and then again to centre them.
    taken = _stack(rows, frame, start=0, gutter=0)
    gutter: float = 0
    if len(rows) > 1:
        gutter = min(width - taken - _UPRIGHT_MARGINS - level_count, _WIDEST_UPRIGHT_GUTTER)
    _stack(rows, frame, (width - taken - gutter) / 2, gutter)
    return _drawing(graph, rows, frame, view, width, height)


def _upright_frame(
    halves: list[GraphSide], level_count: int, of_phrases: bool, width: float
) -> _Frame:
    """Share the width between boxes and arcs. Labels go if they would squeeze the words."""
    free = width - _UPRIGHT_MARGINS - (len(halves) - 1) * _LEAST_UPRIGHT_GUTTER
    box_width = _UPRIGHT_PHRASE_WIDTH if of_phrases else _UPRIGHT_WORD_WIDTH
    for_arcs = free - sum(min(_widest_node(half), box_width) for half in halves)
    step: float = _UPRIGHT_STEP
    if level_count * (step + 1) > for_arcs:
        step = min(_UNLABELLED_STEP, for_arcs / max(level_count, 1))
    widest_box = min((free - level_count * (step + 1)) / len(halves), _WIDEST_UPRIGHT_BOX)
    return _Frame(is_upright=True, step=max(step, _LEAST_STEP), widest_box=widest_box)


def _box_width(lines: list[str]) -> float:
    return max(text_width(line, WORD_SIZE) for line in lines) + 2 * _PADDING


def _box_height(lines: list[str]) -> float:
    return BOX_HEIGHT + (len(lines) - 1) * LINE_HEIGHT


def _widest_node(half: GraphSide) -> float:
    return max(_box_width([node.text]) for node in half.nodes)


def _row(half: GraphSide, frame: _Frame) -> _Row:
    """Return one text's nodes, wrapped and placed along their strip."""
    nodes = half.nodes if frame.is_upright else in_flow(half)
    lines = {}
    slots = []
    depths = []
    for node in nodes:
        wrapped = _wrapped(node.text, frame)
        width, height = _box_width(wrapped), _box_height(wrapped)
        lines[node.position] = wrapped
        slots.append(Slot(node.position, height if frame.is_upright else width, _gap_before(node)))
        depths.append(width if frame.is_upright else height)
    strip = lay_out(slots, half.dependencies, frame.has_labels)
    if half.writing.is_right_to_left and not frame.is_upright:
        strip = strip.mirrored()
    return _Row(half._replace(nodes=nodes), lines, strip, max(depths))


def _wrapped(text: str, frame: _Frame) -> list[str]:
    room = frame.widest_box - 2 * _PADDING
    if not frame.is_upright:  # the box widens rather than break a word or take many lines
        longest_word = max(text_width(word, WORD_SIZE) for word in text.split(" "))
        room = max(room, longest_word, text_width(text, WORD_SIZE) / 3)
    return wrap(text, WORD_SIZE, room)


def _gap_before(node: Node) -> float:
    if node.follows_gap:
        return _ELLIPSIS_GAP
    return _SENTENCE_GAP if node.opens_sentence else 0


def _stack(rows: list[_Row], frame: _Frame, start: float, gutter: float) -> float:
    """Place A's arcs, both rows and B's arcs after each other, and return where they end."""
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
    links = [link for link in graph.links if view.shows(link)]
    if links:
        drawing.curves += _curves(links, rows[0], rows[1], frame, graph.statuses)
    if links and graph.statuses:
        drawing.cells += _marks(links, drawing.curves)
    return drawing


def _boxes(row: _Row, frame: _Frame, of_phrases: bool) -> Iterator[Box]:
    for node in sorted(row.half.nodes):  # as they are read aloud
        centre = frame.point(row.strip.centres[node.position], row.middle)
        width, height = frame.point(row.strip.lengths[node.position], row.depth)
        lines = row.lines[node.position]
        yield Box(
            lines,
            centre,
            width,
            height,
            node.look,
            node.words,
            node.spoken,
            of_phrases,
            writing=node.writing,
        )


def _captions(row: _Row, frame: _Frame) -> Iterator[Caption]:
    """Yield the letter of the row's side, and an ellipsis wherever words are left out."""

    def caption(text: str, along: float) -> Caption:
        x, y = frame.point(along, row.middle)
        return Caption(text, (x, y + 6), WORD_SIZE, is_bold=True)

    yield caption(row.half.side.upper(), row.strip.before(row.half.nodes[0].position, 20))
    before_box = 19 if frame.is_upright else 15
    for node in row.half.nodes:
        if node.follows_gap:
            yield caption("…", row.strip.before(node.position, before_box))


def _arrows(row: _Row, frame: _Frame, outwards: int) -> Iterator[Arrow]:
    """Yield the row's arcs: before it if `outwards` is -1, and after it if that is 1."""
    base = row.start if outwards < 0 else row.end
    side = row.half.side
    for arc in row.strip.arcs:
        start, end = row.strip.ends(arc)
        out = base + outwards * (arc.level * frame.step + (-4 if frame.has_labels else 3))
        corners = [(start, base), (start, out), (end, out), (end, base)]
        label_at = frame.point((start + end) / 2, out + outwards * (SMALL_SIZE / 2 + 2))
        yield Arrow(
            [frame.point(*corner) for corner in corners],
            shorten(arc.dependency.label),
            label_at if frame.has_labels else None,
            [f"{side}{arc.dependency.head}", f"{side}{arc.dependency.dependent}"],
        )


def _curves(
    links: list[Link], a: _Row, b: _Row, frame: _Frame, statuses: Statuses
) -> Iterator[Curve]:
    """Yield a curve across the gutter for each link."""
    ends = np.array([(a.strip.centres[link.a], b.strip.centres[link.b]) for link in links])
    middles = ends.mean(axis=1)
    travels = abs(ends[:, 0] - ends[:, 1])
    gutter = b.start - a.end
    has_lanes = _are_opposed([a, b])  # as curves, all their links would meet in one point
    lanes = np.argsort(np.argsort(ends[:, 0] - ends[:, 1])) + 1
    for link, (start, end), lane in zip(links, ends.tolist(), lanes.tolist(), strict=True):
        if has_lanes:
            share = lane / (len(links) + 1)
            halfway = a.end + share * gutter
            lean = min(max(end - start, -gutter * _LEAN), gutter * _LEAN)
            between = [(start + lean * share, halfway), (end - lean * (1 - share), halfway)]
        else:
            halfway = a.end + gutter / 2
            between = [(start, a.end + gutter / 3), (end, b.start - gutter / 3)]
        points = [(start, a.end), *between, (end, b.start)]
        # A number is printed only where no other link passes, so that its owner is plain.
        middle = (start + end) / 2
        clearances = _CLEARANCE + np.maximum(travels, abs(start - end)) * _CLEARANCE_PER_TRAVEL
        is_alone = np.count_nonzero(abs(middles - middle) < clearances) == 1
        has_number = is_alone and link.weight < _ROUNDS_TO_ONE
        yield Curve(
            [frame.point(*point) for point in points],
            link.weight,
            link.kind,
            [f"a{link.a}", f"b{link.b}"],
            frame.point(middle, halfway) if has_number else None,
            statuses.get((link.a, link.b)),
            has_lanes,
        )


def _marks(links: list[Link], curves: list[Curve]) -> Iterator[Cell]:
    """Yield each given link's mark, as far as can be from other marks and from other links."""
    candidates = np.array([_along(curve, np.array(_MARK_PLACES)) for curve in curves])
    samples = np.array([_along(curve, np.linspace(0, 1, 100)) for curve in curves])
    tree = scipy.spatial.KDTree(samples.reshape(-1, 2))
    placed = np.full((len(curves), 2), np.inf)
    for index, (link, curve) in enumerate(zip(links, curves, strict=True)):
        if not curve.status or not curve.status.mark:
            continue
        near = tree.query_ball_point(candidates[index], MARK_SIZE * 0.7)
        passing = [
            len({sample // samples.shape[1] for sample in found} - {index}) for found in near
        ]
        distances = np.linalg.norm(candidates[index][:, None] - placed, axis=2).min(axis=1)
        overlaps = np.maximum(MARK_SIZE + 2 - distances, 0)
        x, y = placed[index] = candidates[index][np.lexsort((passing, overlaps))[0]]
        yield Cell((float(x), float(y)), MARK_SIZE, link, curve.status, is_round=True)


def _along(curve: Curve, shares: np.ndarray) -> np.ndarray:
    """Return the x and y of a curve at some shares of its way."""
    points = np.array(curve.points)
    if curve.has_lane:
        return np.stack([np.interp(shares, np.linspace(0, 1, 4), axis) for axis in points.T], 1)
    rest = 1 - shares
    return np.stack([rest**3, 3 * rest**2 * shares, 3 * rest * shares**2, shares**3], 1) @ points
