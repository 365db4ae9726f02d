"""The switch between the large and the small network, which holds for every page.

The address carries it, so that it outlasts a reload and is known before any network is loaded.
"""

from collections.abc import Callable

import streamlit as st

from semsim.runtime import environment
from semsim.runtime.time_left import Estimate
from semsim.ui import state

# The switch's name in the session and in the address.
KEY = "fast"
LABEL = "Fast mode"
_HELP = "Reads English with a smaller network. That is twice as fast or more, but wrong more often."


def show(on_change: Callable[[], None]) -> None:
    with st.container(key="fast-mode"):
        st.toggle(LABEL, key=KEY, help=_HELP, on_change=on_change, persist_state="session")


def suggest(estimate: Estimate | None) -> None:
    """Name the switch under a running job, if that is long and the switch would shorten it."""
    if estimate and estimate.suggests_fast_mode and not state.is_fast():
        st.caption(
            f"*{LABEL}* is faster, but wrong more often. To use it, switch it on and start again."
        )


def restore(written: str) -> None:
    """Set the switch as an address has it, or else as the server was started."""
    if written in ("0", "1"):
        st.session_state[KEY] = written == "1"
    else:
        st.session_state[KEY] = environment.is_fast()


def for_a_link() -> dict[str, str]:
    """Return the parameter that shows others the same result, however the server is started."""
    return {KEY: "1" if state.is_fast() else "0"}


def for_the_address() -> dict[str, str]:
    """Return that parameter only if the switch is not as the server was started."""
    if state.is_fast() == environment.is_fast():
        return {}
    return for_a_link()


def in_words(fast: bool) -> str:
    return "fast mode on" if fast else "fast mode off"
