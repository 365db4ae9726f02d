"""What stands above the answer: the question and the two texts."""

import streamlit as st

from semsim.lang import registry
from semsim.ui import share, state
from semsim.ui.compare import purpose, senses, steps, tools, what_if
from semsim.ui.markup import paragraph, title

# What follows "Text A" and "Text B" in the labels, for a question that treats the two differently.
_ROLES = {
    purpose.BACKED: (": the source", ": the summary or reply"),
    purpose.ANSWERED: (": the right answer", ": the reply"),
}
# A text box grows with its text up to this many characters. Beyond that it scrolls.
_LONGEST_SHOWN_WHOLE = 1_200
# Pixels of a box that scrolls.
_SCROLLING_HEIGHT = 150


def show() -> None:
    tools.show()
    with st.container(horizontal=True, vertical_alignment="bottom", key="asking"):
        title("semsim", "Compare two texts")
        purpose.ask()
        purpose.model_menu()
        tools.example_menu()
    _question()
    with st.container(horizontal=True, key="texts"):
        _text_boxes()
        with st.container(horizontal=True, width=96, key="controls"):
            # Leaving a text box is what submits it.
            st.button("Compare", type="primary", width="stretch")
            st.button("⇄ Swap", on_click=steps.swap, width="stretch")
    what_if.show_wishes()


def show_for_presenting() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        tools.present_switch()
        purpose.model_menu("collapsed")
        tools.example_menu(names_the_current=True)
        # Not a popover, which Escape would close before the typing is sent.
        is_editing = st.toggle("Edit the texts")
    with st.container():
        if is_editing:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                purpose.ask()
                tools.language_menus()
            _question()
            with st.container(horizontal=True, key="texts"):
                _text_boxes()
        elif question := state.on_screen().question:
            paragraph(f"Question: {question}")
    what_if.show_wishes()


def _question() -> None:
    with st.container():  # always there, or the boxes below would be drawn anew
        if state.model(state.settings().model).task.reads_question:
            st.text_input(
                "Question",
                key="question",
                max_chars=share.LONGEST_QUESTION,
                placeholder="Optional: the question that B replies to",
                persist_state="session",
            )


def _text_boxes() -> None:
    for side, role in zip("ab", _ROLES.get(purpose.asked(), ("", "")), strict=True):
        with st.container():
            _text_box(side, role)


def _text_box(side: str, role: str) -> None:
    is_short = len(st.session_state[side]) < _LONGEST_SHOWN_WHOLE
    st.text_area(
        f"Text {side.upper()}{role}",
        key=side,
        height="content" if is_short else _SCROLLING_HEIGHT,
        persist_state="session",
    )
    if not role and set(state.languages()) == {registry.DEFAULT}:
        senses.show(side)
