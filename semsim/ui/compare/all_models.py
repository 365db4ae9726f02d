"""Several models side by side on one pair."""

import streamlit as st

from semsim.pipeline.intake import fault_in
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import breakdown
from semsim.ui import state
from semsim.ui.markup import COMPARE

ERAS = ("ukp", "semantiklue", "contextual")
_LEAST_REASON = 0.05


def show(a: str, b: str, names: tuple[str, ...] = ERAS, language: str | None = None) -> None:
    cards = []
    for name in names:
        model = state.model(name, language)
        if fault_in((a, b), model.pipeline):  # a source that only some can take
            continue
        comparison = state.compare(a, b, model, state.settings().question)
        found = comparison.explanation
        parts = [part for group in breakdown(comparison).values() for part in group]
        telling = [part for part in parts if abs(part.contribution) >= _LEAST_REASON]
        reasons = sorted(telling, key=lambda part: -abs(part.contribution))[:3]
        cards.append((model.card["title"], model.scale, found, comparison.meaning, reasons))
    st.html(COMPARE.model_cards(cards))


def names_with(current: str) -> tuple[str, ...]:
    own = [name for name in state.model_names() if name not in models.SCORING]
    names = dict.fromkeys([*ERAS, models.DEFAULT, current, *own])
    return tuple(filter(state.knows_the_languages, names))
