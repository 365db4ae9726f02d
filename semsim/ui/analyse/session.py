"""Which analysis a visitor has open, and where in it they are."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from semsim.evaluation.audit import Audit
from semsim.evaluation.job import Job
from semsim.evaluation.rows import Mark
from semsim.evaluation.store import SavedAnalysis
from semsim.ui import state

_MOST_ROWS_UPDATED_AT_ONCE = 5000


@dataclass(frozen=True, eq=False)
class Focus:
    """The rows behind the finding, slice or word that was clicked."""

    title: str
    rows: np.ndarray


@st.cache_resource(show_spinner=False)
def jobs() -> dict[str, Job]:
    """They belong to the server, so that they outlive clicks, reloads and page switches."""
    return {}


def current() -> SavedAnalysis | None:
    identifier = state.place().get("analysis")
    if st.session_state.get("analyse id", identifier) != identifier:  # by Back or Forward
        _forget_view()
    st.session_state["analyse id"] = identifier
    return SavedAnalysis(identifier) if identifier else None


def switch_to(saved: SavedAnalysis | None) -> None:
    state.go(analysis=saved.id if saved else None, row=None)
    _forget_view()


def _forget_view() -> None:
    for key in [key for key in st.session_state if str(key).startswith("analyse ")]:
        del st.session_state[key]


def start(saved: SavedAnalysis) -> None:
    running = jobs().get(saved.id)
    if not (running and running.is_running):
        jobs()[saved.id] = Job(saved)


def delete(saved: SavedAnalysis) -> None:
    if job := jobs().pop(saved.id, None):
        job.cancel()
    saved.delete()
    _loaded.clear(saved.id)
    _corrected.clear()
    switch_to(None)


@st.cache_resource(max_entries=4, show_spinner="Opening the analysis…")
def _loaded(identifier: str) -> Audit:
    loaded = SavedAnalysis(identifier).audit()
    return loaded.corrected(loaded.corrections)  # which works out what the tabs will need


@st.cache_resource(max_entries=4, show_spinner=False)
def _corrected(identifier: str, corrections: dict[int, str]) -> Audit:
    return _loaded(identifier).corrected(corrections)


def audit(saved: SavedAnalysis, marks: dict[int, Mark]) -> Audit:
    """In a large analysis, corrections wait for a button, since new intervals take seconds."""
    loaded, latest = _loaded(saved.id), {row: m.gold for row, m in marks.items() if m.gold}
    applied = st.session_state.setdefault("analyse corrections", latest)
    if len(loaded.records) <= _MOST_ROWS_UPDATED_AT_ONCE:
        applied = latest
    with st.container():  # always there, or all that follows would be drawn anew
        if applied != latest:
            st.button(
                "Update the results with the corrected gold",
                type="primary",
                on_click=st.session_state.update,
                args=[{"analyse corrections": latest}],
            )
    return loaded if applied == loaded.corrections else _corrected(saved.id, applied)


def focus_on(title: str, rows: np.ndarray, system: str | None = None) -> None:
    """Show just these rows. Other filters are dropped, so that the count is the one promised."""
    clear_filters()
    st.session_state["analyse focus"] = Focus(title, rows)
    if system:
        st.session_state["analyse system"] = system


def clear_filters() -> None:
    st.session_state.pop("analyse focus", None)
    st.session_state["analyse round"] = st.session_state.get("analyse round", 0) + 1
    state.go(row=None)


def filter_key(name: str) -> str:
    """A widget's key, which changes when the filters are cleared."""
    return f"analyse {st.session_state.get('analyse round', 0)} {name}"
