"""A list of rows of our own HTML, one of which can be chosen by pointer or keyboard."""

from collections.abc import Sequence

import streamlit as st

from semsim.ui.markup import static

_component = st.components.v2.component(
    "semsim_chooser", html="<div class='rows'></div>", css=static("chooser.css"), js=static("chooser.js")
)


def chooser(rows: Sequence[str], key: str, chosen: int | None = None) -> int | None:
    """The number of the row last clicked, or else `chosen`. A new key forgets the click."""
    clicked = (st.session_state.get(key) or {}).get("chosen")
    chosen = clicked if isinstance(clicked, int) and 0 <= clicked < len(rows) else chosen
    _component(key=key, data={"rows": list(rows), "chosen": chosen}, on_chosen_change=lambda: None)
    return chosen
