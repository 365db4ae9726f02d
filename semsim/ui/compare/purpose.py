"""What the visitor wants to know, apart from which model computes it."""

import streamlit as st

from semsim.pipeline.scoring import models
from semsim.ui import state
from semsim.ui.documents import session as documents

_SAME, _BACKED, _ANSWERED = "Same meaning?", "Backed by A?", "Right answer?"
_BY_SOURCE = {"": _SAME, "a": _BACKED, "b": _ANSWERED}
_MODELS = {_BACKED: "support", _ANSWERED: "answer"}
_SHORTEST_SOURCE, _SHORTEST_DOCUMENT, _LONGEST_ANSWER = 50, 200, 4


def _choose(purpose: str, is_swapped: bool = False) -> None:
    case = state.settings().case.swapped() if is_swapped else state.settings().case
    state.show(case._replace(model=_MODELS.get(purpose) or models.default_for(case.language)))


def ask() -> None:
    """Only where there is a choice: the other two questions are for English."""
    if state.knows_the_languages(_MODELS[_BACKED]):
        st.session_state["purpose"] = _BY_SOURCE[state.model(state.settings().model).task.source]
        st.radio(
            "What do you want to know?",
            _BY_SOURCE.values(),
            key="purpose",
            on_change=lambda: _choose(st.session_state["purpose"]),
            horizontal=True,
            label_visibility="collapsed",
        )


def offer() -> None:
    """The other question, or the other page, that the texts' lengths suggest."""
    now = state.settings()
    a, b = (len(text.split()) for text in (now.a, now.b))
    shorter, longer = sorted((a, b))
    with st.container():  # always there, or all that follows would be drawn anew
        if shorter >= _SHORTEST_DOCUMENT and longer < 2 * shorter:
            if st.button("Two versions of a document? List their edits →"):
                documents.start_with_texts(now.a, now.b, None)
                st.switch_page(st.session_state["documents page"])
        elif now.model not in (models.DEFAULT, "contextual") or not shorter:
            return
        elif longer >= max(_SHORTEST_SOURCE, 2 * shorter) and shorter > _LONGEST_ANSWER:
            label = f"Is {'B' if a > b else 'A'} a summary? Check it against its source →"
            st.button(label, on_click=_choose, args=[_BACKED, b > a], type="primary")
        elif a <= _LONGEST_ANSWER and b >= 3 * a + 3:
            label = "Is A the right answer to a question? Check that B gives it →"
            st.button(label, on_click=_choose, args=[_ANSWERED], type="primary")
