"""The answer first, then the picture, then detail on request."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.ui import state
from semsim.ui.compare import (
    all_models,
    contributions,
    details,
    inputs,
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
        with st.container(key="presenting"):
            _answer(state.comparison(), presenting=True)
        return
    inputs.show()
    comparison = state.comparison()
    _answer(comparison)
    what_if.show(comparison)
    if section := state.section("All models side by side", "all-models"):
        with section:
            all_models.show(settings.a, settings.b, all_models.names_with(settings.model))
    _reasons(comparison)


def explain(comparison: Comparison) -> None:
    """The view of a pair that cannot be edited."""
    _answer(comparison)
    _reasons(comparison)


def _answer(comparison: Comparison, presenting: bool = False) -> None:
    for warning in comparison.warnings:
        notice(warning)
    score.show(comparison)
    picture.show(comparison, presenting)


def _reasons(comparison: Comparison) -> None:
    strings.show(comparison)
    contributions.show(comparison)
    details.show(comparison)
