"""The frame around each lesson."""

import streamlit as st

from semsim.errors import SemsimError
from semsim.ui import state
from semsim.ui.learn import eras, features, graphs, link, matching, scores, words
from semsim.ui.learn.lesson import LESSONS
from semsim.ui.markup import STATIC, notice, static, title

_send_on_enter = st.components.v2.component("semsim_enter", js=static("enter.js"))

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
    link.restore()
    keys = list(LESSONS)
    lesson = LESSONS.get(state.place().get("lesson", ""), LESSONS[keys[0]])
    number = keys.index(lesson.key)
    state.go(lesson=lesson.key)
    st.session_state["lesson"] = lesson.key
    with st.container(horizontal=True, vertical_alignment="center"):
        title(f"{number + 1}. {lesson.title}")
        st.selectbox(
            "Lesson",
            keys,
            format_func=lambda key: f"{keys.index(key) + 1}. {LESSONS[key].title}",
            key="lesson",
            on_change=lambda: state.go(lesson=st.session_state["lesson"]),
            label_visibility="collapsed",
            width=260,
        )
        st.button(
            "↺ Reset",
            help="Back to this lesson's own example.",
            disabled=not link.is_edited(lesson.key),
            on_click=link.reset,
            args=(lesson.key,),
        )
        with st.popover("Share"):
            link.share()
        for label, target in (("← Back", number - 1), ("Next →", number + 1)):
            place = {"lesson": keys[target % len(keys)]}
            st.button(label, disabled=not 0 <= target < len(keys), on_click=state.go, kwargs=place)
    with st.container(key="lesson-body"):
        task = (link.has_own_texts(lesson.key) and lesson.own_task) or lesson.task
        st.markdown(f"{lesson.idea}  \n**Try:** {task}")
        try:
            _DEMONSTRATIONS[lesson.key](lesson)
        except SemsimError as error:
            notice(str(error), "error")
        notice(f"Take away: {lesson.takeaway}", "info")
    with st.container(key="enter"):
        _send_on_enter()
