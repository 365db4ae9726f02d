"""Plotly charts of many rows."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from semsim.render.charts import GREY, MARGIN, plain
from semsim.render.svg import BLUE, ORANGE
from semsim.workflows.evaluation.systems import System, TextSystem, YesNoSystem

MOST_POINTS = 1500
"""More would slow every click. A selection is a box, and applies to all rows."""


def distribution(system: System, box: Sequence[tuple[float, float]] = ()) -> go.Figure:
    """Scores against gold, or else a histogram. `box` has the chosen range of each axis."""
    rows = np.flatnonzero(system.known)
    if isinstance(system, TextSystem):
        figure = go.Figure(_bars(system.values[rows], (0, system.top), marker_color=BLUE))
        titles = f"semsim's score of {system.name}", "rows"
    elif isinstance(system, YesNoSystem):
        figure, titles = _by_gold(system, rows), (system.name, "rows")
    else:
        rows = np.random.default_rng(0).permutation(rows)[:MOST_POINTS]
        marker = {"color": BLUE, "size": 7 if len(rows) < 500 else 4, "opacity": 0.55}
        gold, scores = system.axes["gold"][rows], system.values[rows]
        figure = go.Figure(go.Scatter(x=gold, y=scores, mode="markers", marker=marker))
        titles = "gold", system.name
    if box:
        ends = {"x0": box[0][0], "x1": box[0][1], "y0": box[-1][0], "y1": box[-1][1]}
        ends |= {"y0": 0, "y1": 1} if len(box) == 1 else {}
        yref = "paper" if len(box) == 1 else "y"
        figure.add_shape(ends | {"yref": yref}, line_color=ORANGE, fillcolor="rgba(217,115,13,.12)")
    return figure.update_layout(
        xaxis_title=plain(titles[0]),
        yaxis_title=plain(titles[1]),
        dragmode="select",
        selectdirection="h" if len(system.axes) == 1 else "d",
        height=290,
        bargap=0.05,
        margin=MARGIN,
    )


def _bars(scores: np.ndarray, ends: tuple[float, float], **style: object) -> go.Bar:
    counts, edges = np.histogram(scores, 25, ends)
    return go.Bar(x=(edges[1:] + edges[:-1]) / 2, y=counts, **style)


def _by_gold(system: YesNoSystem, rows: np.ndarray) -> go.Figure:
    scores, gold, figure = system.values[rows], system.gold[rows], go.Figure()
    looks = ({"color": ORANGE, "pattern_shape": "/"}, {"color": BLUE})
    for word, look in zip(system.words, looks, strict=True):
        ends, name = (scores.min(), scores.max()), plain(f"gold: {word}")
        figure.add_trace(_bars(scores[gold == word], ends, name=name, marker=look))
    figure.add_vline(system.threshold, line_dash="dot", line_color=GREY)
    return figure.update_layout(barmode="stack", legend={"orientation": "h", "y": 1.12})
