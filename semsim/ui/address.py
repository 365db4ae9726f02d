"""Syncs the browser's URL with the session, so that refresh, Back and Forward work.

Streamlit adds a history entry whenever the URL is written. So it is written only when the
visitor has changed something, and never just to normalise it.
"""

from urllib.parse import urlencode

import streamlit as st
from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from semsim.errors import InputError
from semsim.ui import fast_mode, share, state
from semsim.ui.markup import notice, static
from semsim.ui.share import Settings

_VISITS_KEPT = 200
_WITH_THE_PAIR = ("", "models")
"""The pages that show the Compare page's pair. No other address may give it away."""
_UNLINKED = "unlinked"
"""Stands in the address for texts that are too long for it."""

_filler = st.components.v2.component("semsim_address", js=static("address.js"))


def follow(page: str) -> None:
    """Read the address of a new session, or the one that Back or Forward has led to."""
    context, session = get_script_run_ctx(), st.session_state
    is_led_here = "page" not in session or bool(context and context.is_history_navigation)
    if is_led_here:
        query = st.query_params.to_dict()
        fast_mode.restore(query.pop(fast_mode.KEY, ""))
        state.go(**{name: query.pop(name, None) for name in state.place_names(page)})
        if page in _WITH_THE_PAIR:
            state.restore(_visits().get(urlencode(query)) or _read(query))
        elif "page" not in session:
            state.restore(Settings())
    if is_led_here or session["page"] != page:
        session["page"] = page
        session.pop("address", None)
    # A page switch empties the address. The browser fills it in, which adds no entry.
    is_emptied = not st.query_params and "address" not in session
    missing = urlencode(_query(page), errors="replace") if is_emptied else ""
    with st.container(key="address"):
        _filler(key="address filler", data={"page": page, "query": missing})


def _read(query: dict[str, str]) -> Settings:
    if _UNLINKED in query:
        notice("The texts were too long for a link. Paste them again; an example is shown instead.")
        return Settings()
    try:
        restored = share.from_query(query)
    except InputError as error:
        notice(f"{error} An example is shown instead.")
        return Settings()
    st.session_state["awaits own model"] = query.get("model") == state.OWN_MODEL
    if query.get("model", restored.model) != restored.model:
        notice("This link names a model that is not on this server, so the default is used.")
    return restored


def remember(page: str) -> None:
    """Write the address if anything has changed. The first call after arriving only takes note."""
    query = _query(page)
    if st.session_state.get("address", query) != query:
        st.query_params.from_dict(query)
    st.session_state["address"] = query


def holds_the_texts() -> bool:
    return share.to_query(state.settings()) is not None


def _query(page: str) -> dict[str, str]:
    current = state.settings()
    query: dict[str, str] = {}
    shown = Settings().showing(current.case) if page else current
    if page in _WITH_THE_PAIR and shown != Settings():
        query = share.to_query(shown) or {_UNLINKED: f"{abs(hash(current)):x}"}
        _visits()[urlencode(query, errors="replace")] = current
    # An analysis's id is its key, so it stays out of the addresses that people pass around.
    query = query | {k: v for k, v in state.place().items() if k in state.place_names(page)}
    return query | fast_mode.for_the_address()


def _visits() -> LRUCache[str, Settings]:
    """By their address, for what no link holds: the longest texts and pins, and an own model."""
    return st.session_state.setdefault("visits", LRUCache(_VISITS_KEPT))
