"""Buttons for the question, the order of the texts or the page that would suit the texts better."""

import re

import streamlit as st

from semsim.core.parts import Language
from semsim.core.pipeline import Pipeline
from semsim.core.text import Text
from semsim.pipeline.intake import fault_in
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.pipeline.tasks.replies import is_framed
from semsim.render.typography import is_unspaced
from semsim.ui import state
from semsim.ui.compare import purpose, steps
from semsim.ui.documents import session as documents

# Lengths in words. They are rules of thumb, which only decide whether a button is offered.
_SHORTEST_SOURCE_OF_A_REPLY = 15
_SHORTEST_SOURCE_OF_A_SUMMARY = 50
_SURE_RATIO_OF_A_SUMMARY = 4  # this holds for a shorter source too
_SHORTEST_DOCUMENT = 200
_LONGEST_ANSWER = 4
# In a script without spaces, such as Chinese, a word has about this many characters.
_CHARACTERS_PER_WORD = 2
# How much a text looks like a chat reply.
_NO_SIGN = 0
_WEAK_SIGN = 1
_CLEAR_SIGN = 2
# Whoever has chosen another model, such as a paper's, has done so on purpose.
_EVERYDAY_MODELS = (models.DEFAULT, "contextual", MULTILINGUAL, "support", "answer")


def show() -> None:
    settings = state.settings()
    length_a, length_b = _length(settings.a), _length(settings.b)
    shorter, longer = sorted((length_a, length_b))
    # The container is always there, or all that follows would be drawn anew.
    with st.container(horizontal=True):
        is_asked_if_same = purpose.asked() == purpose.SAME
        if is_asked_if_same and shorter >= _SHORTEST_DOCUMENT and longer < 2 * shorter:
            _offer_documents()
        if shorter == 0 or settings.model not in _EVERYDAY_MODELS:
            return
        if is_asked_if_same:
            _offer_another_question(length_a, length_b)
        else:
            _offer_swap(length_a, length_b)


def _length(text: str) -> int:
    """Return about how many words the text has."""
    return sum(
        max(len(piece) // _CHARACTERS_PER_WORD, 1) if is_unspaced(piece) else 1
        for piece in text.split()
    )


def _offer_documents() -> None:
    if st.button("Two versions of a document? List their edits →"):
        settings = state.settings()
        documents.start_with_texts(settings.a, settings.b, None)
        st.switch_page(st.session_state["documents page"])


def _offer_another_question(length_a: int, length_b: int) -> None:
    if _is_answer_and_reply(length_a, length_b):
        label = "Is A the right answer to a question? Check that B gives it →"
        st.button(label, on_click=purpose.choose, args=[purpose.ANSWERED], type="primary")
    elif derived := _derived_text(length_a, length_b):
        side, kind = derived
        label = f"Is {side} a {kind}? Check it against its source →"
        st.button(label, on_click=_check_against_source, args=[side], type="primary")


def _check_against_source(side: str) -> None:
    if side == "A":
        steps.swap()
    purpose.choose(purpose.BACKED)


def _offer_swap(length_a: int, length_b: int) -> None:
    """Offer a swap if the text that is to be checked seems to stand in A."""
    label = ""
    if purpose.asked() == purpose.ANSWERED:
        if _is_answer_and_reply(length_b, length_a):
            label = "Is A the reply? The right answer goes in A: swap the texts ⇄"
    elif derived := _derived_text(length_a, length_b):
        side, kind = derived
        if side == "A":
            label = f"Is A the {kind}? Its source goes in A: swap the texts ⇄"
    if label:
        st.button(label, on_click=steps.swap, type="primary")


def _is_answer_and_reply(length_of_answer: int, length_of_reply: int) -> bool:
    return length_of_answer <= _LONGEST_ANSWER and length_of_reply >= 3 * length_of_answer + 3


def _derived_text(length_a: int, length_b: int) -> tuple[str, str] | None:
    """Return the side that seems to be written from the other, and what kind of text it is."""
    shorter, longer = sorted((length_a, length_b))
    if shorter <= _LONGEST_ANSWER:
        return None
    signs_in_a, signs_in_b = _signs_of_a_reply()
    is_a_the_reply = signs_in_a > signs_in_b and length_b >= _SHORTEST_SOURCE_OF_A_REPLY
    is_b_the_reply = signs_in_b > signs_in_a and length_a >= _SHORTEST_SOURCE_OF_A_REPLY
    is_lopsided = longer >= max(_SHORTEST_SOURCE_OF_A_SUMMARY, 2 * shorter)
    # A long source may well show a weak sign by chance, so there the lengths decide.
    is_clear = max(signs_in_a, signs_in_b) >= _CLEAR_SIGN
    if (is_a_the_reply or is_b_the_reply) and (is_clear or not is_lopsided):
        return "A" if is_a_the_reply else "B", "chat reply"
    if is_lopsided or longer >= _SURE_RATIO_OF_A_SUMMARY * shorter:
        return "A" if length_a < length_b else "B", "summary"
    return None


def _signs_of_a_reply() -> tuple[int, int]:
    """Return how much A, and how much B, looks like a chat reply."""
    case = state.settings().case
    if fault_in(case.texts, state.model_for(case).pipeline):
        return _NO_SIGN, _NO_SIGN
    pair = state.comparison().pair
    language_a, language_b = pair.pipeline.languages
    return _sign(pair.a, language_a, pair.pipeline), _sign(pair.b, language_b, pair.pipeline)


def _sign(text: Text, language: Language, pipeline: Pipeline) -> int:
    if text.trace or is_framed(text, pipeline):
        return _CLEAR_SIGN
    passage_noun = language.cues.replies.passage_noun
    names_its_source = any(re.fullmatch(passage_noun, word.lower) for word in text.words)
    has_a_list = any(block.kind == "item" for block in text.blocks)
    return _WEAK_SIGN if names_its_source or has_a_list else _NO_SIGN
