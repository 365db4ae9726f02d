"""The rows with their differences marked, worst first, beside those of another system."""

from dataclasses import replace

import numpy as np
import streamlit as st

from semsim.render import excerpts
from semsim.ui import paging, state
from semsim.ui.analyse import downloads, filters, row_view, session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import Filter, select
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.evaluation.systems import System

# The choices in the menu of orders.
_WORST = "Worst first"
_BEHIND = "Furthest behind first"
_UNSURE = "Unsure first"


def show(saved: SavedAnalysis, audit: Audit, marks: Marks) -> None:
    st.subheader("Rows", anchor="rows")
    with st.container(horizontal=True):
        system = _choose_system(audit)
        rival = _choose_rival(audit, system)
        order = _choose_order(audit, system, rival)
    row_filter = replace(
        filters.show(audit, system, marks),
        behind=rival.name if rival and order == _BEHIND else None,
        unsure_first=order == _UNSURE,
    )
    opened = row_view.opened(audit)
    rows = _rows(audit, system, row_filter, marks, opened)
    _count_and_buttons(saved, audit, rows)

    page_key = session.filter_key(f"page {system.name} {len(rows)}")
    listed = paging.current_page(rows, opened, page_key, "analyse shown")
    _table(audit, system, rival, listed, marks, opened)
    paging.show(len(rows), page_key)
    row_view.show(saved, audit, system, rows, marks)


def _choose_system(audit: Audit) -> System:
    """Return the system whose rows are listed, which is at first one that is not the baseline.

    It is in the address, so that a link to a row opens the output that was meant.
    """
    name = state.place().get("system")
    if name not in audit.systems:
        candidates = [
            system for system in audit.audited if audit.roles.gold or system.name != audit.baseline
        ]
        name = candidates[0].name
    if len(audit.systems) > 1:
        key = "analyse system"
        st.session_state[key] = name
        st.selectbox(
            "System",
            audit.systems,
            key=key,
            on_change=lambda: state.go(system=st.session_state[key]),
            width=260,
        )
    return audit.systems[name]


def _choose_rival(audit: Audit, system: System) -> System | None:
    """Return the system to show beside this one, if there is another."""
    others = [name for name in audit.systems if name != system.name]
    if not others:
        return None
    focus = session.focus()
    default = focus.rival if focus and focus.rival in others else audit.rival_of(system.name)
    kept = filters.kept(f"rival {system.name} {default}")
    name = st.selectbox("Beside it", others, others.index(str(default)), width=260, **kept)
    return audit.systems[name]


def _choose_order(audit: Audit, system: System, rival: System | None) -> str:
    orders = [_WORST]
    if rival:
        orders.append(_BEHIND)
    if audit.pairs[system.pair]["confidence"].notna().any():
        orders.append(_UNSURE)
    if len(orders) == 1:
        return _WORST
    focus = session.focus()
    default = _BEHIND if rival and focus and focus.rival else _WORST
    return st.selectbox("Order", orders, orders.index(default), width=260, **filters.kept("order"))


def _rows(
    audit: Audit, system: System, row_filter: Filter, marks: Marks, opened: int | None
) -> np.ndarray:
    """Return the rows to list, in their order.

    While a row is open, a mark or a correction moves no row, or Next would skip some.
    """
    request = session.filter_key(system.name), row_filter
    earlier_request, rows = st.session_state.get("analyse rows", (None, None))
    if earlier_request != request or opened is None:
        rows = select(audit, system, row_filter, marks)
        if focus := session.focus():
            rows = rows[np.isin(rows, focus.rows)]
        st.session_state["analyse rows"] = request, rows
    return rows


def _count_and_buttons(saved: SavedAnalysis, audit: Audit, rows: np.ndarray) -> None:
    focus = session.focus()
    reason = (focus.label or focus.text) if focus else None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(PARTS.row_count(len(rows), len(audit.records), reason))
        if len(rows) < len(audit.records):
            st.button("Show all rows", on_click=session.clear_filters)
        downloads.show(saved, audit, rows)


def _table(
    audit: Audit,
    system: System,
    rival: System | None,
    rows: list[int],
    marks: Marks,
    opened: int | None,
) -> None:
    head = excerpts.head(audit, system, rival)
    # The row's number comes first, then the texts, and with gold scores then the figures.
    text_count = 2 if audit.roles.gold else len(head) - 1
    figure_count = len(head) - 1 - text_count
    widths = ["3.4rem"] + ["1fr"] * text_count + ["6.5rem"] * figure_count
    chooser(
        [[*excerpts.line(audit, system, rival, row), marks.text(row, system.name)] for row in rows],
        "row list",
        lambda index: state.go(row=str(rows[index] + 1)),
        columns=" ".join(widths),
        head=head,
        chosen=rows.index(opened) if opened in rows else None,
        leads_to="row",
    )
