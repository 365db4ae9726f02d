"""One row in the full Compare view, with its other cells and its marks."""

import numpy as np
import streamlit as st

from semsim.render.html import macros
from semsim.render.typography import shorten
from semsim.ui import first_run, state
from semsim.ui.analyse import marking
from semsim.ui.compare.page import explain
from semsim.ui.markup import notice, paragraph
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.evaluation.systems import System

_LONGEST_CELL = 2000


def opened(audit: Audit) -> int | None:
    number = state.place().get("row", "")
    exists = number.isdecimal() and 0 < int(number[:12]) <= len(audit.records)
    return int(number) - 1 if exists else None


def show(
    saved: SavedAnalysis, audit: Audit, system: System, rows: np.ndarray, marks: Marks
) -> None:
    row = opened(audit)
    st.subheader("One row" if row is None else f"Row {row + 1}", anchor="row")
    if row is None:
        paragraph("Click a row above to see why it scores as it does, and tag it.", "spacer")
        return
    place = next(iter(np.flatnonzero(rows == row)), -1)
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, target in (("← Previous", place - 1), ("Next →", place + 1)):
            exists = bool(0 <= target < len(rows))
            number = str(rows[target] + 1) if exists else None
            st.button(label, disabled=not exists, on_click=state.go, kwargs={"row": number})
        where = f"{place + 1:,} of {len(rows):,}" if place >= 0 else "Not in the list"
        paragraph(f"{where} · {system.name}", "place")
    marking.show(saved, audit, system.name, row, marks)
    texts, result = audit.texts(row, system.pair), audit.records[row].pairs[system.pair].result
    is_scored = result.score is not None
    cells = dict(zip(audit.table.columns, audit.rows[row].cells, strict=True))
    compared = (texts.reference, audit.roles.compared[system.pair]) if is_scored else ()
    others = {name: shorten(cells[name], _LONGEST_CELL) for name in cells if name not in compared}
    st.html(macros("analyse").cells(others))
    if result.note:
        notice(result.note, "info" if is_scored else "warning")
    if not is_scored:
        return
    paragraph("A is {}, and B is {}.".format(*compared), "sides")
    model = saved.about().load_model(state.is_fast())
    if first_run.has_all_for(model, asks=True):
        explain(state.compare(texts.a, texts.b, model, texts.question))
