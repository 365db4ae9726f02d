"""The rows with their differences marked, worst first, beside those of another system."""

import math
from dataclasses import replace

import numpy as np
import streamlit as st

from semsim.render import excerpts
from semsim.ui import state
from semsim.ui.analyse import downloads, filters, row_view, session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import Filter, select
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.evaluation.systems import System

# Each row is drawn with its differences marked, so a long list comes in pages.
_ROWS_PER_PAGE = 50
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
    _table(audit, system, rival, _current_page(rows, opened, page_key), marks, opened)
    pages = math.ceil(len(rows) / _ROWS_PER_PAGE)
    if pages > 1:
        st.number_input(f"Page, of {pages:,}", 1, pages, key=page_key, width=160)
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


def _current_page(rows: np.ndarray, opened: int | None, page_key: str) -> list[int]:
    """Return the rows of the page to show.

    The list turns to a row that has just been opened, since Next may step over a page's end.
    """
    place = row_view.place_in(rows, opened)
    if place is not None and st.session_state.get("analyse shown") != opened:
        st.session_state[page_key] = place // _ROWS_PER_PAGE + 1
    st.session_state["analyse shown"] = opened
    start = (st.session_state.get(page_key, 1) - 1) * _ROWS_PER_PAGE
    return rows[start : start + _ROWS_PER_PAGE].tolist()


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
