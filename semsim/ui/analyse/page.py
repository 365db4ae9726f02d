"""The Analyse page's three stages: choose a file, wait for the scores, and read the results."""

import streamlit as st

from semsim.errors import InputError
from semsim.render.html import source
from semsim.ui import fast_mode, jobs, state
from semsim.ui.analyse import intake, judging, overview, profile, row_list, session
from semsim.ui.markup import notice, title
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.store import SavedAnalysis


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
    if jobs.is_unfinished(saved):
        jobs.show(saved, about.load_model, about.is_cancelled)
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
