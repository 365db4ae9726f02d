"""The two texts, the examples, the model and the share link."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.ui import languages, share, state
from semsim.ui.compare import own_examples, purpose, senses, sharing, what_if
from semsim.ui.examples import EXAMPLES, ExampleList
from semsim.ui.markup import paragraph, title

_MODEL_LABELS = {
    "reader": "Reader: best at telling what changed",
    "contextual": "Contextual: faster, but less exact",
    "support": "Support: does source A back B?",
    "answer": "Answer: does reply B give answer A?",
    "multilingual": "Multilingual: in and across other languages",
    "semantiklue": "SemantiKLUE (2014): pairs up similar words",
    "ukp": "UKP (2012): counts shared letters and words",
    "ukp-run2": "UKP run 2 (2012): also tries synonyms",
    "paragraph-sentence": "Does sentence B sum up paragraph A?",
    "sentence-phrase": "Does phrase B sum up sentence A?",
    "phrase-word": "Does word B mean phrase A?",
    "word-sense": "Does word A fit dictionary sense B?",
    state.OWN_MODEL: "Your own: trained on the Models page",
}
# What follows "Text A" and "Text B" in the labels, for a model that treats the two differently.
_ROLES = {
    "support": (": the source", ": what it should back"),
    "answer": (": the right answer", ": the reply"),
}
# A text box grows with its text up to this many characters. Beyond that it scrolls.
_LONGEST_SHOWN_WHOLE = 1_200
# Pixels of a box that scrolls.
_SCROLLING_HEIGHT = 200


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        title("semsim", "Why are these two texts as similar as they are?")
        purpose.ask()
    _texts()
    with st.container(horizontal=True, vertical_alignment="bottom", key="controls"):
        st.button("Compare", type="primary")  # leaving a text box is what submits it
        st.button("⇄ Swap", on_click=_swap)
        _menus("visible")
        with st.popover("My examples"):
            own_examples.show()
        with st.popover("Share"):
            sharing.show()
        st.toggle("Present", key="present", persist_state="session")
    what_if.show_wishes()


def show_for_presenting() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Present", key="present", persist_state="session")
        _menus("collapsed")
        # Not a popover, which Escape would close before the typing is sent.
        is_editing = st.toggle("Edit the texts")
    with st.container():
        if is_editing:
            _texts()
        elif question := state.on_screen().question:
            paragraph(f"Question: {question}")
    what_if.show_wishes()


def _texts() -> None:
    model = state.settings().model
    with st.container():  # always there, or the boxes below would be drawn anew
        if state.model(model).task.reads_question:
            longest = share.LONGEST_QUESTION
            st.text_input("Question", key="question", max_chars=longest, persist_state="session")
    roles = _ROLES.get(model, ("", ""))
    for column, side, role in zip(st.columns(2), "ab", roles, strict=True):
        with column:
            _text_box(side, role)


def _text_box(side: str, role: str) -> None:
    is_short = len(st.session_state[side]) < _LONGEST_SHOWN_WHOLE
    languages.show_for(side)
    st.text_area(
        f"Text {side.upper()}{role}",
        key=side,
        height="content" if is_short else _SCROLLING_HEIGHT,
        persist_state="session",
    )
    if not role and state.settings().language == registry.DEFAULT.code:
        senses.show(side)


def _examples() -> ExampleList:
    """Return the visitor's examples, and then the built-in ones that have other names."""
    saved = own_examples.listed()
    return saved | {name: case for name, case in EXAMPLES.items() if name not in saved}


def _menus(labels: Literal["visible", "collapsed"]) -> None:
    st.selectbox(
        "Model",
        state.model_names(),
        format_func=lambda name: _MODEL_LABELS[name],
        key="model",
        persist_state="session",
        label_visibility=labels,
        width=350,
    )
    st.session_state["example"] = _example_on_screen()
    st.selectbox(
        "Example",
        _examples(),
        key="example",
        on_change=_open_example,
        placeholder="Choose an example",
        label_visibility=labels,
        width=210,
    )


def _example_on_screen() -> str | None:
    """Return the name of an example with the current texts, if possible with their settings too."""
    current = state.settings().case
    examples = _examples()
    with_these_texts = [name for name, case in examples.items() if case.texts == current.texts]
    for name in with_these_texts:
        if examples[name] == current:
            return name
    return with_these_texts[0] if with_these_texts else None


def _swap() -> None:
    """Exchange A and B. Links go with their words, and an edit's pin with its texts."""
    state.follow_texts()
    settings = state.settings()
    pinned = settings.pinned
    if pinned and settings.autopin:
        pinned = pinned.swapped()
    swapped = settings.showing(settings.case.swapped())
    state.restore(replace(swapped, pinned=pinned, autopin=settings.autopin))


def _open_example() -> None:
    """Show the chosen example. A built-in one that needs no particular model keeps the chosen."""
    name = st.session_state["example"]
    if not name:
        return
    case = _examples()[name]
    model = state.settings().model
    is_model_general = model not in {example.model for example in EXAMPLES.values()}
    suits_any_model = name not in own_examples.listed() and case.model == models.DEFAULT
    if suits_any_model and is_model_general:
        case = case._replace(model=model)
    state.show(case)
