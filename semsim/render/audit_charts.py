"""Plotly charts of many rows."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from semsim.render.charts import GREY, MARGIN, plain
from semsim.render.svg import BLUE, ORANGE
from semsim.workflows.evaluation.systems import System, TextSystem, YesNoSystem

MOST_POINTS = 1500
"""More would slow every click. A selection is a box, and so applies to the other rows too."""
_MANY_POINTS = 500
"""From this number on, the points are drawn smaller."""
_BINS = 25


def distribution(system: System, box: Sequence[tuple[float, float]] = ()) -> go.Figure:
    """Draw scores against gold, or else a histogram. `box` has the chosen range of each axis."""
    rows = np.flatnonzero(system.known)
    if isinstance(system, TextSystem):
        figure = go.Figure(_histogram(system.values[rows], (0, system.top), marker_color=BLUE))
        x_title, y_title = f"semsim's score of {system.name}", "rows"
    elif isinstance(system, YesNoSystem):
        figure = _histograms_by_gold(system, rows)
        x_title, y_title = system.name, "rows"
    else:
        figure = _scatter_plot(system, rows)
        x_title, y_title = "gold", system.name
    if box:
        _add_selection(figure, box)
    return figure.update_layout(
        xaxis_title=plain(x_title),
        yaxis_title=plain(y_title),
        dragmode="select",
        selectdirection="h" if len(system.axes) == 1 else "d",
        height=290,
        bargap=0.05,
        margin=MARGIN,
    )


def _scatter_plot(system: System, rows: np.ndarray) -> go.Figure:
    sample = np.random.default_rng(0).permutation(rows)[:MOST_POINTS]
    marker = {"color": BLUE, "size": 7 if len(sample) < _MANY_POINTS else 4, "opacity": 0.55}
    gold, scores = system.axes["gold"][sample], system.values[sample]
    return go.Figure(go.Scatter(x=gold, y=scores, mode="markers", marker=marker))


def _histogram(scores: np.ndarray, ends: tuple[float, float], **style: object) -> go.Bar:
    counts, edges = np.histogram(scores, _BINS, ends)
    return go.Bar(x=(edges[1:] + edges[:-1]) / 2, y=counts, **style)


def _histograms_by_gold(system: YesNoSystem, rows: np.ndarray) -> go.Figure:
    """Draw a stacked histogram of the scores of each gold label, and the threshold between."""
    scores, gold = system.values[rows], system.gold[rows]
    ends = (scores.min(), scores.max())
    markers = ({"color": ORANGE, "pattern_shape": "/"}, {"color": BLUE})
    figure = go.Figure()
    for label, marker in zip(system.words, markers, strict=True):
        name = plain(f"gold: {label}")
        figure.add_trace(_histogram(scores[gold == label], ends, name=name, marker=marker))
    figure.add_vline(system.threshold, line_dash="dot", line_color=GREY)
    return figure.update_layout(barmode="stack", legend={"orientation": "h", "y": 1.12})


def _add_selection(figure: go.Figure, box: Sequence[tuple[float, float]]) -> None:
    """Shade the chosen ranges. A range on the x axis alone takes the whole height."""
    left, right = box[0]
    if len(box) == 1:
        vertical = {"y0": 0, "y1": 1, "yref": "paper"}
    else:
        vertical = {"y0": box[1][0], "y1": box[1][1], "yref": "y"}
    shape = {"x0": left, "x1": right, **vertical}
    figure.add_shape(shape, line_color=ORANGE, fillcolor="rgba(217,115,13,.12)")
