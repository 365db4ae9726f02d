"""The score, large, with its place on the scale."""

import streamlit as st

from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models.scales import meaning
from semsim.ui.markup import COMPARE


def show(comparison: Comparison) -> None:
    scale = comparison.model.scale
    if scale is None:
        st.html(COMPARE.headline(comparison.headline))
        return
    score = comparison.explanation.score
    interval = comparison.explanation.interval or (score, score)
    is_yes_or_no = bool(comparison.model.task.source)
    # The answer to a question of yes or no is all or nothing, so an interval would span the scale.
    confidence = comparison.pair.findings.confidence if is_yes_or_no else None
    ticks = _ticks(scale, is_yes_or_no)
    st.html(COMPARE.score(score, scale, interval, ticks, comparison.answer, confidence))


def _ticks(scale: tuple[float, float], is_yes_or_no: bool) -> dict[float, str]:
    """Return each whole score with its meaning, or only the scale's ends if it has no grades."""
    low, high = scale
    if is_yes_or_no or not meaning(low, scale):
        return {low: "", high: ""}
    return {step: meaning(step, scale) for step in range(int(low), int(high) + 1)}
