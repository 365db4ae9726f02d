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

# How many of a visitor's addresses Back and Forward can restore in full. This bounds the memory.
_VISITS_KEPT = 200
# The pages that show the Compare page's pair. No other address may give it away.
_WITH_THE_PAIR = ("", "models")
# Stands in the address for texts that are too long for it.
_UNLINKED = "unlinked"

_filler = st.components.v2.component("semsim_address", js=static("address.js"))


def follow(page: str) -> None:
    """Read the address of a new session, or the one that Back or Forward has led to."""
    session = st.session_state
    is_new_session = "page" not in session
    is_led_here = is_new_session or _is_back_or_forward()
    if is_led_here:
        _restore_from_address(page, is_new_session)
    if is_led_here or session["page"] != page:
        session["page"] = page
        session.pop("address", None)
    _fill_in_if_emptied(page)


def _is_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def _restore_from_address(page: str, is_new_session: bool) -> None:
    query = st.query_params.to_dict()
    fast_mode.restore(query.pop(fast_mode.KEY, ""))
    place = {name: query.pop(name, None) for name in state.place_names(page)}
    state.go(**place)
    if page in _WITH_THE_PAIR:
        visited = _visits().get(urlencode(query))
        state.restore(visited or _read_settings(query))
    elif is_new_session:
        state.restore(Settings())


def _fill_in_if_emptied(page: str) -> None:
    """Let the browser fill in the address after a page switch, which adds no history entry."""
    missing = ""
    if not st.query_params and "address" not in st.session_state:
        missing = urlencode(_query(page), errors="replace")
    with st.container(key="address"):
        _filler(key="address filler", data={"page": page, "query": missing})


def _read_settings(query: dict[str, str]) -> Settings:
    """Return the settings that a link holds. If it cannot be read, say so and give the defaults."""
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
    """Return whether the Compare page's texts are short enough for an address."""
    return share.to_query(state.settings()) is not None


def _query(page: str) -> dict[str, str]:
    """Return the parameters that this page's address should have now."""
    current = state.settings()
    # The Compare page's path is empty. The others show the pair without its picture's settings.
    shown = Settings().showing(current.case) if page else current
    query: dict[str, str] = {}
    if page in _WITH_THE_PAIR and shown != Settings():
        query = share.to_query(shown) or {_UNLINKED: f"{abs(hash(current)):x}"}
        _visits()[urlencode(query, errors="replace")] = current
    # An analysis's id is its key, so it stays out of the addresses that people pass around.
    names = state.place_names(page)
    place = {name: value for name, value in state.place().items() if name in names}
    return query | place | fast_mode.for_the_address()


def _visits() -> LRUCache[str, Settings]:
    """Return the settings of earlier visits, by their address.

    They have what no link holds: the longest texts and pins, and the visitor's own model.
    """
    return st.session_state.setdefault("visits", LRUCache(_VISITS_KEPT))
