"""Plotly charts of many rows."""

import numpy as np
import plotly.graph_objects as go

from semsim.evaluation.systems import System, TextSystem
from semsim.render.charts import MARGIN, plain
from semsim.render.svg import BLUE

MOST_POINTS = 1500
"""More would slow every click. A selection is a box, and applies to all rows."""


def distribution(system: System) -> go.Figure:
    """Scores against gold, or a histogram of scores where there is no gold."""
    rows = np.flatnonzero(system.known)
    if isinstance(system, TextSystem):
        counts, edges = np.histogram(system.values[rows], 25, (0, system.top))
        figure = go.Figure(go.Bar(x=(edges[1:] + edges[:-1]) / 2, y=counts, marker_color=BLUE))
        titles = f"semsim's score of {system.name}", "rows"
    else:
        rows = np.random.default_rng(0).permutation(rows)[:MOST_POINTS]
        marker = {"color": BLUE, "size": 7 if len(rows) < 500 else 4, "opacity": 0.55}
        gold, scores = system.axes["gold"][rows], system.values[rows]
        figure = go.Figure(go.Scatter(x=gold, y=scores, mode="markers", marker=marker))
        titles = "gold", system.name
    return figure.update_layout(
        xaxis_title=plain(titles[0]),
        yaxis_title=plain(titles[1]),
        dragmode="select",
        selectdirection="h" if len(system.axes) == 1 else "d",
        height=290,
        bargap=0.05,
        margin=MARGIN,
    )
