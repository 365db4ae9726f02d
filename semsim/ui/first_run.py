"""Fetches and loads the resources in the background, and shows how far that has come."""

import gc
import sys
from collections.abc import Callable, Sequence

import streamlit as st

from semsim import api, resources
from semsim.errors import SemsimError
from semsim.lang.en.language import English
from semsim.models import Model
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
    return _is_done(_preparation(), resources.FIRST_RUN, _preparation.clear)


@st.cache_resource(show_spinner=False)
def _download(names: tuple[str, ...]) -> Background:
    return Background(lambda _: resources.require_all(resources.CATALOGUE[name] for name in names))


def missing_for(model: Model) -> list[resources.Resource]:
    needed = (resources.CATALOGUE[name] for name in model.pipeline.downloads)
    return [own for own in needed if own not in resources.FIRST_RUN and not resources.locate(own)]


def has_all_for(model: Model, asks: bool = False) -> bool:
    """If the model lacks a resource, that is fetched, with the progress on screen."""
    if not (missing := missing_for(model)):
        return True
    size = sum(resource.download_bytes for resource in missing) / 1e6
    restrictions = [resource.restriction for resource in missing if resource.restriction]
    for restriction in restrictions:
        notice(restriction)
    if (asks or restrictions) and not st.toggle(f"Download what this model needs ({size:.0f} MB)"):
        return False
    names = tuple(model.pipeline.downloads)
    return _is_done(_download(names), missing, _download.clear)


def _is_done(
    preparation: Background, needed: Sequence[resources.Resource], retry: Callable[[], None]
) -> bool:
    if not preparation.done():
        _progress(preparation, needed)
        return False
    try:
        preparation.result()
    except SemsimError as error:
        notice(str(error), "error")
        st.button("Try again", on_click=retry, type="primary")
        return False
    return True


@st.fragment(run_every=0.5)
def _progress(preparation: Background, needed: Sequence[resources.Resource]) -> None:
    if preparation.wait(0.1):
        st.rerun()
    missing = [resource for resource in needed if not resources.locate(resource)]
    st.subheader("Getting semsim ready", anchor=False)
    if not missing:
        st.write("Loading the parser and the networks. This takes a few seconds.")
        return
    st.write("The first use downloads language resources. After that, semsim works offline.")
    for resource in needed:
        key = f"downloaded_{resource.name}"
        share = resources.progress(resource) or st.session_state.get(key, 0.0)
        st.session_state[key] = share
        size = resource.download_bytes / 1e6
        stage = "unpacking" if share == 1 else f"{share * size:.0f} of {size:.0f} MB"
        share, stage = (share, stage) if resource in missing else (1.0, "ready")
        st.progress(share, f"{resource.title}: {stage}")
