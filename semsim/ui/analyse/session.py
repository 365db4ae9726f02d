"""Which analysis a visitor has open, and where in it they are."""

import secrets
from dataclasses import dataclass

import streamlit as st

from semsim.errors import InputError
from semsim.ui import jobs, state
from semsim.ui.markup import notice
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.conclusion import Conclusion, conclude
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.store import SavedAnalysis

# Up to this size, a corrected gold updates the results by itself. Beyond it that takes seconds.
_MOST_ROWS_UPDATED_AT_ONCE = 5000
_REFUSAL = "analyse refusal of a verdict"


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
    state.go(**dict.fromkeys(state.place_names("analyse")))
    state.go(analysis=saved.id if saved else None)
    _forget_view()


def _forget_view() -> None:
    state.forget_keys("analyse ")


def delete(saved: SavedAnalysis) -> None:
    jobs.delete(saved)
    _cached.clear(saved.id)
    switch_to(None)


@st.cache_resource(max_entries=4, show_spinner="Opening the analysis…")
def _cached(identifier: str) -> _OpenAnalysis:
    return _OpenAnalysis(SavedAnalysis(identifier).audit())


def _opened(saved: SavedAnalysis) -> _OpenAnalysis:
    """Return the shared audit, which is made anew once a system has been added."""
    if list(_cached(saved.id).audit.roles.systems) != list(saved.about().plan.systems):
        _cached.clear(saved.id)
    return _cached(saved.id)


def audit(saved: SavedAnalysis, marks: Marks) -> Audit:
    """Return the analysis's audit, updated with the corrected gold.

    In a large analysis, corrections wait for a button, since new intervals take seconds.
    """
    opened = _opened(saved)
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
    if saved.exists and not jobs.is_unfinished(saved):  # another tab may have been busy
        opened = _opened(saved)
        opened.audit = saved.rebased(opened.audit, name)


def say_whether_random(saved: SavedAnalysis, is_random: bool | None) -> None:
    if saved.exists and not jobs.is_unfinished(saved):
        opened = _opened(saved)
        opened.audit = saved.with_sampling(opened.audit, is_random)


def conclusion(audit: Audit, marks: Marks) -> Conclusion:
    """Return the one sentence, which is worked out again only if the audit or a verdict changes."""
    asked = audit.roles, audit.corrections, marks.sample, marks.revised
    earlier, found = st.session_state.get("analyse conclusion", (None, None))
    if asked != earlier:
        found = conclude(audit, marks)
        st.session_state["analyse conclusion"] = asked, found
    return found


def up_to_date(saved: SavedAnalysis, audit: Audit) -> tuple[Audit, Marks]:
    """Return the audit and marks as they are saved now. A download must not lag behind any tab."""
    marks = saved.marks()
    return saved.updated(audit, marks.gold), marks


def judge() -> str:
    """Return the random name under which this visitor's verdicts are saved.

    It is not in the address, which judges pass to each other.
    """
    return st.session_state.setdefault("judge", secrets.token_hex(8))


def refuse(error: InputError) -> None:
    """Keep the reason why something was not saved, for `show_refusal`."""
    st.session_state[_REFUSAL] = f"Not saved: {error}"


def show_refusal() -> None:
    with st.container():  # always there, or all that follows would be drawn anew
        if refusal := st.session_state.pop(_REFUSAL, None):
            notice(refusal, "error")
