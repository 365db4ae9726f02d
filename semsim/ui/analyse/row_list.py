"""The rows with their differences marked, worst first, beside those of another system."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from semsim.render import excerpts
from semsim.ui import paging, state
from semsim.ui.analyse import filters, people, row_view, session, view
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import Filter, select
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.evaluation.systems import System

# The choices in the menu of orders.
_WORST = "Worst first"
_UNSURE = "Unsure first"
_MENU_WIDTH = 180


def show(saved: SavedAnalysis, audit: Audit, marks: Marks) -> tuple[System, np.ndarray]:
    """Show the filters and the list. Return the system that is listed, and its rows in order."""
    heading = st.container(horizontal=True, vertical_alignment="center", key="rows-heading")
    with st.container(horizontal=True, vertical_alignment="bottom", key="row-controls"):
        system = _choose_system(audit)
        rival = _choose_rival(audit, system)
        order = _choose_order(audit, system, rival)
        chosen = filters.chosen(audit, system)
        wants_more = filters.show_first(audit, chosen, marks)
    with st.container():  # always there, or all that follows would be drawn anew
        if wants_more:
            filters.show_others(audit, system, chosen, marks)
    row_filter = replace(
        chosen,
        behind=rival.name if rival and order == view.BEHIND else None,
        unsure_first=order == _UNSURE,
    )
    opened = row_view.opened(audit)
    rows = _rows(audit, system, row_filter, marks, opened)
    with heading:
        st.subheader("Rows", anchor="rows", width="content")
        _count(audit, rows)
    session.show_refusal()

    page_key = view.key(f"page {system.name} {len(rows)}")
    listed = paging.current_page(rows, opened, page_key, "analyse shown")
    _table(saved, audit, [system, rival] if rival else [system], listed, marks, opened)
    paging.show(len(rows), page_key)
    return system, rows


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
            width=_MENU_WIDTH,
        )
    return audit.systems[name]


def _choose_rival(audit: Audit, system: System) -> System | None:
    """Return the system to show beside this one, if there is another."""
    others = [name for name in audit.systems if name != system.name]
    if not others:
        return None
    default = str(audit.rival_of(system.name))
    name = view.one("beside", others) or default
    if len(others) > 1:
        st.selectbox("Beside it", others, width=_MENU_WIDTH, **view.bound("beside", name, default))
    return audit.systems[name]


def _choose_order(audit: Audit, system: System, rival: System | None) -> str:
    orders = [_WORST]
    if rival:
        orders.append(view.BEHIND)
    if audit.pairs[system.pair]["confidence"].notna().any():
        orders.append(_UNSURE)
    order = view.one("order", orders) or _WORST
    if len(orders) > 1:
        st.selectbox("Order", orders, width=_MENU_WIDTH, **view.bound("order", order, _WORST))
    return order


def _rows(
    audit: Audit, system: System, row_filter: Filter, marks: Marks, opened: int | None
) -> np.ndarray:
    """Return the rows to list, in their order.

    While a row is open, a mark or a correction moves no row, or Next would skip some.
    """
    focus = view.focus(audit)
    request = view.key(system.name), row_filter, focus
    earlier_request, rows = st.session_state.get("analyse rows", (None, None))
    if earlier_request != request or opened is None:
        rows = select(audit, system, row_filter, marks)
        if focus:
            rows = rows[np.isin(rows, focus.rows)]
        st.session_state["analyse rows"] = request, rows
    return rows


def _count(audit: Audit, rows: np.ndarray) -> None:
    focus = view.focus(audit)
    reason = (focus.label or focus.text) if focus else None
    st.html(PARTS.row_count(len(rows), len(audit.records), reason))
    if len(rows) < len(audit.records):
        st.button("Show all rows", on_click=view.clear)


def _table(
    saved: SavedAnalysis,
    audit: Audit,
    shown: list[System],
    rows: list[int],
    marks: Marks,
    opened: int | None,
) -> None:
    """Show the rows of the first of the `shown` systems, beside those of any second."""
    system = shown[0]
    rival = shown[1] if len(shown) > 1 else None
    menus = []
    on_menu = None
    if isinstance(audit, ReferenceAudit):
        menus = people.menus(audit, [each.name for each in shown], rows, marks)
        on_menu = partial(people.revise, saved, audit)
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
        menus=menus,
        on_menu=on_menu,
    )
