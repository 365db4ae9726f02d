"""The Analyse page's three stages: choose a file, wait for the scores, and read the results."""

import streamlit as st

from semsim.errors import InputError
from semsim.render.html import source
from semsim.ui import fast_mode, first_run, state
from semsim.ui.analyse import intake, judging, overview, profile, row_list, session
from semsim.ui.markup import notice, title
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.job import Job
from semsim.workflows.evaluation.store import Metadata, SavedAnalysis

# A longer wait is given in minutes.
_MOST_SECONDS_SHOWN = 100


def show() -> None:
    saved = session.current()
    if saved is None:
        title("Analyse", "From a file of model outputs to what is going wrong")
        intake.show()
        return
    st.html(f"<style>{source('analyse.css')}</style>")
    try:
        about = saved.about()
    except InputError as error:
        _heading(saved, "")
        notice(str(error), "error")
        return
    _heading(saved, f"{about.name}, {about.size:,} rows, scored by {about.model}")
    caption = "This page's address is the only way back to this analysis. Bookmark it."
    if about.is_fast not in (None, state.is_fast()):
        caption += f" It was made with {fast_mode.in_words(bool(about.is_fast))}, and stays so."
    st.caption(caption)
    job = session.jobs().get(saved.id)
    if saved.scored() < about.size or (job and job.is_running):
        _unfinished(saved, about)
    else:
        _results(saved)


def _results(saved: SavedAnalysis) -> None:
    marks = saved.marks()
    audit = session.audit(saved, marks)
    if isinstance(audit, ReferenceAudit):
        if judging.is_open():
            judging.show(saved, audit, marks.sample)
            return
        profile.show(saved, audit, marks.sample)
    overview.show(audit)
    row_list.show(saved, audit, marks)


def _heading(saved: SavedAnalysis, remark: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        title("Analyse", remark)
        st.button("New analysis", on_click=session.switch_to, args=[None])
        if saved.exists:
            with st.popover("Delete"):
                st.write("This removes the rows, scores, tags and notes from the server, for good.")
                st.button("Delete for good", on_click=session.delete, args=[saved], type="primary")


def _unfinished(saved: SavedAnalysis, about: Metadata) -> None:
    """Show how far the scoring has come, or offer to resume it."""
    job = session.jobs().get(saved.id)
    if job is None and not first_run.has_all_for(about.load_model(state.is_fast()), asks=True):
        return
    if job is None and not about.is_cancelled:  # the server was restarted
        session.start(saved)
        _progress(saved)
    elif job and job.is_running:
        _progress(saved)
    else:
        if job and job.error:
            notice(job.error, "error")
        st.write(f"Stopped after {saved.scored():,} of {about.size:,} rows. Those are kept.")
        if st.button("Resume", type="primary"):
            session.start(saved)
            st.rerun()


@st.fragment(run_every=0.7)
def _progress(saved: SavedAnalysis) -> None:
    job = session.jobs().get(saved.id)
    if job is None or not job.is_running:
        st.rerun()
    if job.is_cancelled:
        st.progress(job.done / job.total, "Cancelled. Saving the rows in hand…")
        return
    st.progress(job.done / job.total, _progress_in_words(job))
    st.button("Cancel", on_click=job.cancel)
    st.caption("Scoring goes on if you leave or reload this page.")


def _progress_in_words(job: Job) -> str:
    scored = f"Scored {job.done:,} of {job.total:,} rows"
    if job.done == 0:
        return f"{scored}, starting up"
    if job.done == job.total:
        return f"{scored}, working out the statistics"
    seconds = job.seconds_left
    if seconds is None:
        return scored
    if seconds < _MOST_SECONDS_SHOWN:
        return f"{scored}, about {seconds:.0f} s left"
    return f"{scored}, about {seconds / 60:.0f} min left"
