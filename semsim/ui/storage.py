"""What the visitor has made, kept in their own browser so that it outlasts a reload."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import streamlit as st

from semsim.errors import SemsimError
from semsim.ui.markup import static

# The names under which the browser keeps things.
EXAMPLES = "examples"
LESSONS = "lessons"
MODEL = "model"

# The session keys of what is to be kept, and of the component that sends it.
_KEPT = "kept in the browser"
_KEY = "browser storage"

_component = st.components.v2.component("semsim_storage", js=static("storage.js"))


def keep(name: str, content: str) -> None:
    """Have the browser keep this content. Empty content removes what it holds under that name."""
    st.session_state.setdefault(_KEPT, {})[name] = content


def synchronise(restorers: Mapping[str, Callable[[str], None]]) -> None:
    """Send what is to be kept, and give each restorer what the browser holds for it."""
    kept = st.session_state.setdefault(_KEPT, {})

    def restore_all() -> None:
        stored = st.session_state[_KEY].get("found")
        if not isinstance(stored, dict):
            return
        for name in stored.keys() & restorers.keys():
            kept.pop(name, None)  # another tab has changed it since
            with suppress(SemsimError):  # it stays, for a semsim that can read it
                restorers[name](str(stored[name]))

    _component(key=_KEY, data=kept, on_found_change=restore_all)
