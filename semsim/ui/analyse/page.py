"""Choose a file, wait for the scores, then read the results."""

import streamlit as st

from semsim.errors import InputError
from semsim.evaluation.store import SavedAnalysis
from semsim.ui.analyse import intake, overview, row_list, session
from semsim.ui.markup import notice, title


def show() -> None:
    saved = session.current()
    if saved is None:
        title("Analyse", "From a file of model outputs to what is going wrong")
        intake.show()
        return
    try:
        about = saved.about()
    except InputError as error:
        notice(str(error), "error")
        st.button("New analysis", on_click=session.switch_to, args=[None])
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        title("Analyse", f"{about.name}, {about.size:,} rows")
        st.button("New analysis", on_click=session.switch_to, args=[None])
        with st.popover("Delete"):
            st.write("This removes the rows, scores, tags and notes from the server, for good.")
            st.button("Delete for good", on_click=session.delete, args=[saved], type="primary")
    st.caption("This page's address is the only way back to this analysis. Bookmark it.")
    if saved.scored() < about.size:
        _unfinished(saved, about.size)
        return
    marks = saved.marks()
    audit = session.audit(saved, marks)
    overview.show(audit)
    row_list.show(saved, audit, marks)


def _unfinished(saved: SavedAnalysis, size: int) -> None:
    job = session.jobs().get(saved.id)
    if job is None or job.is_running:
        session.start(saved)  # without a job, the server was restarted
        _progress(saved)
        return
    if job.error:
        notice(job.error, "error")
    st.write(f"Stopped after {saved.scored():,} of {size:,} rows. Those are kept.")
    st.button("Resume", on_click=session.start, args=[saved], type="primary")


@st.fragment(run_every=0.7)
def _progress(saved: SavedAnalysis) -> None:
    job = session.jobs().get(saved.id)
    if job is None or not job.is_running:
        st.rerun()
    left = job.seconds_left
    text = f"Scored {job.done:,} of {job.total:,} rows"
    if left is not None:
        text += f", about {left:.0f} s left" if left < 100 else f", about {left / 60:.0f} min left"
    st.progress(job.done / job.total, text if job.done else f"{text}, starting up")
    st.button("Cancel", on_click=job.cancel)
    st.caption("Scoring goes on if you leave or reload this page.")
