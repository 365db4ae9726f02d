"""The two texts, the examples, the model and the share link."""

from urllib.parse import urlencode

import streamlit as st

from semsim import models
from semsim.lexicon.senses import find_sense
from semsim.ui import share, state
from semsim.ui.compare import senses
from semsim.ui.examples import EXAMPLES
from semsim.ui.markup import title


def show() -> None:
    title("semsim", "Why are these two texts as similar as they are?")
    for column, side in zip(st.columns(2), "ab", strict=True):
        column.text_area(
            f"Text {side.upper()}", key=side, height="content", persist_state="session"
        )
        with column:
            senses.show(side)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button("Compare", type="primary")  # leaving a text box is what submits it
        st.button("⇄ Swap", on_click=_swap)
        st.selectbox(
            "Model",
            state.model_names(),
            format_func=lambda name: state.model(name).card["title"],
            key="model",
            persist_state="session",
            width=240,
        )
        current = (st.session_state["a"], st.session_state["b"])
        st.session_state["example"] = next((k for k, v in EXAMPLES.items() if v == current), None)
        st.selectbox(
            "Example",
            EXAMPLES,
            key="example",
            on_change=_open_example,
            placeholder="Choose one",
            width=240,
        )
        with st.popover("Share"):
            _share_link()


def _swap() -> None:
    st.session_state.update(a=st.session_state["b"], b=st.session_state["a"])


def _open_example() -> None:
    if name := st.session_state["example"]:
        st.session_state["a"], st.session_state["b"] = EXAMPLES[name]
        if find_sense(st.session_state["b"]) is not None:
            st.session_state["model"] = "word-sense"
        elif st.session_state["model"] == "word-sense":
            st.session_state["model"] = models.DEFAULT


def _share_link() -> None:
    query = share.to_query(state.settings())
    if query is None:
        st.write("These texts are too long for a link.")
        return
    st.caption("This link holds both texts and your settings. Nothing is stored on the server.")
    address = (st.context.url or "").rstrip("/")
    st.code(f"{address}/?{urlencode(query)}", language=None, width=460)
