"""Syncs the browser's URL with the session, so that refresh, Back and Forward work.

Streamlit adds a history entry whenever the URL is written. So it is written only when the
visitor has changed something, and never just to normalise it. It holds no text that its page does
not show, and only the Compare page's holds the pair.
"""

from urllib.parse import urlencode, urlsplit

import streamlit as st
from cachetools import LRUCache
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.common import user_key_from_element_id

from semsim.errors import InputError
from semsim.ui import fast_mode, share, state
from semsim.ui.markup import notice, static
from semsim.ui.share import Settings

# How many of a visitor's addresses Back and Forward can restore in full. This bounds the memory.
_VISITS_KEPT = 200
# Stands in the address for texts that are too long for it.
_UNLINKED = "unlinked"
# The session keys of what is wrong with the address, and of what the browser had typed before.
_WARNINGS = "warnings about the address"
_TYPED = "typed before the session"

_filler = st.components.v2.component("semsim_address", js=static("address.js"))


def follow(page: str) -> None:
    """Read the address of a new session, or the one that Back or Forward has led to."""
    session = st.session_state
    is_new_session = "page" not in session
    is_led_here = is_new_session or is_back_or_forward()
    if is_new_session:
        session[_TYPED] = _sent_texts()
    if is_led_here or session["page"] != page:
        session[_WARNINGS] = []
        session["page"] = page
        session.pop("address", None)
    if is_led_here:
        _restore_from_address(page, is_new_session)
    _fill_in_if_emptied(page)


def is_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def _sent_texts() -> dict[str, str]:
    """Return the strings that the browser has sent with this run, by their controls' keys."""
    context = get_script_run_ctx()
    controls = context.session_state.get_widget_states() if context else []
    return {
        user_key_from_element_id(control.id) or "": control.string_value
        for control in controls
        if control.WhichOneof("value") == "string_value"
    }


def typed_before_the_session() -> dict[str, str]:
    """Return what the boxes held when a page that had lost its session began this one.

    That may be more than the address has: the last typing, or texts too long for it. Whoever uses
    an entry removes it.
    """
    return st.session_state[_TYPED]


def _warn(message: str) -> None:
    """Have the page say what is wrong with the address, until the visitor changes something."""
    st.session_state[_WARNINGS].append(message)


def show_warnings() -> None:
    for message in st.session_state[_WARNINGS]:
        notice(message)


def _restore_from_address(page: str, is_new_session: bool) -> None:
    query = st.query_params.to_dict()
    fast_mode.restore(query.pop(fast_mode.KEY, ""))
    place = {name: query.pop(name, None) for name in state.place_names(page)}
    state.go(**place)
    # Earlier releases wrote the pair into the Models page's address too.
    if not page or (page == "models" and query):
        visited = _visits().get(urlencode(query))
        state.restore(_with_typed_texts(visited or _read_settings(query)))
    elif is_new_session:
        state.restore(Settings())


def _with_typed_texts(settings: Settings) -> Settings:
    """Return the settings with the texts that were in the boxes as the connection broke."""
    typed = typed_before_the_session()
    case = settings.case._replace(
        a=typed.pop("a", settings.a),
        b=typed.pop("b", settings.b),
        question=typed.pop("question", settings.question),
    )
    if case == settings.case:
        return settings
    st.session_state["address"] = st.query_params.to_dict()  # so that it is written anew
    if case.texts != settings.case.texts:
        case = case._replace(forced=(), forbidden=())
    return settings.showing(case)


def _fill_in_if_emptied(page: str) -> None:
    """Let the browser fill in the address after a page switch, which adds no history entry."""
    missing = ""
    if not st.query_params and "address" not in st.session_state:
        missing = urlencode(_query(page), errors="replace")
    path = urlsplit(st.context.url or "").path
    with st.container(key="address"):
        _filler(key="address filler", data={"path": path, "query": missing})


def _read_settings(query: dict[str, str]) -> Settings:
    """Return the settings that a link holds. If it cannot be read, say so and give the defaults."""
    if _UNLINKED in query and "a" not in typed_before_the_session():
        _warn("The texts were too long for a link. Paste them again; an example is shown instead.")
        return Settings()
    try:
        restored = share.from_query(query)
    except InputError as error:
        _warn(f"{error} An example is shown instead.")
        return Settings()
    st.session_state["awaits own model"] = query.get("model") == state.OWN_MODEL
    if share.is_cut_short(query):
        _warn(share.CUT_SHORT)
    elif query.get("model", restored.model) != restored.model:
        _warn("This link names a model that is not on this server, so the default is used.")
    return restored


def remember(page: str) -> None:
    """Write the address if anything has changed. The first call after arriving only takes note."""
    query = _query(page)
    if st.session_state.get("address", query) != query:
        st.query_params.from_dict(query)
        st.session_state[_WARNINGS] = []
    st.session_state["address"] = query


def holds_the_texts() -> bool:
    """Return whether the Compare page's texts are short enough for an address."""
    return share.to_query(state.on_screen()) is not None


def _query(page: str) -> dict[str, str]:
    """Return the parameters that this page's address should have now."""
    # The Compare page's path is empty.
    query = _place_query(page) if page else _compare_query()
    query = query | fast_mode.for_the_address()
    return share.ended(query) if share.END in query else query


def _compare_query() -> dict[str, str]:
    shown = state.on_screen()
    query: dict[str, str] = {}
    if shown != Settings():
        query = share.to_query(shown) or {_UNLINKED: f"{abs(hash(shown)):x}"}
    _visits()[urlencode(query, errors="replace")] = state.settings()
    return query


def _place_query(page: str) -> dict[str, str]:
    """Return only this page's part of the place, since an analysis's id is its key."""
    place = state.place()
    query = {name: place[name] for name in state.place_names(page) if name in place}
    if query.get("tab") != "Glossary":
        query.pop("search", None)
    return query


def _visits() -> LRUCache[str, Settings]:
    """Return the settings of earlier visits, by their address.

    They have what no address holds: the longest texts, the texts that are out of sight, and the
    visitor's own model.
    """
    return st.session_state.setdefault("visits", LRUCache(_VISITS_KEPT))
