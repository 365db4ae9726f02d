"""The link to the Compare page, with a sentence that says what it holds."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from semsim.ui import fast_mode, share, state
from semsim.ui.markup import paragraph
from semsim.ui.pair import OWN_MODEL, ScoreInputs


def show() -> None:
    settings = state.on_screen()
    pinned = state.settings().pinned
    if pinned and not settings.pinned:
        pinned = state.as_read(pinned)
        if _offer_pin(pinned):
            settings = replace(settings, pinned=pinned, autopin=state.settings().autopin)
    query = share.to_query(settings)
    if query is None:
        st.write("These texts are too long for a link.")
        return
    st.caption(f"This link holds {_contents(query)}. Nothing is stored on the server.")
    if settings.model == OWN_MODEL or (settings.pinned and settings.pinned.model == OWN_MODEL):
        st.caption("It cannot hold your own model, so it will not show that model's results.")
    elif settings.pinned and "pinned" not in query:
        st.caption("The pinned result is too long to go with it.")
    address = (st.context.url or "").rstrip("/")
    query = share.ended(query | fast_mode.for_a_link())
    st.code(f"{address}/?{urlencode(query, errors='replace')}", language=None, width=460)


def _offer_pin(pinned: ScoreInputs) -> bool:
    """Return whether the visitor wants to pass on a pin with other texts, and then show those."""
    # Agreeing to one pin is no agreement to the next.
    key = f"share the pin {hash(pinned)}"
    if not st.checkbox("Include the pinned result, which has other texts", key=key):
        return False
    for text in (pinned.question, *pinned.texts):
        if text:
            paragraph(f"Pinned: {text}")
    return True


def _contents(query: dict[str, str]) -> str:
    parts = ["both texts"]
    if "question" in query:
        parts.append("the question")
    if "forced" in query or "forbidden" in query:
        parts.append("the links that you forced or forbade")
    if "pinned" in query:
        parts.append("the pinned result with its texts")
    return f"{', '.join(parts)} and this page's settings, and no other text"
