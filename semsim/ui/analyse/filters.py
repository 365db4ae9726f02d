"""The search, the filters, and the chart whose selection is one more filter."""

import math
from typing import Any

import numpy as np
import streamlit as st

from semsim.core.difference import KINDS
from semsim.render import audit_charts
from semsim.ui.analyse import session
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import Filter, quantities
from semsim.workflows.evaluation.systems import VERDICTS, System, TextSystem

_TITLES = {"length": "Length in words", "overlap": "Word overlap", "score": "Score", "gold": "Gold"}

# The least and the most that is let through, by the name of a quantity or a column.
Ranges = dict[str, tuple[float, float]]


def kept(name: str) -> dict[str, Any]:
    """Return the arguments that make a widget keep its value until the filters are cleared."""
    return {"key": session.filter_key(name), "persist_state": "session"}


def show(audit: Audit, system: System, marks: Marks) -> Filter:
    """Show the filters, and return what the visitor has chosen."""
    controls, chart = st.columns(2, gap="large")
    with controls:
        search = st.text_input(
            "Search", type="search", placeholder="In texts, tags and notes", **kept("search")
        )
        verdicts = []
        if isinstance(system, TextSystem):
            verdicts = st.pills("Verdict", VERDICTS, selection_mode="multi", **kept("verdicts"))
        kinds = st.multiselect("Kind of difference", KINDS, placeholder="Any", **kept("kinds"))
        tags = _tags(marks)
        with st.expander("Length, overlap, score and your own columns"):
            ranges = _quantity_ranges(audit, system)
            column_values, column_ranges = _column_filter(audit)
    if system.axes:
        with chart:
            ranges = _intersection(ranges, _chart(system))
    return Filter(search, kinds, tags, column_values, ranges, column_ranges, verdicts=verdicts)


def _tags(marks: Marks) -> list[str]:
    """Return the chosen tags. One that is chosen stays on offer even when no row has it."""
    chosen = st.session_state.get(session.filter_key("tags"), [])
    offered = sorted({*marks.tags, *chosen})
    if not offered:
        return []
    return st.multiselect("Tag", offered, placeholder="Any", **kept("tags"))


def _quantity_ranges(audit: Audit, system: System) -> Ranges:
    ranges = {}
    for name, values in quantities(audit, system).items():
        if ends := _range(_TITLES[name], values, f"{system.name} {name}"):
            ranges[name] = ends
    return ranges


def _intersection(ranges: Ranges, box: Ranges) -> Ranges:
    narrowed = dict(ranges)
    for name, (low, high) in box.items():
        least, most = ranges.get(name, (low, high))
        narrowed[name] = max(low, least), min(high, most)
    return narrowed


def _range(title: str, values: np.ndarray, name: str) -> tuple[float, float] | None:
    """Show a slider if the values vary. Return its ends, or None while it lets all through."""
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        return None
    lowest = math.floor(np.nanmin(values) * 100) / 100
    highest = math.ceil(np.nanmax(values) * 100) / 100
    # A corrected gold may move the ends, which would make a new slider.
    whole = st.session_state.setdefault(session.filter_key(f"ends {name}"), (lowest, highest))
    ends = st.slider(title, whole[0], whole[1], value=whole, **kept(name))
    return None if ends == whole else ends


def _column_filter(audit: Audit) -> tuple[dict[str, list[str]], Ranges]:
    """Return the values, or else the range, that the visitor allows in one of their columns."""
    if not audit.choices:
        return {}, {}
    column = st.selectbox("Your column", list(audit.choices), index=None, **kept("column"))
    if column is None:
        return {}, {}
    choices = audit.choices[column]
    if isinstance(choices, np.ndarray):
        if ends := _range("Its range", choices, f"own {column}"):
            return {}, {column: ends}
    else:
        allowed = st.multiselect(
            "Its values", choices, placeholder="Any", **kept(f"values {column}")
        )
        if allowed:
            return {column: allowed}, {}
    return {}, {}


def _chart(system: System) -> Ranges:
    """Show the chart, and return the ranges of the box that the visitor has dragged on it.

    The box is kept in the session, since a chart forgets its own whenever its points change.
    """
    chart_key = session.filter_key(f"chart {system.name}")
    box_key = session.filter_key(f"box {system.name}")

    def selected() -> None:
        for dragged in st.session_state[chart_key]["selection"]["box"]:
            st.session_state[box_key] = {
                name: (min(dragged[axis]), max(dragged[axis]))
                for name, axis in zip(system.axes, "xy", strict=False)
            }

    box: Ranges = st.session_state.get(box_key, {})
    st.plotly_chart(
        audit_charts.distribution(system, list(box.values())),
        key=chart_key,
        on_select=selected,
        selection_mode="box",
        config={"displayModeBar": False},
    )
    caption = "Drag a box to filter the rows."
    if "gold" in system.axes and system.known.sum() > audit_charts.MOST_POINTS:
        caption += " The chart shows a sample of them."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(caption)
        if box:
            st.button("Remove the box", on_click=st.session_state.pop, args=[box_key, None])
    return box
