"""What a teacher has changed in the lessons, kept in the address so that a link carries it.

The parameter `texts` is a JSON object from a control's name, such as `guess.a`, to its text.
"""

import json
from collections.abc import Collection
from typing import Any
from urllib.parse import quote

import streamlit as st

from semsim.ui import state
from semsim.ui.markup import notice

_LONGEST = 10_000  # the Compare page's texts share the address, and the server's limit on it
_EDITS, _WRITTEN = "lesson edits", "lesson edits in the address"


def restore() -> None:
    """Follow the address, unless it is the one that was last written here."""
    written = state.place().get("texts", "")
    if st.session_state.get(_WRITTEN) != written:
        st.session_state[_EDITS], st.session_state[_WRITTEN] = _decode(written), written
    if st.session_state[_EDITS] and not written:
        notice("These sentences are too long for a link, so refreshing the page would lose them.")


def _decode(written: str) -> dict[str, str]:
    try:
        edits = json.loads(written or "{}")
    except (ValueError, RecursionError):
        edits = None
    if isinstance(edits, dict) and all(isinstance(text, str) for text in edits.values()):
        return edits
    notice("This link is incomplete or damaged, so the lessons' own sentences are shown.")
    return {}


def _keep(edits: dict[str, str]) -> None:
    written = json.dumps(edits, ensure_ascii=False, separators=(",", ":"))
    if not edits or len(quote(written, errors="replace")) > _LONGEST:
        written = ""
    st.session_state[_EDITS], st.session_state[_WRITTEN] = edits, written
    state.go(texts=written)


def carried(name: str, default: str, options: Collection[str] | None = None) -> dict[str, Any]:
    """The arguments for a control whose text the link carries."""
    key, text = f"{name} {default}", st.session_state[_EDITS].get(name, default)
    if options is not None and text not in options:
        text = default
    if st.session_state.get(key) != text:  # or every run would overwrite what is being typed
        st.session_state[key] = text

    def changed() -> None:
        edits = st.session_state[_EDITS] | {name: st.session_state[key]}
        if edits[name] == default:
            del edits[name]
        _keep(edits)

    return {"key": key, "on_change": changed}


def is_edited(lesson: str) -> bool:
    return any(name.startswith(f"{lesson}.") for name in st.session_state[_EDITS])


def reset(lesson: str) -> None:
    edits = st.session_state[_EDITS]
    _keep({name: text for name, text in edits.items() if not name.startswith(f"{lesson}.")})
