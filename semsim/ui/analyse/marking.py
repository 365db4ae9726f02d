"""A row's tags, note and corrected gold. Each is saved as soon as it is left."""

from collections.abc import Callable

import streamlit as st

from semsim.errors import InputError
from semsim.ui.markup import notice
from semsim.workflows.evaluation.audit import Audit, GoldAudit
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks, ReviewMark, split_tags
from semsim.workflows.evaluation.store import SavedAnalysis

# The session key of the reason why the last entry was not saved.
_REFUSAL = "analyse refusal"
# How many of the tags in use an empty box suggests.
_TAGS_SUGGESTED = 5


def show(saved: SavedAnalysis, audit: Audit, system: str, row: int, marks: Marks) -> None:
    with st.container(horizontal=True):
        _tags_and_note(saved, row, system, marks, "")
        if isinstance(audit, GoldAudit):
            _corrected_gold(saved, audit, row, marks)
    if marks.of(row, EVERY_SYSTEM).text:
        with st.container(horizontal=True):
            _tags_and_note(saved, row, EVERY_SYSTEM, marks, " on the whole row")
    with st.container():
        if marks.gold.get(row) != audit.corrections.get(row):
            st.caption("Saved. The results follow when you update them, at the top of this page.")
        if refusal := st.session_state.pop(_REFUSAL, None):
            notice(refusal, "error")


def _tags_and_note(saved: SavedAnalysis, row: int, system: str, marks: Marks, scope: str) -> None:
    def save_tags(seen: str, typed: str) -> None:
        saved.mark(row, system, ReviewMark(split_tags(typed)), ReviewMark(split_tags(seen)))

    def save_note(seen: str, typed: str) -> None:
        saved.mark(row, system, ReviewMark(note=typed), ReviewMark(note=seen))

    mark = marks.of(row, system)
    hint = ", ".join(marks.tags[:_TAGS_SUGGESTED]) or "Separated by commas"
    _field(f"Tags{scope}", f"tags {row} {system}", ", ".join(mark.tags), save_tags, hint)
    _field(f"Note{scope}", f"note {row} {system}", mark.note, save_note)


def _corrected_gold(saved: SavedAnalysis, audit: GoldAudit, row: int, marks: Marks) -> None:
    def save(seen: str, typed: str) -> None:
        if typed.strip():
            audit.gold.read(typed)  # raises an error for what is no gold value
        saved.correct(row, typed.strip())

    with st.container(width=160):
        _field("Corrected gold", f"gold {row}", marks.gold.get(row, ""), save)


def _field(
    label: str, name: str, stored: str, save: Callable[[str, str], None], hint: str = ""
) -> None:
    """Show a text box that follows what other tabs save.

    When it changes, `save` gets the text that it showed and the one that was typed.
    """
    key = f"analyse {name}"

    def changed() -> None:
        try:
            save(stored, st.session_state[key])
        except InputError as error:
            st.session_state[_REFUSAL] = f"Not saved: {error}"

    if st.session_state.get(key) != stored:
        st.session_state[key] = stored
    st.text_input(label, key=key, on_change=changed, placeholder=hint)
