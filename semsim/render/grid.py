"""Lays out the alignment grid: a row for each word of A, a column for each of B, links as cells."""

import math
from typing import NamedTuple

from semsim.core.link import Link
from semsim.render.drawing import SLANT, Cell, Drawing, Heading, Lattice
from semsim.render.nodes import BipartiteGraph, Node, in_flow
from semsim.render.scene import View
from semsim.render.typography import cut_to_fit, text_width

_MARGIN = 12
_LABEL_GAP = 7  # between a word and the first cell
_CELL_PADDING = 1.5
_LEAST_WIDTH = 330  # which the legend needs


class GridScale(NamedTuple):
    """The sizes of one form of the grid."""

    cell: float
    font: float
    longest_label: float


SCALES = (
    GridScale(cell=30, font=16, longest_label=190),
    GridScale(cell=23, font=14, longest_label=160),
    GridScale(cell=18, font=13, longest_label=120),
)
"""From the widest to the narrowest. The last is the smallest that can be read."""


def lay_out(graph: BipartiteGraph, view: View, scale: GridScale) -> Drawing:
    """Return the grid. Its columns run in the direction in which B is read."""
    rows, columns = graph.a.nodes, in_flow(graph.b)
    if graph.b.writing.is_right_to_left:
        columns.reverse()

    def label(node: Node) -> str:
        return cut_to_fit(node.text, scale.font, scale.longest_label)

    row_widths = [text_width(label(node), scale.font) for node in rows]
    column_widths = [text_width(label(node), scale.font) for node in columns]
    sine, cosine = math.sin(math.radians(SLANT)), math.cos(math.radians(SLANT))
    left = _MARGIN + max(row_widths, default=0) + _LABEL_GAP
    top = _MARGIN + max(column_widths, default=0) * sine + scale.font / 2 + _LABEL_GAP
    # A slanted word may reach beyond the last column.
    label_ends = [
        (index + 1) * scale.cell + width * cosine for index, width in enumerate(column_widths)
    ]
    needed = left + max(label_ends, default=0) + _MARGIN
    width = needed if view.compact else max(needed, _LEAST_WIDTH)
    left += (width - needed) / 2

    lattice = Lattice((left, top), scale.cell, len(rows), len(columns))
    drawing = Drawing(width, top + lattice.height + _MARGIN, role="grid", lattice=lattice)
    y_of = {node.position: top + (index + 0.5) * scale.cell for index, node in enumerate(rows)}
    x_of = {node.position: left + (index + 0.5) * scale.cell for index, node in enumerate(columns)}
    for node in rows:
        at = (left - _LABEL_GAP, y_of[node.position])
        drawing.headings.append(_heading(node, label(node), at, scale, is_column=False))
    for node in columns:
        at = (x_of[node.position], top - _LABEL_GAP)
        drawing.headings.append(_heading(node, label(node), at, scale, is_column=True))
    for link in filter(view.shows, graph.links):
        status = graph.statuses.get((link.a, link.b))
        centre = (x_of[link.b], y_of[link.a])
        drawing.cells.append(Cell(centre, cell_size(link, scale.cell), link, status))
    return drawing


def cell_size(link: Link, room: float) -> float:
    """Return the side of a link's square, which grows with its weight."""
    return (room - 2 * _CELL_PADDING) * (0.25 + 0.75 * min(link.weight, 1))


def _heading(
    node: Node, label: str, at: tuple[float, float], scale: GridScale, is_column: bool
) -> Heading:
    return Heading(
        label, at, scale.font, is_column, node.look, node.words, node.spoken, node.writing
    )
