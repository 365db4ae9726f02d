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

Ranges = dict[str, tuple[float, float]]


def kept(name: str) -> dict[str, Any]:
    return {"key": session.filter_key(name), "persist_state": "session"}


def show(audit: Audit, system: System, marks: Marks) -> Filter:
    controls, chart = st.columns(2, gap="large")
    with controls:
        search = st.text_input(
            "Search", type="search", placeholder="In texts, tags and notes", **kept("search")
        )
        verdicts = []
        if isinstance(system, TextSystem):
            verdicts = st.pills("Verdict", VERDICTS, selection_mode="multi", **kept("verdicts"))
        kinds = st.multiselect("Kind of difference", KINDS, placeholder="Any", **kept("kinds"))
        chosen = st.session_state.get(session.filter_key("tags"), [])
        offered = sorted({*marks.tags, *chosen})
        tags = st.multiselect("Tag", offered, placeholder="Any", **kept("tags")) if offered else []
        ranges: Ranges = {}
        with st.expander("Length, overlap, score and your own columns"):
            for name, values in quantities(audit, system).items():
                if ends := _range(_TITLES[name], values, f"{system.name} {name}"):
                    ranges[name] = ends
            values_by_column, own_ranges = _own_column(audit)
    if system.axes:
        with chart:
            for name, (low, high) in _chart(system).items():
                least, most = ranges.get(name, (low, high))
                ranges[name] = max(low, least), min(high, most)
    return Filter(search, kinds, tags, values_by_column, ranges, own_ranges, verdicts=verdicts)


def _range(title: str, values: np.ndarray, name: str) -> tuple[float, float] | None:
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        return None
    whole = (math.floor(np.nanmin(values) * 100) / 100, math.ceil(np.nanmax(values) * 100) / 100)
    # A corrected gold may move the ends, which would make a new slider.
    whole = st.session_state.setdefault(session.filter_key(f"ends {name}"), whole)
    ends = st.slider(title, whole[0], whole[1], value=whole, **kept(name))
    return None if ends == whole else ends


def _own_column(audit: Audit) -> tuple[dict[str, list[str]], Ranges]:
    offered = list(audit.choices)
    column = st.selectbox("Your column", offered, None, **kept("column")) if offered else None
    if column is None:
        return {}, {}
    choices = audit.choices[column]
    if isinstance(choices, np.ndarray):
        ends = _range("Its range", choices, f"own {column}")
        return {}, {column: ends} if ends else {}
    allowed = st.multiselect("Its values", choices, placeholder="Any", **kept(f"values {column}"))
    return {column: allowed} if allowed else {}, {}


def _chart(system: System) -> Ranges:
    """The box is kept here, since a chart forgets its own whenever its points change."""
    key, box_key = (session.filter_key(f"{name} {system.name}") for name in ("chart", "box"))

    def selected() -> None:
        for box in st.session_state[key]["selection"]["box"]:
            sides = zip(system.axes, "xy", strict=False)
            st.session_state[box_key] = {name: (min(box[k]), max(box[k])) for name, k in sides}

    box: Ranges = st.session_state.get(box_key, {})
    st.plotly_chart(
        audit_charts.distribution(system, list(box.values())),
        key=key,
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
