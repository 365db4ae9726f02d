"""Fetches and loads the resources in the background, and shows how far that has come."""

import gc
import sys

import streamlit as st

from semsim import api, resources
from semsim.errors import SemsimError
from semsim.lang.en.language import English
from semsim.runtime.background import Background
from semsim.ui.markup import notice


@st.cache_resource(show_spinner=False)
def _preparation() -> Background:
    def prepare(work: Background) -> None:
        resources.require_all(resources.FIRST_RUN)
        gc.set_threshold(20_000)  # the default scans a large analysis again and again as it loads
        sys.setswitchinterval(0.001)  # beside long work, a short pair waits this long at each step
        English().parser().open_express_lane()
        api.compare("Warming up.", "Getting ready.")

    return Background(prepare)


def is_ready() -> bool:
    """Whether pages can run. If not, the reason is on screen."""
    preparation = _preparation()
    if not preparation.done():
        _progress(preparation)
        return False
    try:
        preparation.result()
    except SemsimError as error:
        notice(str(error), "error")
        st.button("Try again", on_click=_preparation.clear, type="primary")
        return False
    return True


@st.fragment(run_every=0.5)
def _progress(preparation: Background) -> None:
    if preparation.wait(0.1):
        st.rerun()
    missing = [resource for resource in resources.FIRST_RUN if not resources.locate(resource)]
    st.subheader("Getting semsim ready", anchor=False)
    if not missing:
        st.write("Loading the parser and the networks. This takes a few seconds.")
        return
    st.write("The first run downloads three language resources. After that, semsim works offline.")
    for resource in resources.FIRST_RUN:
        key = f"downloaded_{resource.name}"
        share = resources.progress(resource) or st.session_state.get(key, 0.0)
        st.session_state[key] = share
        size = resource.download_bytes / 1e6
        stage = "unpacking" if share == 1 else f"{share * size:.0f} of {size:.0f} MB"
        share, stage = (share, stage) if resource in missing else (1.0, "ready")
        st.progress(share, f"{resource.title}: {stage}")
