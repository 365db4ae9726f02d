"""The answer: the score, the verdict, the largest parts of the score, and how sure it is."""

import streamlit as st

from semsim.core.difference import in_percent
from semsim.lang import registry
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.pipeline.scoring.models.languages import MULTILINGUAL
from semsim.pipeline.scoring.models.scales import meaning
from semsim.ui.markup import COMPARE

# The line under the verdict has room for this many parts. Any others are added up.
_MOST_PARTS = 3
# What people would say if they agreed, by the task's source and by whether the pair passes.
_AGREEMENT = {
    ("a", True): "A backs all of B",
    ("a", False): "A does not back all of B",
    ("b", True): "B gives the answer",
    ("b", False): "B does not give the answer",
}


def show(comparison: Comparison) -> None:
    scale = comparison.model.scale
    notes = _notes(comparison)
    if scale is None:
        st.html(COMPARE.headline(comparison.headline, notes))
        return
    explanation = comparison.explanation
    source = comparison.model.task.source
    findings = comparison.pair.findings
    ticks = _ticks(scale, is_yes_or_no=bool(source))
    # The answer to a question of yes or no is all or nothing, so an interval would span the scale.
    if source and findings.confidence:
        gauge = COMPARE.gauge(explanation.score, scale, ticks)
        agreement = _AGREEMENT[source, findings.passed]
        certainty = COMPARE.confidence(in_percent(findings.confidence), agreement, gauge)
    else:
        interval = explanation.interval or (explanation.score, explanation.score)
        gauge = COMPARE.gauge(explanation.score, scale, ticks, interval)
        certainty = COMPARE.interval(interval, gauge)
    parts = _largest_parts(comparison)
    st.html(COMPARE.score(explanation, scale, comparison.answer, parts, certainty, notes))


def _ticks(scale: tuple[float, float], is_yes_or_no: bool) -> dict[float, str]:
    """Return each whole score with its meaning, or only the scale's ends if it has no grades."""
    low, high = scale
    if is_yes_or_no or not meaning(low, scale):
        return {low: "", high: ""}
    return {step: meaning(step, scale) for step in range(int(low), int(high) + 1)}


def _largest_parts(comparison: Comparison) -> list[tuple[str, float]]:
    """Return titles and amounts that, with the baseline, add up to the score as it is printed."""
    totals = [(title, total(parts)) for title, parts in breakdown(comparison).items()]
    parts = [(title, amount) for title, amount in totals if round(amount, 2)]
    if len(parts) <= _MOST_PARTS:
        return parts
    parts.sort(key=lambda part: -abs(part[1]))
    named, others = parts[: _MOST_PARTS - 1], parts[_MOST_PARTS - 1 :]
    return [*named, (f"{len(others)} other parts", sum(amount for _, amount in others))]


def _notes(comparison: Comparison) -> list[str]:
    """Return what a reader of the verdict has to know about how it came about."""
    notes = []
    if comparison.model.borrows_differences:
        title = comparison.model.about.title or "your own model"
        notes.append(
            f"The score is from {title}. "
            "The differences are from the model Reader, and cost nothing."
        )
    pipeline = comparison.pair.pipeline
    if comparison.detection_note:
        notes.append(comparison.detection_note)
    elif set(pipeline.languages) != {registry.DEFAULT}:
        notes.append(f"Read as {registry.titles(pipeline.languages)}.")
    if comparison.is_detected and comparison.model.name == MULTILINGUAL:
        notes.append(f"The score is from {comparison.model.about.title}.")
    return notes
