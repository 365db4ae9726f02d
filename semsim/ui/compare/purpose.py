"""What the visitor wants to know, apart from which model computes it."""

import streamlit as st

from semsim.pipeline.scoring import models
from semsim.ui import state
from semsim.ui.documents import session as documents

# The three questions that a visitor can ask.
_SAME = "Same meaning?"
_BACKED = "Backed by A?"
_ANSWERED = "Right answer?"
# The question that a model answers, by the side that its task takes for the source.
_BY_SOURCE = {"": _SAME, "a": _BACKED, "b": _ANSWERED}
_MODELS = {_BACKED: "support", _ANSWERED: "answer"}

# Lengths in words. They are rules of thumb, which only decide whether a button is offered.
_SHORTEST_SOURCE = 50
_SHORTEST_DOCUMENT = 200
_LONGEST_ANSWER = 4


def _choose(purpose: str, is_swapped: bool = False) -> None:
    """Switch to the model that answers this question."""
    case = state.settings().case
    if is_swapped:
        case = case.swapped()
    model = _MODELS.get(purpose) or models.default_for(case.language)
    state.show(case._replace(model=model))


def ask() -> None:
    """Show the three questions where there is a choice."""
    if not state.knows_the_languages(_MODELS[_BACKED]):
        return
    model = state.model(state.settings().model)
    st.session_state["purpose"] = _BY_SOURCE[model.task.source]
    st.radio(
        "What do you want to know?",
        _BY_SOURCE.values(),
        key="purpose",
        on_change=lambda: _choose(st.session_state["purpose"]),
        horizontal=True,
        label_visibility="collapsed",
    )


def offer() -> None:
    """Offer the other question, or the other page, that the texts' lengths suggest."""
    settings = state.settings()
    length_a = len(settings.a.split())
    length_b = len(settings.b.split())
    shorter, longer = sorted((length_a, length_b))
    with st.container():  # always there, or all that follows would be drawn anew
        if shorter >= _SHORTEST_DOCUMENT and longer < 2 * shorter:
            if st.button("Two versions of a document? List their edits →"):
                documents.start_with_texts(settings.a, settings.b, None)
                st.switch_page(st.session_state["documents page"])
        elif shorter > 0 and settings.model in (models.DEFAULT, "contextual"):
            _offer_another_question(length_a, length_b)


def _offer_another_question(length_a: int, length_b: int) -> None:
    shorter, longer = sorted((length_a, length_b))
    if longer >= max(_SHORTEST_SOURCE, 2 * shorter) and shorter > _LONGEST_ANSWER:
        is_a_the_summary = length_a < length_b
        label = f"Is {'A' if is_a_the_summary else 'B'} a summary? Check it against its source →"
        st.button(label, on_click=_choose, args=[_BACKED, is_a_the_summary], type="primary")
    elif length_a <= _LONGEST_ANSWER and length_b >= 3 * length_a + 3:
        label = "Is A the right answer to a question? Check that B gives it →"
        st.button(label, on_click=_choose, args=[_ANSWERED], type="primary")
