"""What a teacher has changed in the lessons, kept in the address so that a link carries it.

The parameter `texts` is a JSON object from a control's name, such as `guess.a`, to its text.
"""

import json
from collections.abc import Collection
from typing import Any
from urllib.parse import quote, urlencode

import streamlit as st

from semsim.ui import fast_mode, state, storage
from semsim.ui.markup import notice

_LONGEST = 10_000
_EDITS, _WRITTEN = "lesson edits", "lesson edits in the address"


def restore() -> None:
    """Follow the address, unless it is the one that was last written here."""
    written = state.place().get("texts", "")
    if st.session_state.get(_WRITTEN) != written:
        st.session_state[_EDITS], st.session_state[_WRITTEN] = _decode(written), written
    if st.session_state[_EDITS] and not written:
        notice("These sentences are too long for a link. They stay in this browser only.")


def restore_from_browser(stored: str) -> None:
    """Unless the address brought sentences of its own."""
    if "texts" not in state.place():
        _write(_decode(stored))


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
    storage.keep(storage.LESSONS, json.dumps(edits) if edits else "")
    _write(edits)


def _write(edits: dict[str, str]) -> None:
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

    return {"key": key, "on_change": lambda: _change(name, st.session_state[key], default)}


def switch(name: str) -> dict[str, Any]:
    """The arguments for a toggle that is on at first."""
    st.session_state[name] = name not in st.session_state[_EDITS]
    return {
        "key": name,
        "on_change": lambda: _change(name, "" if st.session_state[name] else "off", ""),
    }


def _change(name: str, text: str, default: str) -> None:
    edits = st.session_state[_EDITS] | {name: text}
    if text == default:
        del edits[name]
    _keep(edits)


def is_edited(lesson: str) -> bool:
    return any(name.startswith(f"{lesson}.") for name in st.session_state[_EDITS])


def has_own_texts(lesson: str) -> bool:
    own = (name.split(".") for name in st.session_state[_EDITS])
    return any(parts[0] == lesson and parts[-1] in "abc" and "sense" not in parts for parts in own)


def share() -> None:
    query = {
        name: state.place()[name] for name in state.place_names("learn") if name in state.place()
    }
    query |= fast_mode.for_a_link()
    st.caption("This link opens this lesson, and holds your sentences for all the lessons.")
    st.code(f"{st.context.url or ''}?{urlencode(query)}", language=None, width=460)


def reset(lesson: str) -> None:
    edits = st.session_state[_EDITS]
    _keep({name: text for name, text in edits.items() if not name.startswith(f"{lesson}.")})
