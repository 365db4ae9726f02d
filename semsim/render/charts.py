"""Plotly charts of one comparison."""

import html
import textwrap
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import plotly.graph_objects as go

from semsim.core.alignment import Alignment
from semsim.core.link import ONE_TO_MANY, ONE_TO_ONE, Link
from semsim.core.text import Text
from semsim.render.svg import BLUE, ORANGE
from semsim.render.typography import shorten, signed

GREY = "#8a93a3"
MARGIN = {"t": 8, "b": 8, "l": 8, "r": 8}
_LABEL_CHARACTERS = 24
"""In a line of a waterfall's label, so that a phone has room for the bars."""
_LONGEST_WORD = 24
"""In characters, on a heat map's axis."""
_MOST_WORDS_WITH_NUMBERS = 14
"""A heat map of more words a side has smaller cells, without their numbers."""
_FRAME = ((-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45), (-0.45, -0.45))
"""The way round a cell of a heat map, from its centre."""


def plain(text: str) -> str:
    """Escape text so that Plotly shows it as typed."""
    return html.escape(text, quote=False)


def waterfall(
    start: tuple[str, float], steps: Sequence[tuple[str, float]], end_title: str
) -> go.Figure:
    """Draw a waterfall chart from a starting value to the sum. The steps are rounded already."""
    titles = [start[0], *(title for title, _ in steps), end_title]
    values = [round(start[1], 2), *(value for _, value in steps)]
    total = sum(values)
    running = list(accumulate(values))
    rows = list(range(len(values) + 1))
    figure = go.Figure().add_waterfall(
        orientation="h",
        measure=["absolute", *["relative"] * len(steps), "total"],
        x=[*values, total],
        y=rows,
        increasing_marker_color=BLUE,
        decreasing_marker_color=ORANGE,
        totals_marker_color=GREY,
        connector_line={"color": GREY, "width": 1},
        hoverinfo="none",
    )
    figure.update_yaxes(
        tickvals=rows,
        ticktext=[_in_two_lines(title) for title in titles],
        tickfont_size=13,
        autorange="reversed",
        automargin=True,
        fixedrange=True,
        showgrid=False,
        zeroline=False,
    )
    # The numbers get a column: beside its bar, a number is cut off where the chart is narrow.
    shown_total = round(total, 2) + 0  # adding 0 turns -0.0 into 0.0
    numbers = [f"{values[0]:.2f}", *map(signed, values[1:]), f"<b>{shown_total:.2f}</b>"]
    column = {"xref": "paper", "x": 1, "xshift": 52, "xanchor": "right", "showarrow": False}
    annotations = [
        {"y": row, "text": number, "font_size": 14, **column} for row, number in enumerate(numbers)
    ]
    span = [min(0, *running), max(0, *running) * 1.02]
    figure.update_xaxes(range=span, fixedrange=True, showgrid=True, tickangle=0)
    return figure.update_layout(
        height=50 + 38 * len(rows), margin=MARGIN | {"r": 56}, annotations=annotations
    )


def _in_two_lines(title: str) -> str:
    lines = textwrap.wrap(title, _LABEL_CHARACTERS, max_lines=2, placeholder="…")
    return "<br>".join(map(plain, lines))


def heat_map(a: Text, b: Text, alignment: Alignment) -> go.Figure:
    """Draw the word similarity matrix, with the aligned cells framed."""
    rows = _axis_labels(a, alignment.rows)
    columns = _axis_labels(b, alignment.columns)
    is_small = max(len(rows), len(columns)) <= _MOST_WORDS_WITH_NUMBERS
    figure = go.Figure().add_heatmap(
        z=alignment.weights.astype(float).round(3),
        zmin=0,
        zmax=1,
        colorscale=[[0, "#f2f6fc"], [1, "#14509e"]],
        text=[[f"{row} – {column}" for column in columns] for row in rows],
        hovertemplate="%{text}: %{z:.2f}<extra></extra>",
        texttemplate="%{z:.2f}" if is_small else None,
        textfont_size=14,
        colorbar={"title": "similarity", "thickness": 12},
        xgap=1,
        ygap=1,
    )
    for kind, dash in ((ONE_TO_ONE, "solid"), (ONE_TO_MANY, "dot")):
        cells = [cell for cell in alignment.cells if cell.kind == kind and cell.weight > 0]
        xs, ys = _frames(cells)
        line = {"color": ORANGE, "width": 3 if is_small else 2, "dash": dash}
        figure.add_scatter(
            x=xs, y=ys, mode="lines", line=line, name=f"{kind} link", hoverinfo="skip"
        )
    axis = {"showgrid": False, "zeroline": False, "automargin": True, "tickfont_size": 13}
    # Positions, not categories: Plotly merges repeated words on a category axis.
    across = {"tickvals": list(range(len(columns))), "range": [-0.5, len(columns) - 0.5]}
    down = {"tickvals": list(range(len(rows))), "range": [len(rows) - 0.5, -0.5]}
    figure.update_xaxes(title="B", ticktext=columns, side="top", **across, **axis)
    figure.update_yaxes(title="A", ticktext=rows, **down, **axis)
    return figure.update_layout(
        height=170 + len(rows) * (36 if is_small else 20),
        margin={"t": 8, "b": 8},
        legend={"orientation": "h", "y": 0, "yanchor": "top"},
        showlegend=True,
    )


def _axis_labels(text: Text, positions: Sequence[int]) -> list[str]:
    return [plain(shorten(text.words[position].form, _LONGEST_WORD)) for position in positions]


def _frames(cells: Sequence[Link]) -> tuple[list[float | None], list[float | None]]:
    """Return the x and y of one line that goes round each cell. None makes a gap in it."""
    xs: list[float | None] = []
    ys: list[float | None] = []
    for cell in cells:
        for across, down in _FRAME:
            xs.append(cell.b + across)
            ys.append(cell.a + down)
        xs.append(None)
        ys.append(None)
    return xs, ys


def curve(
    values: np.ndarray, effects: np.ndarray, current: float, span: tuple[float, float]
) -> go.Figure:
    """Draw one feature's shape function, on a shared vertical scale, with the pair marked."""
    marker = {"color": ORANGE, "size": 13, "symbol": "diamond"}
    figure = go.Figure()
    figure.add_scatter(x=values, y=effects, mode="lines", line={"color": BLUE, "width": 3})
    figure.add_scatter(x=[current], y=[0], mode="markers", marker=marker, cliponaxis=False)
    figure.update_yaxes(range=[span[0] - 0.1, span[1] + 0.1], tickformat="+.1f")
    return figure.update_layout(height=170, showlegend=False, margin=MARGIN)
