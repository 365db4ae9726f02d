"""Each model's card and what it relies on, the glossary, and training."""

import streamlit as st

from semsim.ui import state
from semsim.ui.markup import STATIC, title
from semsim.ui.models import cards, glossary, train


def show() -> None:
    st.html(STATIC / "models.css")
    title("Models", "Which one answers your question, and how to train your own")
    sections = {
        "The models": cards.show,
        "Glossary": glossary.show,
        "Train your own": train.show,
    }
    chosen = state.place().get("tab")
    st.session_state["models tab"] = chosen if chosen in sections else "The models"
    tabs = st.tabs(
        list(sections),
        key="models tab",
        on_change=lambda: state.go(tab=st.session_state["models tab"]),
    )
    for tab, draw in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                draw()
