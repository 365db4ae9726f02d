"""The two texts, the examples, the model and the share link."""

from dataclasses import replace
from functools import partial
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from semsim.lang import registry
from semsim.pipeline.scoring import models
from semsim.ui import fast_mode, languages, share, state
from semsim.ui.compare import own_examples, purpose, senses, what_if
from semsim.ui.examples import EXAMPLES, Examples
from semsim.ui.markup import title

_MODEL_LABELS = {
    "reader": "Reader: best at telling what changed",
    "contextual": "Contextual: faster, but less exact",
    "support": "Support: does source A back B?",
    "answer": "Answer: does reply B give answer A?",
    "multilingual": "Multilingual: in and across seven languages",
    "semantiklue": "SemantiKLUE (2014): pairs up similar words",
    "ukp": "UKP (2012): counts shared letters and words",
    "ukp-run2": "UKP run 2 (2012): also tries synonyms",
    "paragraph-sentence": "Does sentence B sum up paragraph A?",
    "sentence-phrase": "Does phrase B sum up sentence A?",
    "phrase-word": "Does word B mean phrase A?",
    "word-sense": "Does word A fit dictionary sense B?",
    state.OWN_MODEL: "Your own: trained on the Models page",
}
_ROLES = {
    "support": (": the source", ": what it should back"),
    "answer": (": the right answer", ": the reply"),
}
_LONGEST_SHOWN_WHOLE = 1_200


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
            _share_link()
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
    what_if.show_wishes()


def _texts() -> None:
    model = state.settings().model
    with st.container():  # always there, or the boxes below would be drawn anew
        if state.model(model).task.reads_question:
            longest = share.LONGEST_QUESTION
            st.text_input("Question", key="question", max_chars=longest, persist_state="session")
    for place, side, role in zip(st.columns(2), "ab", _ROLES.get(model, ("", "")), strict=True):
        with place:
            height: int | Literal["content"] = (
                "content" if len(st.session_state[side]) < _LONGEST_SHOWN_WHOLE else 200
            )
            languages.show_for(side)
            st.text_area(
                f"Text {side.upper()}{role}", key=side, height=height, persist_state="session"
            )
            if not role and state.settings().language == registry.DEFAULT.code:
                senses.show(side)


def _examples() -> Examples:
    own = own_examples.listed()
    return own | {name: case for name, case in EXAMPLES.items() if name not in own}


def _menus(labels: Literal["visible", "collapsed"]) -> None:
    menu = partial(st.selectbox, label_visibility=labels)
    names = state.model_names()
    label = _MODEL_LABELS.__getitem__
    menu("Model", names, format_func=label, key="model", persist_state="session", width=350)
    now = state.settings().case
    fitting = [name for name, case in _examples().items() if case[:2] == now[:2]]
    st.session_state["example"] = max(
        fitting, key=lambda own: _examples()[own] == now, default=None
    )
    hint = "Choose an example"
    menu(
        "Example", _examples(), key="example", on_change=_open_example, placeholder=hint, width=210
    )


def _swap() -> None:
    """Forced and forbidden links go with their words, and an edit's pin with its texts."""
    state.follow_texts()
    now = state.settings()
    pinned = now.pinned.swapped() if now.pinned and now.autopin else now.pinned
    state.restore(replace(now.showing(now.case.swapped()), pinned=pinned, autopin=now.autopin))


def _open_example() -> None:
    """A built-in example that needs no model of its own is shown with the chosen one."""
    if name := st.session_state["example"]:
        case, chosen = _examples()[name], state.settings().model
        is_general = chosen not in {own.model for own in EXAMPLES.values()}
        is_free = name not in own_examples.listed() and case.model == models.DEFAULT
        state.show(case._replace(model=chosen) if is_free and is_general else case)


def _share_link() -> None:
    query = share.to_query(state.settings())
    if query is None:
        st.write("These texts are too long for a link.")
        return
    st.caption("This link holds both texts and your settings. Nothing is stored on the server.")
    pinned = state.settings().pinned
    if state.OWN_MODEL in (query["model"], pinned and pinned.model):
        st.caption("It cannot hold your own model, so it will not show that model's results.")
    elif pinned and "pinned" not in query:
        st.caption("The pinned result is too long to go with it.")
    address = (st.context.url or "").rstrip("/")
    st.code(f"{address}/?{urlencode(query | fast_mode.for_a_link())}", language=None, width=460)
