"""What the visitor has made, kept in their own browser so that it outlasts a reload."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import streamlit as st

from semsim.errors import SemsimError
from semsim.ui.markup import static

EXAMPLES, LESSONS, MODEL = "examples", "lessons", "model"
_KEPT, _KEY = "kept in the browser", "browser storage"

_component = st.components.v2.component("semsim_storage", js=static("storage.js"))


def keep(name: str, content: str) -> None:
    """An empty one is removed."""
    st.session_state.setdefault(_KEPT, {})[name] = content


def synchronise(restorers: Mapping[str, Callable[[str], None]]) -> None:
    """Sends what is to be kept, and gives each restorer what the browser holds for it."""
    kept = st.session_state.setdefault(_KEPT, {})

    def found() -> None:
        match st.session_state[_KEY].get("found"):
            case dict(stored):
                for name in stored.keys() & restorers.keys():
                    kept.pop(name, None)  # another tab has changed it since
                    with suppress(SemsimError):  # it stays, for a semsim that can read it
                        restorers[name](str(stored[name]))

    _component(key=_KEY, data=kept, on_found_change=found)
