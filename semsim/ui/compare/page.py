"""The answer first, then the picture, then detail on request."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.ui import first_run, languages, state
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
from semsim.ui.documents import session as documents
from semsim.ui.markup import notice, paragraph

_SHORTEST_DOCUMENT = 200


def show() -> None:
    settings = state.settings()
    if settings.present:
        inputs.show_for_presenting()
    else:
        inputs.show()
    _offer_documents()
    if not first_run.has_all_for(state.model(settings.model, settings.language)):
        return
    comparison = state.comparison()
    _warnings(comparison)
    languages.offer_switch(comparison)
    if settings.present:
        with st.container(key="presenting"):
            _answer(comparison, presenting=True)
        return
    _answer(comparison)
    what_if.show(comparison)
    names = all_models.names_with(settings.model)
    if len(names) > 1 and (section := state.section("All models side by side", "all-models")):
        with section:
            all_models.show(settings.a, settings.b, names, settings.language)
    _reasons(comparison)


def _offer_documents() -> None:
    now = state.settings()
    shorter, longer = sorted(len(text.split()) for text in (now.a, now.b))
    with st.container():  # always there, or all that follows would be drawn anew
        is_offered = shorter >= _SHORTEST_DOCUMENT and longer < 2 * shorter
        if is_offered and st.button("Two versions of a document? List their edits →"):
            documents.start_with_texts(now.a, now.b, None)
            st.switch_page(st.session_state["documents page"])


def explain(comparison: Comparison) -> None:
    """The view of a pair that cannot be edited."""
    _warnings(comparison)
    _answer(comparison)
    _reasons(comparison)


def _warnings(comparison: Comparison) -> None:
    for warning in comparison.warnings:
        notice(warning)


def _answer(comparison: Comparison, presenting: bool = False) -> None:
    score.show(comparison)
    picture.show(comparison, presenting)
    if comparison.remark:
        paragraph(comparison.remark, "blind-spots")


def _reasons(comparison: Comparison) -> None:
    strings.show(comparison)
    contributions.show(comparison)
    details.show(comparison)
