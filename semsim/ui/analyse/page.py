"""Choose a file, wait for the scores, then read the results."""

import streamlit as st

from semsim.errors import InputError
from semsim.render.html import source
from semsim.ui import fast_mode, first_run, state
from semsim.ui.analyse import intake, judging, overview, profile, row_list, session
from semsim.ui.markup import notice, title
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.store import Metadata, SavedAnalysis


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
        return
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
    job = session.jobs().get(saved.id)
    if job is None and not first_run.has_all_for(about.load_model(state.is_fast()), asks=True):
        return
    if job is None and not about.is_cancelled:  # the server was restarted
        session.start(saved)
    elif not (job and job.is_running):
        if job and job.error:
            notice(job.error, "error")
        st.write(f"Stopped after {saved.scored():,} of {about.size:,} rows. Those are kept.")
        if st.button("Resume", type="primary"):
            session.start(saved)
            st.rerun()
        return
    _progress(saved)


@st.fragment(run_every=0.7)
def _progress(saved: SavedAnalysis) -> None:
    job = session.jobs().get(saved.id)
    if job is None or not job.is_running:
        st.rerun()
    if job.is_cancelled:
        st.progress(job.done / job.total, "Cancelled. Saving the rows in hand…")
        return
    left = job.seconds_left
    text = f"Scored {job.done:,} of {job.total:,} rows"
    if job.done in (0, job.total):
        text += ", working out the statistics" if job.done else ", starting up"
    elif left is not None:
        text += f", about {left:.0f} s left" if left < 100 else f", about {left / 60:.0f} min left"
    st.progress(job.done / job.total, text)
    st.button("Cancel", on_click=job.cancel)
    st.caption("Scoring goes on if you leave or reload this page.")
