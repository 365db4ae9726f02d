"""The Analyse page's three stages: choose a file, wait for the scores, and read the results."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.errors import InputError
from semsim.render.html import source
from semsim.ui import fast_mode, jobs, state
from semsim.ui.analyse import (
    answer,
    beginning,
    downloads,
    intake,
    judging,
    new_system,
    overview,
    row_list,
    row_view,
    session,
)
from semsim.ui.markup import notice, title
from semsim.workflows.evaluation.audit import ReferenceAudit
from semsim.workflows.evaluation.store import Metadata, SavedAnalysis
from semsim.workflows.tables.table import counted


def show() -> None:
    saved = session.current()
    if saved is None:
        title("Analyse", "Which of your systems is better, and where each goes wrong")
        intake.show()
        return
    st.html(f"<style>{source('analyse.css')}</style>")
    try:
        about = saved.about()
    except InputError as error:
        _heading(saved, "")
        notice(str(error), "error")
        return
    is_unfinished = jobs.is_unfinished(saved)
    shows_results = not (is_unfinished or judging.is_open() or new_system.is_open())
    buttons = _heading(saved, f"{about.name}, {counted(about.size, 'row')}", shows_results)
    if is_unfinished:
        _footnote(about)
        jobs.show(saved, about.load_model, about.is_cancelled)
    elif new_system.is_open():
        new_system.show(saved)
    else:
        _results(saved, about, buttons)


def _results(saved: SavedAnalysis, about: Metadata, buttons: DeltaGenerator) -> None:
    marks = saved.marks()
    audit = session.audit(saved, marks)
    if isinstance(audit, ReferenceAudit) and judging.is_open():
        session.show_refusal()
        judging.show(saved, audit, marks.sample)
        return
    answer.show(saved, audit, marks)
    system, rows = row_list.show(saved, audit, marks)
    with buttons:
        downloads.show(saved, audit, rows)
    overview.show(saved, audit, marks)
    _footnote(about)
    row_view.show(saved, audit, system, rows, marks)


def _heading(saved: SavedAnalysis, remark: str, shows_results: bool = False) -> DeltaGenerator:
    """Show the title and the buttons beside it. Return the place of Download, which needs rows."""
    with st.container(horizontal=True, vertical_alignment="center", key="analysis-heading"):
        title("Analyse", remark)
        place = st.container(width="content")
        if shows_results:
            new_system.invite()
        st.button("New analysis", on_click=session.switch_to, args=[None])
        if saved.exists:
            with st.popover("Delete"):
                st.write("This removes the rows, scores, tags and notes from the server, for good.")
                st.button("Delete for good", on_click=session.delete, args=[saved], type="primary")
    return place


def _footnote(about: Metadata) -> None:
    caption = "This page's address is the only way back to this analysis. Bookmark it."
    if about.model in beginning.CHECKS:
        caption += f" What was checked: {beginning.CHECKS[about.model]}"
    if about.is_fast not in (None, state.is_fast()):
        caption += f" It was made with {fast_mode.in_words(bool(about.is_fast))}, and stays so."
    st.caption(caption)
