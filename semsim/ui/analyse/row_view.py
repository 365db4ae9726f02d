"""One row in the full Compare view, with its tags, note and corrected gold."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from semsim import models
from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import Mark
from semsim.evaluation.store import SavedAnalysis
from semsim.evaluation.systems import LabelSystem, System
from semsim.tables import numbers
from semsim.ui import state
from semsim.ui.compare.page import explain
from semsim.ui.markup import PARTS, notice, paragraph


def opened(audit: Audit) -> int | None:
    number = state.place().get("row", "")
    exists = number.isdecimal() and 0 < int(number[:12]) <= len(audit.records)
    return int(number) - 1 if exists else None


def show(
    saved: SavedAnalysis, audit: Audit, system: System, rows: np.ndarray, marks: Mapping[int, Mark]
) -> None:
    row = opened(audit)
    st.subheader("One row" if row is None else f"Row {row + 1}", anchor="row")
    if row is None:
        paragraph("Click a row above to see why it scores as it does, and tag it.", "spacer")
        return
    place = next(iter(np.flatnonzero(rows == row)), -1)
    with st.container(horizontal=True):
        for label, target in (("← Previous", place - 1), ("Next →", place + 1)):
            exists = bool(0 <= target < len(rows))
            number = str(rows[target] + 1) if exists else None
            st.button(label, disabled=not exists, on_click=state.go, kwargs={"row": number})
    cells = audit.cells.loc[row]
    st.html(PARTS.wide(PARTS.table(cells.index, [cells], "typed")))
    _marking(saved, audit, system, row, marks)
    if note := audit.pairs[system.pair]["note"][row]:
        notice(note)
        return
    texts = cells[audit.plan.a], cells[audit.plan.compared[system.pair]]
    explain(state.compare(*texts, models.load(saved.about().model)))


def _marking(
    saved: SavedAnalysis, audit: Audit, system: System, row: int, marks: Mapping[int, Mark]
) -> None:
    """Each field is saved as soon as it is left, so moving on loses nothing."""
    mark, keys = marks.get(row, Mark()), {name: f"analyse {name} {row}" for name in Mark._fields}
    known = sorted({tag for other in marks.values() for tag in other.tags})

    def is_valid(gold: str) -> bool:
        return not gold or isinstance(system, LabelSystem) or numbers.parse_number(gold) is not None

    def save() -> None:
        tags, note, gold = (st.session_state.get(key, "") for key in keys.values())
        typed = [tag.strip() for tag in tags.replace(";", ",").split(",")]
        listed = list(dict.fromkeys(filter(None, typed)))
        saved.mark(row, Mark(listed, note, gold.strip() if is_valid(gold.strip()) else mark.gold))

    with st.container(horizontal=True):
        hint = ", ".join(known[:5]) or "Separated by commas"
        st.text_input(
            "Tags", ", ".join(mark.tags), key=keys["tags"], on_change=save, placeholder=hint
        )
        st.text_input("Note", mark.note, key=keys["note"], on_change=save)
        gold = ""
        if audit.plan.gold:
            gold = st.text_input(
                "Corrected gold", mark.gold, key=keys["gold"], on_change=save, width=140
            )
    if mark.gold != audit.corrections.get(row, ""):
        st.caption("Saved. The results follow when you update them, at the top of this page.")
    if not is_valid(gold.strip()):
        notice(f'"{gold}" is not a number, so it was not saved as the gold.', "error")
