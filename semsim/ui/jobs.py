"""Starts the scoring of saved work in the background, and shows how far it has come."""

from collections.abc import Callable

import streamlit as st

from semsim.pipeline.scoring.models import Model
from semsim.ui import fast_mode, first_run, state
from semsim.ui.markup import notice
from semsim.workflows.saved.job import Job
from semsim.workflows.saved.store import SavedWork


@st.cache_resource(show_spinner=False)
def _jobs() -> dict[str, Job]:
    """Return the jobs by their work's id. They are global, so they outlive clicks and reloads."""
    return {}


def start(saved: SavedWork) -> None:
    """Start scoring, unless that is under way."""
    running = _jobs().get(saved.id)
    if not (running and running.is_running):
        _jobs()[saved.id] = Job(saved, state.is_fast())


def delete(saved: SavedWork) -> None:
    """Stop the scoring, and remove the file."""
    if job := _jobs().pop(saved.id, None):
        job.cancel()
    saved.delete()


def is_unfinished(saved: SavedWork) -> bool:
    job = _jobs().get(saved.id)
    return saved.scored() < saved.size() or bool(job and job.is_running)


def show(
    saved: SavedWork,
    load_model: Callable[[bool], Model],
    is_cancelled: bool,
    verb: str = "Scored",
    unit: str = "rows",
) -> None:
    """Show how far the scoring has come, or offer to resume it.

    `load_model` is given the visitor's fast mode. `verb` and `unit` stand around the count.
    """
    job = _jobs().get(saved.id)
    if job is None and not first_run.has_all_for(load_model(state.is_fast()), asks=True):
        return
    if job is None and not is_cancelled:  # the server was restarted
        start(saved)
        _progress(saved, verb, unit)
    elif job and job.is_running:
        _progress(saved, verb, unit)
    else:
        if job and job.error:
            notice(job.error, "error")
        st.write(f"Stopped after {saved.scored():,} of {saved.size():,} {unit}. Those are kept.")
        if st.button("Resume", type="primary"):
            start(saved)
            st.rerun()


@st.fragment(run_every=0.7)
def _progress(saved: SavedWork, verb: str, unit: str) -> None:
    job = _jobs().get(saved.id)
    if job is None or not job.is_running:
        st.rerun()
    if job.is_cancelled:
        st.progress(job.done / job.total, f"Cancelled. Saving the {unit} in hand…")
        return
    st.progress(job.done / job.total, _progress_in_words(job, verb, unit))
    st.button("Cancel", on_click=job.cancel)
    st.caption("Scoring goes on if you leave or reload this page.")
    fast_mode.suggest(job.estimator.estimate)


def _progress_in_words(job: Job, verb: str, unit: str) -> str:
    scored = f"{verb} {job.done:,} of {job.total:,} {unit}"
    if job.done == 0:
        return f"{scored}, starting up"
    if job.done == job.total:
        return f"{scored}, working out the statistics"
    if estimate := job.estimator.estimate:
        return f"{scored}, {estimate.in_words} left"
    return scored
