"""The Compare page's sections in order: the answer, the picture, and then detail on request."""

import streamlit as st

from semsim.pipeline.scoring.comparison import Comparison
from semsim.ui import first_run, languages, state
from semsim.ui.compare import (
    all_models,
    contributions,
    details,
    inputs,
    offers,
    picture,
    score,
    strings,
    what_if,
)
from semsim.ui.markup import notice


def show() -> None:
    settings = state.settings()
    if settings.present:
        inputs.show_for_presenting()
    else:
        inputs.show()
    if not first_run.has_all_for(state.model_for(settings.case)):
        return
    offers.show()
    comparison = state.comparison()
    _warnings(comparison)
    languages.offer_switch(comparison)
    if settings.present:
        with st.container(key="presenting"):
            _answer(comparison, presenting=True)
        return
    _answer(comparison)
    what_if.show(comparison)
    _reasons(comparison)
    names = all_models.names_with(settings.model)
    if len(names) > 1 and (section := state.section("All models side by side", "all-models")):
        with section:
            all_models.show(settings.a, settings.b, names, settings.language)
    details.show(comparison)


def explain(comparison: Comparison) -> None:
    """Show a pair that cannot be edited, as the Analyse and Documents pages do."""
    _warnings(comparison)
    _answer(comparison)
    _reasons(comparison)
    details.show(comparison)


def _warnings(comparison: Comparison) -> None:
    for warning in comparison.warnings:
        notice(warning)


def _answer(comparison: Comparison, presenting: bool = False) -> None:
    score.show(comparison)
    picture.show(comparison, presenting)


def _reasons(comparison: Comparison) -> None:
    contributions.show(comparison)
    strings.show(comparison)
