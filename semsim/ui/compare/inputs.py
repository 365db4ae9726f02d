"""The two texts, the examples, the model and the share link."""

from collections.abc import Sequence
from functools import partial
from typing import Literal
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim import models
from semsim.ui import share, state
from semsim.ui.compare import own_examples, senses
from semsim.ui.examples import EXAMPLES, SENSE_EXAMPLE, Examples
from semsim.ui.markup import title


def show() -> None:
    title("semsim", "Why are these two texts as similar as they are?")
    _texts(st.columns(2))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button("Compare", type="primary")  # leaving a text box is what submits it
        st.button("⇄ Swap", on_click=_swap)
        _menus("visible")
        with st.popover("My examples"):
            own_examples.show()
        with st.popover("Share"):
            _share_link()
        st.toggle("Present", key="present", persist_state="session")


def show_for_presenting() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Present", key="present", persist_state="session")
        _menus("collapsed")
        with st.popover("Edit the texts"):
            _texts([st.container(width=560), st.container(width=560)])


def _texts(places: Sequence[DeltaGenerator]) -> None:
    for place, side in zip(places, "ab", strict=True):
        with place:
            st.text_area(
                f"Text {side.upper()}", key=side, height="content", persist_state="session"
            )
            senses.show(side)


def _examples() -> Examples:
    own = own_examples.listed()
    return own | {name: pair for name, pair in EXAMPLES.items() if name not in own}


def _model_label(name: str) -> str:
    """The title of a visitor's model changes with its recipe, and a label must not."""
    return "Your own model" if name == state.OWN_MODEL else state.model(name).card["title"]


def _menus(labels: Literal["visible", "collapsed"]) -> None:
    menu = partial(st.selectbox, label_visibility=labels, width=230)
    names = state.model_names()
    menu("Model", names, format_func=_model_label, key="model", persist_state="session")
    current = (st.session_state["a"], st.session_state["b"])
    st.session_state["example"] = next((k for k, v in _examples().items() if v == current), None)
    hint = "Choose an example"
    menu("Example", _examples(), key="example", on_change=_open_example, placeholder=hint)


def _swap() -> None:
    st.session_state.update(a=st.session_state["b"], b=st.session_state["a"])


def _open_example() -> None:
    if name := st.session_state["example"]:
        st.session_state["a"], st.session_state["b"] = _examples()[name]
        if name == SENSE_EXAMPLE:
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
