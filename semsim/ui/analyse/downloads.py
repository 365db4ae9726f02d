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
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.rows import export
from semsim.workflows.evaluation.sampling import corrected_profiles
from semsim.workflows.evaluation.store import SavedAnalysis
from semsim.workflows.tables.table import counted
from semsim.workflows.tables.writing import WORKBOOK_CELL, exact_numbers, write_table

# Each button's label, and its file's suffix.
_EXPORTS = {"CSV": "csv", "XLSX": "xlsx", "JSON Lines": "jsonl"}
# Each button's label, its file's suffix, and the function that draws the error profile.
_FIGURES = {"Chart (SVG)": ("svg", chart), "Table (LaTeX)": ("tex", latex_table)}


def show(saved: SavedAnalysis, audit: Audit, rows: np.ndarray) -> None:
    """Show the popover of downloads.

    Its buttons come with the run that opens it, after that has saved any mark just typed.
    """
    popover = st.popover("Download", type="primary", key="analyse downloads", on_change="rerun")
    if not popover.open:
        return
    with popover:
        st.caption("The whole analysis, as one page")
        write = partial(_report, saved, audit, state.is_fast())
        st.download_button("↓ Report", write, "semsim-report.html", "text/html", on_click="ignore")
        _row_buttons(saved, audit, rows)
        if isinstance(audit, ReferenceAudit):
            _profile_buttons(audit, saved.marks())


def _row_buttons(saved: SavedAnalysis, audit: Audit, rows: np.ndarray) -> None:
    st.caption(f"The list as it is filtered, with its marks: {counted(len(rows), 'row')}")
    for label, suffix in _EXPORTS.items():
        if suffix == "xlsx" and (fault := _too_long_for_a_workbook(audit, rows)):
            st.caption(fault)
        else:
            write = partial(_table, saved, audit, rows, suffix)
            st.download_button(f"↓ {label}", write, f"semsim-rows.{suffix}", on_click="ignore")


def _profile_buttons(audit: ReferenceAudit, marks: Marks) -> None:
    profiles = corrected_profiles(audit, marks)
    st.caption("The error profile")
    for label, (suffix, draw) in _FIGURES.items():
        content = draw(profiles).encode(errors="replace")
        st.download_button(f"↓ {label}", content, f"semsim-profile.{suffix}", on_click="ignore")


def _too_long_for_a_workbook(audit: Audit, rows: np.ndarray) -> str:
    """Return why the rows do not fit into a workbook, or an empty string if they do.

    A download that fails can give no reason, so this is asked first.
    """
    columns = [audit.cells[name] for name in audit.cells]
    columns += [results["explanation"] for results in audit.pairs]
    lengths = np.max([column.str.len().to_numpy()[rows] for column in columns], axis=0)
    if not (lengths > WORKBOOK_CELL).any():
        return ""
    return (
        f"No XLSX: row {rows[lengths.argmax()] + 1} has a text of {lengths.max():,} characters, "
        f"and a workbook's cell holds {WORKBOOK_CELL:,}. Take CSV or JSON Lines."
    )


def _table(saved: SavedAnalysis, audit: Audit, rows: np.ndarray, suffix: str) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    columns, lines = export(audit, rows, marks)
    file = io.BytesIO()
    write_table(file, suffix, columns, lines, _numeric_columns(audit), marks_unicode=True)
    return file.getvalue()


def _numeric_columns(audit: Audit) -> set[str]:
    """Return the columns to write as numbers. A compared text stays text, even if it is "42"."""
    roles = audit.roles
    texts = roles.used - {roles.gold, *roles.ratings.values()}
    if roles.gold:  # the systems' columns then hold scores
        texts -= set(roles.systems)
    return {*exact_numbers(audit.table), "corrected_gold"} - texts


def _report(saved: SavedAnalysis, audit: Audit, fast: bool) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    return report(audit, saved.about().load_model(fast), marks).encode(errors="replace")
