"""The score, large, with its place on the scale."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.models.scales import meaning


def show(comparison: Comparison) -> None:
    score, scale = comparison.explanation.score, comparison.model.scale
    low, high = scale
    steps = range(int(low), int(high) + 1) if meaning(low, scale) else scale
    ticks = "".join(f'<span title="{meaning(step, scale)}">{step:g}</span>' for step in steps)
    st.html(
        f'<div class="score" role="status"><div class="number"><b>{score:.2f}</b> of {high:g}</div>'
        f'<div class="reading"><p>{meaning(score, scale)}</p><div class="gauge">'
        f'<i style="width:{(score - low) / (high - low):.1%}"></i></div>'
        f'<div class="ticks" aria-hidden="true">{ticks}</div></div></div>'
    )
