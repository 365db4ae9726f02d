"""The rows, worst first, and the ways to take them home."""

import io
from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from semsim import models
from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import Mark, export, select
from semsim.evaluation.store import SavedAnalysis
from semsim.evaluation.systems import LabelSystem, System
from semsim.render.report import report
from semsim.render.typography import shorten
from semsim.tables.writing import write_table
from semsim.ui import state
from semsim.ui.analyse import filters, row_view, session
from semsim.ui.chooser import chooser
from semsim.ui.markup import PARTS

_PAGE = 50
_EXPORTS = {"CSV": "csv", "XLSX": "xlsx", "JSON Lines": "jsonl"}


def show(saved: SavedAnalysis, audit: Audit, marks: Mapping[int, Mark]) -> None:
    st.subheader("Rows, worst first", anchor="rows")
    name = st.selectbox(
        "System", audit.systems, key="analyse system", persist_state="session", width=300
    )
    system = audit.systems[name]
    rows = select(audit, system, filters.show(audit, system, marks))
    with st.container(horizontal=True, vertical_alignment="center"):
        focus = st.session_state.get("analyse focus")
        st.html(PARTS.row_count(len(rows), len(audit.records), focus and focus.title))
        if len(rows) < len(audit.records):
            st.button("Show all rows", on_click=session.clear_filters)
        _downloads(saved, audit, rows, marks)

    opened = row_view.opened(audit)
    place = next(iter(np.flatnonzero(rows == opened)), None)
    pages = -(-len(rows) // _PAGE)
    key = session.filter_key(f"page {name} {len(rows)}")
    if place is not None and st.session_state.get("analyse shown") != opened:
        st.session_state[key] = int(place) // _PAGE + 1  # Next may step over the page's end
    st.session_state["analyse shown"] = opened
    start = (st.session_state.get(key, 1) - 1) * _PAGE
    _table(audit, system, rows[start : start + _PAGE], marks, opened)
    if pages > 1:
        st.number_input(f"Page, of {pages:,}", 1, pages, key=key, width=160)
    row_view.show(saved, audit, system, rows, marks)


def _table(
    audit: Audit, system: System, rows: np.ndarray, marks: Mapping[int, Mark], opened: int | None
) -> None:
    plan, pairs = audit.plan, audit.pairs[system.pair]
    texts = [plan.a, plan.compared[system.pair]]
    has_labels = isinstance(system, LabelSystem)
    lines = []
    for row in rows.tolist():
        mark = marks.get(row, Mark())
        shown = [values[row] for values in system.shown.values()]
        if not has_labels:
            shown = [f"{value:.2f}".replace("nan", "–") for value in shown]
        remark = "; ".join(filter(None, [pairs["note"][row], *mark.tags, mark.note]))
        cells = [row + 1, *(shorten(audit.cells[c][row], 300) for c in texts), *shown]
        lines.append([*cells, ", ".join(pairs["kinds"][row]), remark])
    width = " 6.5rem" if has_labels else " 3.2rem"
    chooser(
        lines,
        "row list",
        lambda k: state.go(row=str(rows[k] + 1)),
        columns=f"3.4rem 3fr 3fr{width * len(system.shown)} 1.4fr",
        head=["Row", *texts, *system.shown, "Differences"],
        chosen=rows.tolist().index(opened) if opened in rows else None,
        leads_to="row",
    )


def _downloads(
    saved: SavedAnalysis, audit: Audit, rows: np.ndarray, marks: Mapping[int, Mark]
) -> None:
    def table(kind: str) -> bytes:
        file, (columns, lines) = io.BytesIO(), export(audit, rows, marks)
        numeric = set(columns) - {audit.plan.a, *audit.plan.compared, "tags", "note"}
        write_table(file, kind, columns, lines, numeric)
        return file.getvalue()

    def page() -> str:
        return report(audit, models.load(saved.about().model), marks)

    for label, kind in _EXPORTS.items():
        st.download_button(
            f"↓ {label}", partial(table, kind), f"semsim-rows.{kind}", on_click="ignore"
        )
    st.download_button("↓ Report", page, "semsim-report.html", "text/html", on_click="ignore")
