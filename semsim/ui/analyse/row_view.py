"""One row in the full Compare view, with its other cells and its marks."""

import numpy as np
import streamlit as st

from semsim.lang import registry
from semsim.pipeline.scoring.models import routing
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

# Characters that are shown of each cell beside the compared texts.
_LONGEST_CELL = 2000
# Digits that are read of a row's number in an address, since `int` refuses thousands of them.
_MOST_DIGITS = 12


def opened(audit: Audit) -> int | None:
    """Return the index of the row that the address names, if there is such a row."""
    number = state.place().get("row", "")
    if number.isdecimal() and 0 < int(number[:_MOST_DIGITS]) <= len(audit.records):
        return int(number) - 1
    return None


def place_in(rows: np.ndarray, row: int | None) -> int | None:
    """Return where in the list a row stands, or None if it is not in it."""
    places = np.flatnonzero(rows == row)
    return int(places[0]) if len(places) else None


def show(
    saved: SavedAnalysis, audit: Audit, system: System, rows: np.ndarray, marks: Marks
) -> None:
    row = opened(audit)
    st.subheader("One row" if row is None else f"Row {row + 1}", anchor="row")
    if row is None:
        paragraph("Click a row above to see why it scores as it does, and tag it.", "spacer")
        return
    _navigation(rows, row, system)
    marking.show(saved, audit, system.name, row, marks)
    _content(saved, audit, system, row)


def _navigation(rows: np.ndarray, row: int, system: System) -> None:
    place = place_in(rows, row)
    if place is None:
        where = "Not in the list"
        place = -1  # so that Next leads to the first row
    else:
        where = f"{place + 1:,} of {len(rows):,}"
    with st.container(horizontal=True, vertical_alignment="center"):
        _step_button("← Previous", rows, place - 1)
        _step_button("Next →", rows, place + 1)
        paragraph(f"{where} · {system.name}", "place")


def _step_button(label: str, rows: np.ndarray, place: int) -> None:
    exists = 0 <= place < len(rows)
    number = str(rows[place] + 1) if exists else None
    st.button(label, disabled=not exists, on_click=state.go, kwargs={"row": number})


def _content(saved: SavedAnalysis, audit: Audit, system: System, row: int) -> None:
    """Show the row's other cells, and then its two texts as the Compare page would."""
    texts = audit.texts(row, system.pair)
    result = audit.records[row].pairs[system.pair].result
    if result.score is None:
        _cells(audit, row, without=())
        if result.note:
            notice(result.note)
        return
    column_a = texts.reference
    column_b = audit.roles.compared[system.pair]
    _cells(audit, row, without=(column_a, column_b))
    if result.note:
        notice(result.note, "info")
    sides = f"A is {column_a}, and B is {column_b}."
    if result.language:
        sides += f" They were read as {registry.titles(registry.chosen(result.language))}."
    paragraph(sides, "sides")
    model = routing.for_languages(saved.about().load_model(state.is_fast()), result.language)
    if first_run.has_all_for(model, asks=True):
        explain(state.compare(texts.a, texts.b, model, texts.question))


def _cells(audit: Audit, row: int, without: tuple[str | None, ...]) -> None:
    cells = zip(audit.table.columns, audit.rows[row].cells, strict=True)
    shown = {name: shorten(cell, _LONGEST_CELL) for name, cell in cells if name not in without}
    st.html(macros("analyse").cells(shown))
