"""One visitor's texts and settings: in the session, and in the address for a refresh."""

import dataclasses

import streamlit as st

from semsim import models
from semsim.comparison import Comparison
from semsim.errors import InputError
from semsim.ui import share
from semsim.ui.markup import notice
from semsim.ui.share import Settings

_NAMES = [field.name for field in dataclasses.fields(Settings)]


def restore() -> None:
    """Start a new session from its address."""
    if "restored" in st.session_state:
        return
    st.session_state["restored"] = True
    try:
        restored = share.from_query(st.query_params.to_dict())
    except InputError as error:
        notice(f"{error} An example is shown instead.")
        restored = Settings()
    st.session_state.update(dataclasses.asdict(restored))


def settings() -> Settings:
    return Settings(**{name: st.session_state[name] for name in _NAMES})


def remember() -> None:
    current = settings()
    query = {} if current == Settings() else share.to_query(current)
    if query is None:
        notice("These texts are too long for a link, so refreshing the page would lose them.")
    if (query or {}) != st.query_params.to_dict():
        st.query_params.from_dict(query or {})


def comparison() -> Comparison:
    """The current pair, analysed once and seen by this visitor only."""
    current = settings()
    key = (current.a, current.b, current.model)
    if st.session_state.get("compared") != key:
        made = Comparison.of(current.a, current.b, models.load(current.model))
        st.session_state.update(comparison=made, compared=key)
    return st.session_state["comparison"]


def word_measure() -> str | None:
    chosen = settings().measure
    return None if chosen == share.OWN_MEASURE else chosen
