"""The search, the filters, and the chart whose selection is one more filter."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from semsim.core.difference import KINDS
from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import Filter, Mark, quantities
from semsim.evaluation.systems import System
from semsim.render import audit_charts
from semsim.ui.analyse import session

_TITLES = {"length": "Length in words", "overlap": "Word overlap", "score": "Score", "gold": "Gold"}


def _kept(name: str) -> dict[str, Any]:
    return {"key": session.filter_key(name), "persist_state": "session"}


def show(audit: Audit, system: System, marks: Mapping[int, Mark]) -> Filter:
    controls, chart = st.columns(2, gap="large")
    within = [focus.rows] if (focus := st.session_state.get("analyse focus")) else []
    with controls:
        search = st.text_input("Search", type="search", **_kept("search"))
        kinds = st.multiselect("Kind of difference", KINDS, placeholder="Any", **_kept("kinds"))
        tags = sorted({tag for mark in marks.values() for tag in mark.tags})
        if tags and (
            wanted := set(st.multiselect("Tag", tags, placeholder="Any", **_kept("tags")))
        ):
            within.append(np.array([row for row, m in marks.items() if wanted & set(m.tags)], int))
        with st.expander("Length, overlap, score and your own columns"):
            for name, values in quantities(audit, system).items():
                within += _range(_TITLES[name], values, f"{system.name} {name}")
            values_by_column = _own_column(audit, within)
    if system.axes:
        with chart:
            within += _chart(system)
    return Filter(search, kinds, values_by_column, within)


def _range(title: str, values: np.ndarray, name: str) -> list[np.ndarray]:
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        return []
    whole = (math.floor(np.nanmin(values) * 100) / 100, math.ceil(np.nanmax(values) * 100) / 100)
    low, high = st.slider(title, *whole, whole, **_kept(f"{name} {whole}"))
    return [] if (low, high) == whole else [np.flatnonzero((low <= values) & (values <= high))]


def _own_column(audit: Audit, within: list[np.ndarray]) -> dict[str, list[str]]:
    if not audit.choices:
        return {}
    column = st.selectbox("Your column", list(audit.choices), None, **_kept("column"))
    if column is None:
        return {}
    choices = audit.choices[column]
    if isinstance(choices, np.ndarray):
        within += _range("Its range", choices, f"own {column}")
        return {}
    allowed = st.multiselect("Its values", choices, placeholder="Any", **_kept(f"values {column}"))
    return {column: allowed} if allowed else {}


def _chart(system: System) -> list[np.ndarray]:
    event = st.plotly_chart(
        audit_charts.distribution(system),
        key=session.filter_key(f"chart {system.name}"),
        on_select="rerun",
        selection_mode="box",
        config={"displayModeBar": False},
    )
    caption = "Drag a box to filter the rows."
    if "gold" in system.axes and system.known.sum() > audit_charts.MOST_POINTS:
        caption += " The chart shows a sample of them."
    st.caption(caption)
    return [
        np.flatnonzero((min(box[axis]) <= values) & (values <= max(box[axis])))
        for box in event["selection"]["box"]
        for axis, values in zip("xy", system.axes.values(), strict=False)
    ]
