"""The Alignments page's two stages: choose the files, and then score or correct their links."""

import streamlit as st

from semsim.errors import InputError
from semsim.ui import address, jobs, state
from semsim.ui.alignments import downloads, editor, intake, scores, session
from semsim.ui.markup import STATIC, notice, title
from semsim.workflows.alignments.store import SavedAlignments
from semsim.workflows.tables.table import counted

_VIEWS = {session.SCORE: "Score and inspect", session.CORRECT: "Correct links"}


def show() -> None:
    st.html(STATIC / "alignments.css")
    saved = session.current()
    if saved is None:
        title("Alignments", "See word links, score them against people's, and correct them")
        intake.show()
        return
    heading = st.container(horizontal=True, vertical_alignment="center")
    try:
        about = saved.about()
    except InputError as error:
        with heading:
            title("Alignments")
            _new_and_delete(saved)
        notice(str(error), "error")
        return

    board = session.scoreboard(saved)
    with heading:
        title("Alignments", f"{about.name}, {counted(about.size, 'sentence pair')}")
        _new_and_delete(saved)
    with st.container(horizontal=True, vertical_alignment="center"):
        view = _choose_view()
        downloads.show(saved, board)
        st.caption("This page's address is the only way back to this work. Bookmark it.")
    progress = st.container(key="aligning", horizontal=True, vertical_alignment="center")
    if view == session.CORRECT:
        editor.show(saved, board)
    else:
        scores.show(saved, board)
    address.remember("alignments")  # now, since finding the model may take seconds
    if jobs.is_unfinished(saved):
        with progress:
            jobs.show(saved, saved.likely_model, about.is_cancelled, "semsim has aligned", "pairs")
    elif not session.has_semsim(board):  # the job has ended during this run
        st.rerun()


def _choose_view() -> str:
    view = session.CORRECT if state.place().get("view") == session.CORRECT else session.SCORE
    st.segmented_control(
        "View",
        _VIEWS,
        format_func=lambda name: _VIEWS[name],
        required=True,
        label_visibility="collapsed",
        **session.chooses("view", view, lambda chosen: state.go(view=chosen)),
    )
    return view


def _new_and_delete(saved: SavedAlignments) -> None:
    st.button("Other texts", on_click=session.switch_to, args=[None])
    if saved.exists:
        with st.popover("Delete"):
            st.write("This removes the texts, links and corrections from the server, for good.")
            st.button("Delete for good", on_click=session.delete, args=[saved], type="primary")
