"""Fetches and loads the resources in the background, and shows how far that has come."""

import gc
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from threading import Event

import streamlit as st

from semsim import api, resources
from semsim.errors import SemsimError
from semsim.lang.en.language import English
from semsim.pipeline.scoring.models import Model
from semsim.runtime import environment
from semsim.runtime.background import Background
from semsim.ui import fast_mode, state
from semsim.ui.markup import notice

# The session key that is set once a visitor has agreed to download the large network.
_AGREED = "wants the large network"
# Allocations between garbage collections. The default scans a large analysis again and again.
_GC_THRESHOLD = 20_000
# Seconds between thread switches. Beside long work, a short pair waits this long at each step.
_SWITCH_INTERVAL = 0.001


@st.cache_resource(show_spinner=False)
def _large_network_declined() -> Event:
    """Return the event that stops the download of the large network, for all visitors."""
    return Event()


@st.cache_resource(show_spinner=False)
def _preparation(fast: bool) -> Background:
    """Return the work that fetches and loads what all pages need. It starts at the first call."""
    declined = _large_network_declined()
    if not fast:
        declined.clear()

    def prepare(work: Background) -> None:
        for resource in resources.first_run(fast):
            if not resources.locate(resource):
                resources.fetch(resource, declined if resource is resources.READER else None)
        gc.set_threshold(_GC_THRESHOLD)
        sys.setswitchinterval(_SWITCH_INTERVAL)
        English().parser().open_express_lane()
        api.compare("Warming up.", "Getting ready.", fast=fast)

    return Background(prepare)


def follow_the_switch() -> None:
    """Stop the download of the large network, or keep it from starting, once fast mode is on."""
    if state.is_fast():
        _large_network_declined().set()
    else:
        _large_network_declined().clear()


def is_ready() -> bool:
    """Return whether pages can run. If not, the reason is on screen."""
    fast = state.is_fast()
    if not fast and environment.is_fast() and not _may_have_the_large_network():
        return False
    preparation = _preparation(fast)
    if preparation.done() and isinstance(preparation.exception(), CancelledError):
        _preparation.clear(fast)  # it was declined earlier, or by another visitor
        preparation = _preparation(fast)
    return _is_done(preparation, resources.first_run(fast), lambda: _preparation.clear(fast))


def _may_have_the_large_network() -> bool:
    """Return whether it is there or agreed to. A server started with --fast asks first."""
    if st.session_state.get(_AGREED) or resources.locate(resources.READER):
        return True
    st.subheader("The large network is not here yet", anchor=False)
    st.write(
        "Without fast mode, semsim reads with a large network, which is right more often. "
        f"Download it once, or turn **{fast_mode.LABEL}** on at the top of the page."
    )
    st.button(
        f"Download it ({resources.size_in_words([resources.READER])})",
        on_click=lambda: st.session_state.update({_AGREED: True}),
        type="primary",
    )
    return False


@st.cache_resource(show_spinner=False)
def _download(names: tuple[str, ...]) -> Background:
    return Background(lambda _: resources.require_all(resources.CATALOGUE[name] for name in names))


def missing_for(model: Model) -> list[resources.Resource]:
    """Return what the model needs beyond the first run's resources, and is not downloaded yet."""
    needed = [resources.CATALOGUE[name] for name in model.pipeline.downloads]
    ready = resources.first_run(state.is_fast())
    return [
        resource for resource in needed if resource not in ready and not resources.locate(resource)
    ]


def has_all_for(model: Model, asks: bool = False) -> bool:
    """Return whether the model can run. What it lacks is fetched, with the progress on screen.

    With `asks`, or where a licence restricts a resource, the visitor has to agree first.
    """
    missing = missing_for(model)
    if not missing:
        return True
    size = resources.size_in_words(missing)
    restrictions = [resource.restriction for resource in missing if resource.restriction]
    for restriction in restrictions:
        notice(restriction)
    if (asks or restrictions) and not st.toggle(f"Download what this model needs ({size})"):
        return False
    names = tuple(model.pipeline.downloads)
    return _is_done(_download(names), missing, _download.clear)


def _is_done(
    preparation: Background, needed: Sequence[resources.Resource], retry: Callable[[], None]
) -> bool:
    """Return whether the work has succeeded. If not, show its progress or its error."""
    if not preparation.done():
        _progress(preparation, needed)
        return False
    try:
        preparation.result()
    except CancelledError:
        st.rerun()  # `is_ready` starts it again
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
    st.write(
        f"This needs {resources.size_in_words(missing)} of language resources that are not here "
        "yet. They are downloaded once, and after that semsim works offline."
    )
    if resources.READER in missing:
        st.write(
            f"For a smaller download, turn **{fast_mode.LABEL}** on at the top of the page. "
            "semsim then does without the large network of "
            f"{resources.size_in_words([resources.READER])}. It is faster, but wrong more often. "
            "`semsim app --fast` starts that way."
        )
    for resource in needed:
        _progress_bar(resource, is_ready=resource not in missing)


def _progress_bar(resource: resources.Resource, is_ready: bool) -> None:
    key = f"downloaded_{resource.name}"
    share = resources.progress(resource) or st.session_state.get(key, 0.0)
    st.session_state[key] = share
    if is_ready:
        st.progress(1.0, f"{resource.title}: ready")
    elif share == 1:
        st.progress(share, f"{resource.title}: unpacking")
    else:
        megabytes = resource.download_bytes / 1e6
        st.progress(share, f"{resource.title}: {share * megabytes:.0f} of {megabytes:.0f} MB")
