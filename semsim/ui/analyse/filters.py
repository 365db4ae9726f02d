"""The search, the filters, and the chart whose selection is one more filter."""

import math

import numpy as np
import streamlit as st

from semsim.core.difference import KINDS
from semsim.render import audit_charts
from semsim.ui.analyse import view
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.profiles import kind_title
from semsim.workflows.evaluation.rows import JUDGED, Filter, quantities
from semsim.workflows.evaluation.systems import VERDICTS, System

_TITLES = {"length": "Length in words", "overlap": "Word overlap", "score": "Score", "gold": "Gold"}
_MORE = "analyse more filters"

# The least and the most that is let through, by the name of a quantity or a column.
Ranges = dict[str, tuple[float, float]]


def chosen(audit: Audit, system: System) -> Filter:
    """Return the filters that the address holds."""
    column_values = {}
    column_ranges = {}
    if column := view.one("column", audit.choices):
        choices = audit.choices[column]
        if isinstance(choices, np.ndarray):
            if ends := view.ends(f"range of {column}"):
                column_ranges[column] = ends
        elif allowed := view.several(f"values of {column}", choices):
            column_values[column] = allowed
    ranges = {}
    for name in quantities(audit, system):
        if ends := view.ends(f"{name} of {system.name}"):
            ranges[name] = ends
    return Filter(
        view.text("search"),
        view.several("kinds", KINDS),
        view.several("tags"),
        column_values,
        _intersection(ranges, _box(system)),
        column_ranges,
        verdicts=view.several("verdicts", (*VERDICTS, JUDGED)),
    )


def show_first(audit: Audit, current: Filter, marks: Marks) -> bool:
    """Show the filters that are always in sight. Return whether the others are wanted."""
    hint = "In texts, tags and notes"
    search = view.bound("search", current.search)
    st.text_input("Search", type="search", placeholder=hint, width=220, **search)
    if isinstance(audit, ReferenceAudit):
        offered = list(VERDICTS)
        if marks.sample or audit.roles.ratings or JUDGED in current.verdicts:
            offered.append(JUDGED)
        verdicts = view.bound("verdicts", current.verdicts)
        st.pills("Verdict", offered, selection_mode="multi", **verdicts)
    others = current.kinds, current.tags, current.values, current.ranges, current.column_ranges
    st.session_state.setdefault(_MORE, any(others))
    return st.toggle("More filters", key=_MORE)


def show_others(audit: Audit, system: System, current: Filter, marks: Marks) -> None:
    controls, chart = st.columns(2, gap="large")
    with controls:
        kinds = view.bound("kinds", current.kinds)
        st.multiselect(
            "Kind of difference", KINDS, format_func=kind_title, placeholder="Any", **kinds
        )
        # A tag that is chosen stays on offer even when no row has it.
        if tags := sorted({*marks.tags, *current.tags}):
            st.multiselect("Tag", tags, placeholder="Any", **view.bound("tags", current.tags))
        with st.expander("Length, overlap, score and your own columns"):
            for name, values in quantities(audit, system).items():
                _slider(_TITLES[name], values, f"{name} of {system.name}")
            _column_filter(audit, current)
    if system.axes:
        with chart:
            _chart(system)


def _intersection(ranges: Ranges, box: Ranges) -> Ranges:
    narrowed = dict(ranges)
    for name, (low, high) in box.items():
        least, most = ranges.get(name, (low, high))
        narrowed[name] = max(low, least), min(high, most)
    return narrowed


def _slider(title: str, values: np.ndarray, name: str) -> None:
    """Show a slider if the values vary. While it lets all through, it is no filter."""
    if np.isnan(values).all() or np.nanmin(values) == np.nanmax(values):
        return
    lowest = math.floor(np.nanmin(values) * 100) / 100
    highest = math.ceil(np.nanmax(values) * 100) / 100
    low, high = np.clip(view.ends(name) or (lowest, highest), lowest, highest).tolist()
    st.slider(title, lowest, highest, **view.bound(name, (low, high), (lowest, highest)))


def _column_filter(audit: Audit, current: Filter) -> None:
    """Show a menu of the visitor's own columns, and the values or the range of the chosen one."""
    if not audit.choices:
        return
    column = view.one("column", audit.choices)
    st.selectbox("Your column", list(audit.choices), index=None, **view.bound("column", column))
    if column is None:
        return
    choices = audit.choices[column]
    if isinstance(choices, np.ndarray):
        _slider("Its range", choices, f"range of {column}")
    else:
        allowed = view.bound(f"values of {column}", current.values.get(column, []))
        st.multiselect("Its values", choices, placeholder="Any", **allowed)


def _box_names(system: System) -> dict[str, str]:
    """Return the filter's name for each axis of the box on a system's chart."""
    return {axis: f"box {axis} of {system.name}" for axis in system.axes}


def _box(system: System) -> Ranges:
    return {axis: ends for axis, name in _box_names(system).items() if (ends := view.ends(name))}


def _chart(system: System) -> None:
    """Show the chart with its box. That is a filter, since a chart forgets its own selection."""
    chart_key = view.key(f"chart {system.name}")
    names = list(_box_names(system).values())

    def selected() -> None:
        for dragged in st.session_state[chart_key]["selection"]["box"]:
            for name, axis in zip(names, "xy", strict=False):
                view.change(name, [round(end, 4) for end in dragged[axis]])

    def remove() -> None:
        for name in names:
            view.change(name, None)

    box = _box(system)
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
            st.button("Remove the box", on_click=remove)
