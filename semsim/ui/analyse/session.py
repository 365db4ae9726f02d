"""Which analysis a visitor has open, and where in it they are."""

from dataclasses import dataclass

import streamlit as st

from semsim.ui import jobs, state
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis

# Up to this size, a corrected gold updates the results by itself. Beyond it that takes seconds.
_MOST_ROWS_UPDATED_AT_ONCE = 5000


@dataclass
class _OpenAnalysis:
    """Holds an analysis's current audit, which all its tabs share, as they do its marks."""

    audit: Audit


def current() -> SavedAnalysis | None:
    """Return the analysis that the address names, if any."""
    identifier = state.place().get("analysis")
    if st.session_state.get("analyse id", identifier) != identifier:  # by Back or Forward
        _forget_view()
    st.session_state["analyse id"] = identifier
    return SavedAnalysis(identifier) if identifier else None


def switch_to(saved: SavedAnalysis | None) -> None:
    state.go(analysis=saved.id if saved else None, row=None, system=None, judging=None)
    _forget_view()


def _forget_view() -> None:
    state.forget_keys("analyse ")


def delete(saved: SavedAnalysis) -> None:
    jobs.delete(saved)
    _opened.clear(saved.id)
    switch_to(None)


@st.cache_resource(max_entries=4, show_spinner="Opening the analysis…")
def _opened(identifier: str) -> _OpenAnalysis:
    return _OpenAnalysis(SavedAnalysis(identifier).audit())


def audit(saved: SavedAnalysis, marks: Marks) -> Audit:
    """Return the analysis's audit, updated with the corrected gold.

    In a large analysis, corrections wait for a button, since new intervals take seconds.
    """
    opened = _opened(saved.id)
    with st.container():  # always there, or all that follows would be drawn anew
        if marks.gold != opened.audit.corrections:
            _offer_update(saved, opened, marks)
    return opened.audit


def _offer_update(saved: SavedAnalysis, opened: _OpenAnalysis, marks: Marks) -> None:
    slot = st.empty()
    is_small = len(opened.audit.records) <= _MOST_ROWS_UPDATED_AT_ONCE
    if is_small or slot.button("Update the results with the corrected gold", type="primary"):
        with slot, st.spinner("Updating the results…"):
            opened.audit = saved.updated(opened.audit, marks.gold)
        slot.empty()


def choose_baseline(saved: SavedAnalysis, name: str) -> None:
    opened = _opened(saved.id)
    opened.audit = saved.rebased(opened.audit, name)


def up_to_date(saved: SavedAnalysis, audit: Audit) -> tuple[Audit, Marks]:
    """Return the audit and marks as they are saved now. A download must not lag behind any tab."""
    marks = saved.marks()
    return saved.updated(audit, marks.gold), marks


def focus() -> Finding | None:
    """Return the finding, slice or word whose rows are shown."""
    return st.session_state.get("analyse focus")


def focus_on(finding: Finding) -> None:
    """List only this finding's rows. Other filters go, so that the count is the one promised."""
    clear_filters()
    st.session_state["analyse focus"] = finding
    state.go(system=finding.system)


def clear_filters() -> None:
    st.session_state.pop("analyse focus", None)
    st.session_state["analyse round"] = st.session_state.get("analyse round", 0) + 1
    state.go(row=None)


def filter_key(name: str) -> str:
    """Return a widget's key, which changes when the filters are cleared."""
    return f"analyse {st.session_state.get('analyse round', 0)} {name}"
