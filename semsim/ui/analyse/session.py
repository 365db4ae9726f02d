"""Which analysis a visitor has open, and where in it they are."""

from dataclasses import dataclass

import streamlit as st

from semsim.ui import state
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.job import Job
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis

_MOST_ROWS_UPDATED_AT_ONCE = 5000


@dataclass
class _OpenAnalysis:
    """Shared by all the tabs of an analysis, as its marks are."""

    audit: Audit


@st.cache_resource(show_spinner=False)
def jobs() -> dict[str, Job]:
    """The running jobs. They are global, so that they outlive clicks, reloads and page switches."""
    return {}


def current() -> SavedAnalysis | None:
    identifier = state.place().get("analysis")
    if st.session_state.get("analyse id", identifier) != identifier:  # by Back or Forward
        _forget_view()
    st.session_state["analyse id"] = identifier
    return SavedAnalysis(identifier) if identifier else None


def switch_to(saved: SavedAnalysis | None) -> None:
    state.go(analysis=saved.id if saved else None, row=None, system=None, judging=None)
    _forget_view()


def _forget_view() -> None:
    for key in [key for key in st.session_state if str(key).startswith("analyse ")]:
        del st.session_state[key]


def start(saved: SavedAnalysis) -> None:
    running = jobs().get(saved.id)
    if not (running and running.is_running):
        jobs()[saved.id] = Job(saved, state.is_fast())


def delete(saved: SavedAnalysis) -> None:
    if job := jobs().pop(saved.id, None):
        job.cancel()
    saved.delete()
    _opened.clear(saved.id)
    switch_to(None)


@st.cache_resource(max_entries=4, show_spinner="Opening the analysis…")
def _opened(identifier: str) -> _OpenAnalysis:
    return _OpenAnalysis(SavedAnalysis(identifier).audit())


def audit(saved: SavedAnalysis, marks: Marks) -> Audit:
    """In a large analysis, corrections wait for a button, since new intervals take seconds."""
    opened, label = _opened(saved.id), "Update the results with the corrected gold"
    with st.container():  # always there, or all that follows would be drawn anew
        if marks.gold != opened.audit.corrections:
            button, is_small = st.empty(), len(opened.audit.records) <= _MOST_ROWS_UPDATED_AT_ONCE
            if is_small or button.button(label, type="primary"):
                with button, st.spinner("Updating the results…"):
                    opened.audit = saved.updated(opened.audit, marks.gold)
                button.empty()
    return opened.audit


def choose_baseline(saved: SavedAnalysis, name: str) -> None:
    opened = _opened(saved.id)
    opened.audit = saved.rebased(opened.audit, name)


def up_to_date(saved: SavedAnalysis, audit: Audit) -> tuple[Audit, Marks]:
    """For a download, which must not lag behind any tab's marks."""
    marks = saved.marks()
    return saved.updated(audit, marks.gold), marks


def focus() -> Finding | None:
    """The finding, slice or word whose rows are shown."""
    return st.session_state.get("analyse focus")


def focus_on(finding: Finding) -> None:
    """Show just its rows. Other filters are dropped, so that the count is the one promised."""
    clear_filters()
    st.session_state["analyse focus"] = finding
    state.go(system=finding.system)


def clear_filters() -> None:
    st.session_state.pop("analyse focus", None)
    st.session_state["analyse round"] = st.session_state.get("analyse round", 0) + 1
    state.go(row=None)


def filter_key(name: str) -> str:
    """A widget's key, which changes when the filters are cleared."""
    return f"analyse {st.session_state.get('analyse round', 0)} {name}"
