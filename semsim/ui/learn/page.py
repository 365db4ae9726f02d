"""The frame around each lesson."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.errors import SemsimError
from semsim.ui import state
from semsim.ui.learn import eras, features, graphs, link, matching, scores, words
from semsim.ui.learn.lesson import LESSONS, Lesson
from semsim.ui.markup import STATIC, notice, static, title

_send_on_enter = st.components.v2.component("semsim_enter", js=static("enter.js"))

# The lessons' keys, in their order.
_KEYS = list(LESSONS)
# The function that draws each lesson's own part.
_DEMONSTRATIONS = {
    "guess": scores.guess,
    "overlap": scores.overlap,
    "words": words.show,
    "matching": matching.show,
    "graphs": graphs.show,
    "features": features.show,
    "fool": scores.fool,
    "eras": eras.show,
}


def show() -> None:
    st.html(STATIC / "learn.css")
    lesson = LESSONS.get(state.place().get("lesson", ""), LESSONS[_KEYS[0]])
    link.begin(lesson.key)
    state.go(lesson=lesson.key)
    st.session_state["lesson"] = lesson.key
    with st.container(horizontal=True, vertical_alignment="center"):
        share_popover = _heading(lesson)
    above_the_lesson = st.container()
    with st.container(key="lesson-body"):
        _body(lesson)
    # These come last, since they depend on which controls the lesson has shown.
    with above_the_lesson:
        link.finish()
        link.show_versions()
    with share_popover:
        link.share({key: _numbered_title(key) for key in _KEYS})
    with st.container(key="enter"):
        _send_on_enter()


def _numbered_title(key: str) -> str:
    return f"{_KEYS.index(key) + 1}. {LESSONS[key].title}"


def _heading(lesson: Lesson) -> DeltaGenerator:
    """Show the title and the buttons, and return the popover for the link."""
    title(_numbered_title(lesson.key))
    st.selectbox(
        "Lesson",
        _KEYS,
        format_func=_numbered_title,
        key="lesson",
        on_change=lambda: state.go(lesson=st.session_state["lesson"]),
        label_visibility="collapsed",
        width=260,
    )
    _reset_button(lesson.key)
    share_popover = st.popover("Share")
    index = _KEYS.index(lesson.key)
    _step_button("← Back", index - 1)
    _step_button("Next →", index + 1)
    return share_popover


def _reset_button(key: str) -> None:
    if link.can_undo_reset(key):
        st.button("↶ Undo", help="Back to your sentences.", on_click=link.undo_reset, args=(key,))
        return
    st.button(
        "↺ Reset",
        help="Back to this lesson's own example.",
        disabled=not link.is_edited(key),
        on_click=link.reset,
        args=(key,),
    )


def _step_button(label: str, index: int) -> None:
    exists = 0 <= index < len(_KEYS)
    key = _KEYS[index % len(_KEYS)]
    st.button(label, disabled=not exists, on_click=state.go, kwargs={"lesson": key})


def _body(lesson: Lesson) -> None:
    task = lesson.task
    if lesson.own_task and link.has_own_texts(lesson.key):
        task = lesson.own_task
    st.markdown(f"{lesson.idea}  \n**Try:** {task}")
    try:
        _DEMONSTRATIONS[lesson.key](lesson)
    except SemsimError as error:
        notice(str(error), "error")
    notice(f"Take away: {lesson.takeaway}", "info")
