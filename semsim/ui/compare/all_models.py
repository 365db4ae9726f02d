"""Several models side by side on one pair."""

import streamlit as st

from semsim.pipeline.intake import fault_in
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison, breakdown
from semsim.pipeline.scoring.models import Contribution
from semsim.ui import state
from semsim.ui.markup import COMPARE

# One model of each generation, oldest first.
ERAS = ("ukp", "semantiklue", "contextual")
# A card has room for this many contributions.
_MOST_REASONS = 3
# A contribution of fewer points is too small to be given as a reason.
_LEAST_REASON = 0.05


def show(a: str, b: str, names: tuple[str, ...] = ERAS, language: str | None = None) -> None:
    cards = []
    for name in names:
        model = state.model(name, language)
        if fault_in((a, b), model.pipeline):  # a source that only some can take
            continue
        comparison = state.compare(a, b, model, state.settings().question)
        title = model.card["title"]
        reasons = _main_reasons(comparison)
        cards.append((title, model.scale, comparison.explanation, comparison.meaning, reasons))
    st.html(COMPARE.model_cards(cards))


def _main_reasons(comparison: Comparison) -> list[Contribution]:
    parts = [part for family in breakdown(comparison).values() for part in family]
    telling = [part for part in parts if abs(part.contribution) >= _LEAST_REASON]
    return sorted(telling, key=lambda part: -abs(part.contribution))[:_MOST_REASONS]


def names_with(current: str) -> tuple[str, ...]:
    """Return the models to show beside the chosen one, of those that read the texts' languages."""
    visitors_models = [name for name in state.model_names() if name not in models.SCORING]
    names = dict.fromkeys([*ERAS, models.DEFAULT, current, *visitors_models])
    return tuple(name for name in names if state.knows_the_languages(name))
