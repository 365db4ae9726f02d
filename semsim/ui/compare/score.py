"""The score, large, with its place on the scale."""

import streamlit as st

from semsim.comparison import Comparison
from semsim.models.scales import meaning
from semsim.ui.markup import COMPARE


def show(comparison: Comparison) -> None:
    explanation, scale = comparison.explanation, comparison.model.scale
    score = explanation.score
    if scale is None:
        st.html(COMPARE.headline(comparison.headline))
        return
    low, high = scale
    ticks = range(int(low), int(high) + 1) if meaning(low, scale) else scale
    st.html(
        COMPARE.score(
            score, scale, explanation.interval or (score, score), ticks, comparison.answer
        )
    )
