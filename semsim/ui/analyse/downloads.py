"""The download buttons of an analysis."""

import io
from functools import partial

import numpy as np
import streamlit as st

from semsim.render.profile_figure import chart, latex_table
from semsim.render.report import report
from semsim.ui import state
from semsim.ui.analyse import session
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.rows import export
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables.writing import WORKBOOK_CELL, exact_numbers, write_table

_EXPORTS = {"CSV": "csv", "XLSX": "xlsx", "JSON Lines": "jsonl"}
_FIGURES = {"Chart (SVG)": ("svg", chart), "Table (LaTeX)": ("tex", latex_table)}


def show(saved: SavedAnalysis, audit: Audit, rows: np.ndarray) -> None:
    """The buttons come with the run that opens them, after it has saved any mark just typed."""
    popover = st.popover("Download", key="analyse downloads", on_change="rerun")
    if not popover.open:
        return
    with popover:
        st.caption(f"The {len(rows):,} rows of the list, with their marks")
        for label, kind in _EXPORTS.items():
            made = partial(_table, saved, audit, rows, kind)
            if kind == "xlsx" and (fault := _too_long_for_a_workbook(audit, rows)):
                st.caption(fault)
            else:
                st.download_button(f"↓ {label}", made, f"semsim-rows.{kind}", on_click="ignore")
        if isinstance(audit, ReferenceAudit):
            st.caption("The error profile")
            for label, (kind, draw) in _FIGURES.items():
                drawn = draw(audit.profiles).encode(errors="replace")
                st.download_button(f"↓ {label}", drawn, f"semsim-profile.{kind}", on_click="ignore")
        st.caption("The whole analysis, as one page")
        made = partial(_report, saved, audit, state.is_fast())
        st.download_button("↓ Report", made, "semsim-report.html", "text/html", on_click="ignore")


def _too_long_for_a_workbook(audit: Audit, rows: np.ndarray) -> str:
    """A download that fails can give no reason, so this is asked first."""
    columns = [*(audit.cells[n] for n in audit.cells), *(own["explanation"] for own in audit.pairs)]
    lengths = np.max([column.str.len().to_numpy()[rows] for column in columns], axis=0)
    if not (lengths > WORKBOOK_CELL).any():
        return ""
    return (
        f"No XLSX: row {rows[lengths.argmax()] + 1} has a text of {lengths.max():,} characters, "
        f"and a workbook's cell holds {WORKBOOK_CELL:,}. Take CSV or JSON Lines."
    )


def _table(saved: SavedAnalysis, audit: Audit, rows: np.ndarray, kind: str) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    file, (columns, lines) = io.BytesIO(), export(audit, rows, marks)
    texts = audit.roles.used - {audit.roles.gold, *audit.roles.ratings.values()}
    if audit.roles.gold:
        texts -= set(audit.roles.systems)
    numeric = {*exact_numbers(audit.table), "corrected_gold"} - texts
    write_table(file, kind, columns, lines, numeric, marks_unicode=True)
    return file.getvalue()


def _report(saved: SavedAnalysis, audit: Audit, fast: bool) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    return report(audit, saved.about().load_model(fast), marks).encode(errors="replace")
