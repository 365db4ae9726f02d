"""The rows with their differences marked, worst first, beside those of another system."""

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

_PAGE = 50
_WORST, _BEHIND, _UNSURE = "Worst first", "Furthest behind first", "Unsure first"


def show(saved: SavedAnalysis, audit: Audit, marks: Marks) -> None:
    st.subheader("Rows", anchor="rows")
    with st.container(horizontal=True):
        system = _system(audit)
        rival = _rival(audit, system)
        order = _order(audit, system, rival)
    chosen = filters.show(audit, system, marks)
    chosen = replace(
        chosen,
        behind=rival.name if rival and order == _BEHIND else None,
        unsure_first=order == _UNSURE,
    )
    opened = row_view.opened(audit)
    rows = _rows(audit, system, chosen, marks, opened)
    with st.container(horizontal=True, vertical_alignment="center"):
        focus = session.focus()
        st.html(
            PARTS.row_count(len(rows), len(audit.records), focus and (focus.label or focus.text))
        )
        if len(rows) < len(audit.records):
            st.button("Show all rows", on_click=session.clear_filters)
        downloads.show(saved, audit, rows)

    place = next(iter(np.flatnonzero(rows == opened)), None)
    pages = -(-len(rows) // _PAGE)
    key = session.filter_key(f"page {system.name} {len(rows)}")
    if place is not None and st.session_state.get("analyse shown") != opened:
        st.session_state[key] = int(place) // _PAGE + 1  # Next may step over the page's end
    st.session_state["analyse shown"] = opened
    start = (st.session_state.get(key, 1) - 1) * _PAGE
    _table(audit, system, rival, rows[start : start + _PAGE].tolist(), marks, opened)
    if pages > 1:
        st.number_input(f"Page, of {pages:,}", 1, pages, key=key, width=160)
    row_view.show(saved, audit, system, rows, marks)


def _system(audit: Audit) -> System:
    """It is in the address, so that a link to a row opens the output that was meant."""
    name, key = state.place().get("system"), "analyse system"
    if name not in audit.systems:
        newer = [own for own in audit.audited if audit.roles.gold or own.name != audit.baseline]
        name = newer[0].name
    if len(audit.systems) > 1:
        st.session_state[key] = name
        st.selectbox(
            "System",
            audit.systems,
            key=key,
            on_change=lambda: state.go(system=st.session_state[key]),
            width=260,
        )
    return audit.systems[name]


def _rival(audit: Audit, system: System) -> System | None:
    """The system to show beside it."""
    others, focus = [name for name in audit.systems if name != system.name], session.focus()
    if not others:
        return None
    usual = next(
        own for own in (focus and focus.rival, audit.rival_of(system.name)) if own in others
    )
    kept = filters.kept(f"rival {system.name} {usual}")
    name = st.selectbox("Beside it", others, others.index(str(usual)), width=260, **kept)
    return audit.systems[name]


def _order(audit: Audit, system: System, rival: System | None) -> str:
    has_confidence = bool(audit.pairs[system.pair]["confidence"].notna().any())
    orders, focus = [_WORST] + [_BEHIND] * bool(rival) + [_UNSURE] * has_confidence, session.focus()
    if len(orders) == 1:
        return _WORST
    first = int(bool(rival and focus and focus.rival))
    return st.selectbox("Order", orders, first, width=260, **filters.kept("order"))


def _rows(
    audit: Audit, system: System, chosen: Filter, marks: Marks, opened: int | None
) -> np.ndarray:
    """While a row is open, a mark or a correction moves no row, or Next would skip some."""
    asked = session.filter_key(system.name), chosen
    earlier, rows = st.session_state.get("analyse rows", (None, None))
    if earlier != asked or opened is None:
        rows = select(audit, system, chosen, marks)
        if focus := session.focus():
            rows = rows[np.isin(rows, focus.rows)]
        st.session_state["analyse rows"] = asked, rows
    return rows


def _table(
    audit: Audit,
    system: System,
    rival: System | None,
    rows: list[int],
    marks: Marks,
    opened: int | None,
) -> None:
    head = excerpts.head(audit, system, rival)
    texts = 2 if audit.roles.gold else len(head) - 1
    chooser(
        [[*excerpts.line(audit, system, rival, row), marks.text(row, system.name)] for row in rows],
        "row list",
        lambda k: state.go(row=str(rows[k] + 1)),
        columns=f"3.4rem{' 1fr' * texts}{' 6.5rem' * (len(head) - 1 - texts)}",
        head=head,
        chosen=rows.index(opened) if opened in rows else None,
        leads_to="row",
    )
