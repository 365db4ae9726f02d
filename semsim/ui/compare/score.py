"""The score, large, with its place on the scale."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.models.scales import meaning
from semsim.render.svg import escape


def show(comparison: Comparison) -> None:
    explanation, scale = comparison.explanation, comparison.model.scale
    score = explanation.score
    if scale is None:
        st.html(f'<div class="score"><p>{escape(comparison.headline)}</p></div>')
        return
    low, high = scale

    def place(value: float) -> float:
        return (value - low) / (high - low)

    steps = range(int(low), int(high) + 1) if meaning(low, scale) else scale
    ticks = "".join(f'<span title="{meaning(step, scale)}">{step:g}</span>' for step in steps)
    start, end = explanation.interval or (score, score)
    st.html(
        f'<div class="score" role="status"><div class="number"><b>{score:.2f}</b> of {high:g}</div>'
        f'<div class="reading"><p>{meaning(score, scale)}</p><div class="gauge">'
        f'<u style="left:{place(start):.1%};right:{1 - place(end):.1%}"></u>'
        f'<i style="left:{place(score):.1%}"></i></div>'
        f'<div class="ticks" aria-hidden="true">{ticks}</div></div>'
        f'<div class="likely">People would likely say {start:.1f} to {end:.1f}'
        "<small>80% prediction interval</small></div></div>"
    )
