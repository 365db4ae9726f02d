"""The score, large, with its place on the scale."""

import streamlit as st

from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models.scales import meaning
from semsim.ui.markup import COMPARE


def show(comparison: Comparison) -> None:
    explanation, scale = comparison.explanation, comparison.model.scale
    score = explanation.score
    if scale is None:
        st.html(COMPARE.headline(comparison.headline))
        return
    low, high = scale
    is_graded = meaning(low, scale) and not comparison.model.task.source
    steps = range(int(low), int(high) + 1) if is_graded else scale
    ticks = {step: meaning(step, scale) if is_graded else "" for step in steps}
    # The answer to a question of yes or no is all or nothing, so an interval would span the scale.
    confidence = comparison.pair.findings.confidence if comparison.model.task.source else None
    interval = explanation.interval or (score, score)
    st.html(COMPARE.score(score, scale, interval, ticks, comparison.answer, confidence))
