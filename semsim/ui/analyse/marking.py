"""A row's tags, note and corrected gold. Each is saved as soon as it is left."""

from collections.abc import Callable

import streamlit as st

from semsim.errors import InputError
from semsim.ui.markup import notice
from semsim.workflows.evaluation.audit import Audit, GoldAudit
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks, ReviewMark, split_tags
from semsim.workflows.evaluation.store import SavedAnalysis

_REFUSAL = "analyse refusal"


def show(saved: SavedAnalysis, audit: Audit, system: str, row: int, marks: Marks) -> None:
    with st.container(horizontal=True):
        _mark(saved, row, system, marks, "")
        if isinstance(audit, GoldAudit):
            _gold(saved, audit, row, marks)
    if marks.of(row, EVERY_SYSTEM).text:
        with st.container(horizontal=True):
            _mark(saved, row, EVERY_SYSTEM, marks, " on the whole row")
    with st.container():
        if marks.gold.get(row) != audit.corrections.get(row):
            st.caption("Saved. The results follow when you update them, at the top of this page.")
        if refusal := st.session_state.pop(_REFUSAL, None):
            notice(refusal, "error")


def _mark(saved: SavedAnalysis, row: int, system: str, marks: Marks, scope: str) -> None:
    def save_tags(seen: str, typed: str) -> None:
        saved.mark(row, system, ReviewMark(split_tags(typed)), ReviewMark(split_tags(seen)))

    def save_note(seen: str, typed: str) -> None:
        saved.mark(row, system, ReviewMark(note=typed), ReviewMark(note=seen))

    mark, hint = marks.of(row, system), ", ".join(marks.tags[:5]) or "Separated by commas"
    _field(f"Tags{scope}", f"tags {row} {system}", ", ".join(mark.tags), save_tags, hint)
    _field(f"Note{scope}", f"note {row} {system}", mark.note, save_note)


def _gold(saved: SavedAnalysis, audit: GoldAudit, row: int, marks: Marks) -> None:
    def save(_: str, typed: str) -> None:
        if typed.strip():
            audit.gold.read(typed)
        saved.correct(row, typed.strip())

    with st.container(width=160):
        _field("Corrected gold", f"gold {row}", marks.gold.get(row, ""), save)


def _field(
    label: str, name: str, stored: str, save: Callable[[str, str], None], hint: str = ""
) -> None:
    """It follows what other tabs save. `save` gets the text that it showed, and the one typed."""
    key = f"analyse {name}"

    def changed() -> None:
        try:
            save(stored, st.session_state[key])
        except InputError as error:
            st.session_state[_REFUSAL] = f"Not saved: {error}"

    if st.session_state.get(key) != stored:
        st.session_state[key] = stored
    st.text_input(label, key=key, on_change=changed, placeholder=hint)
