"""Several models side by side on one pair."""

import streamlit as st

from semsim import models
from semsim.models.scales import meaning
from semsim.render.svg import escape
from semsim.render.typography import signed
from semsim.ui import state

ERAS = ("ukp", "semantiklue", "contextual")


def show(a: str, b: str, names: tuple[str, ...] = ERAS) -> None:
    cards = []
    for name in names:
        comparison = state.compare(a, b, state.model(name))
        score, scale = comparison.explanation.score, comparison.model.scale
        parts = sorted(comparison.explanation.contributions, key=lambda p: -abs(p.contribution))
        reasons = "".join(f"<li>{signed(p.contribution)} {escape(p.title)}</li>" for p in parts[:3])
        label = comparison.explanation.label
        answer = f"<b>{score:.2f}</b> of {scale[1]:g}" if scale else f"<b>{escape(str(label))}</b>"
        cards.append(
            f'<div><p class="heading">{escape(comparison.model.card["title"])}</p>'
            f'<p class="answer">{answer}</p><p>{meaning(score, scale)}</p><ul>{reasons}</ul></div>'
        )
    st.html(f'<div class="cards">{"".join(cards)}</div>')


def names_with(current: str) -> tuple[str, ...]:
    own = [name for name in state.model_names() if name not in models.SCORING]
    return tuple(dict.fromkeys([*ERAS, current, *own]))
