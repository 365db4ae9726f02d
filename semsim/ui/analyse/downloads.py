"""The download buttons of an analysis."""

import io
from functools import partial

import numpy as np
import streamlit as st

from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import export
from semsim.evaluation.store import SavedAnalysis
from semsim.render.report import report
from semsim.tables.writing import write_table
from semsim.ui.analyse import session

_EXPORTS = {"CSV": "csv", "XLSX": "xlsx", "JSON Lines": "jsonl"}


def show(saved: SavedAnalysis, audit: Audit, rows: np.ndarray) -> None:
    """The buttons come with the run that opens them, after it has saved any mark just typed."""
    popover = st.popover("Download", key="analyse downloads", on_change="rerun")
    if not popover.open:
        return
    with popover:
        st.caption(f"The {len(rows):,} rows of the list, with their marks")
        for label, kind in _EXPORTS.items():
            made = partial(_table, saved, audit, rows, kind)
            st.download_button(f"↓ {label}", made, f"semsim-rows.{kind}", on_click="ignore")
        st.caption("The whole analysis, as one page")
        made = partial(_report, saved, audit)
        st.download_button("↓ Report", made, "semsim-report.html", "text/html", on_click="ignore")


def _table(saved: SavedAnalysis, audit: Audit, rows: np.ndarray, kind: str) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    file, (columns, lines) = io.BytesIO(), export(audit, rows, marks)
    texts = {*audit.roles.references, *audit.roles.compared, audit.roles.question}
    numeric = [name for name in audit.table.columns if name not in texts]
    write_table(file, kind, columns, lines, [*numeric, "corrected_gold"])
    return file.getvalue()


def _report(saved: SavedAnalysis, audit: Audit) -> bytes:
    audit, marks = session.up_to_date(saved, audit)
    return report(audit, saved.about().load_model(), marks).encode(errors="replace")
