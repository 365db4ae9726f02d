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

# Characters that the edits may take in an address. Longer ones stay in the browser only.
_LONGEST = 10_000
# The session keys of the edits, and of the parameter as it was last written.
_EDITS = "lesson edits"
_WRITTEN = "lesson edits in the address"


def restore() -> None:
    """Follow the address, unless it is the one that was last written here."""
    written = state.place().get("texts", "")
    if st.session_state.get(_WRITTEN) != written:
        st.session_state[_EDITS] = _decode(written)
        st.session_state[_WRITTEN] = written
    if st.session_state[_EDITS] and not written:
        notice("These sentences are too long for a link. They stay in this browser only.")


def restore_from_browser(stored: str) -> None:
    """Take the edits that the browser has kept, unless the address brought some."""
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
    """Keep the edits in the browser, the session and the address."""
    storage.keep(storage.LESSONS, json.dumps(edits) if edits else "")
    _write(edits)


def _write(edits: dict[str, str]) -> None:
    """Put the edits into the session and, if they fit, into the address."""
    written = json.dumps(edits, ensure_ascii=False, separators=(",", ":"))
    if not edits or len(quote(written, errors="replace")) > _LONGEST:
        written = ""
    st.session_state[_EDITS] = edits
    st.session_state[_WRITTEN] = written
    state.go(texts=written)


def carried(name: str, default: str, options: Collection[str] | None = None) -> dict[str, Any]:
    """Return the arguments for a control whose text the link carries."""
    key = f"{name} {default}"
    text = st.session_state[_EDITS].get(name, default)
    if options is not None and text not in options:
        text = default
    if st.session_state.get(key) != text:  # or every run would overwrite what is being typed
        st.session_state[key] = text

    return {"key": key, "on_change": lambda: _change(name, st.session_state[key], default)}


def switch(name: str) -> dict[str, Any]:
    """Return the arguments for a toggle that is on at first."""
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
    """Return whether one of the lesson's text boxes was changed, rather than a menu or a switch."""
    for name in st.session_state[_EDITS]:
        parts = name.split(".")
        if parts[0] == lesson and parts[-1] in "abc" and "sense" not in parts:
            return True
    return False


def share() -> None:
    """Show the link to this lesson."""
    place = state.place()
    query = {name: place[name] for name in state.place_names("learn") if name in place}
    query |= fast_mode.for_a_link()
    st.caption("This link opens this lesson, and holds your sentences for all the lessons.")
    st.code(f"{st.context.url or ''}?{urlencode(query)}", language=None, width=460)


def reset(lesson: str) -> None:
    edits = st.session_state[_EDITS]
    _keep({name: text for name, text in edits.items() if not name.startswith(f"{lesson}.")})
