"""Feature ablation: switch families off, and see the prediction and the accuracy change."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from semsim.errors import InputError
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring.comparison import Comparison, breakdown, total
from semsim.pipeline.scoring.models.ablation import retrained
from semsim.pipeline.scoring.models.recipes import CONTEXTUAL
from semsim.render import charts
from semsim.render.typography import signed
from semsim.ui import state
from semsim.ui.learn import link
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN, PARTS


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    measures = [MEASURES[name] for name in CONTEXTUAL.measures]
    titles = {measure.family.name: measure.family.title for measure in measures}
    switches, chart = st.columns([1, 2], gap="large")
    with switches.container(gap="xsmall"):
        chosen = _choose_families(titles)
    if not chosen:
        raise InputError("With no features there is nothing to learn from. Switch one family on.")

    model, accuracy, size = retrained(chosen)
    full_model, full_accuracy, _ = retrained(frozenset(titles))
    comparison = state.compare(a, b, model)
    score = comparison.explanation.score
    full_score = state.compare(a, b, full_model).explanation.score
    score_move = ""
    accuracy_move = ""
    if len(chosen) < len(titles):
        score_move = _move(score, full_score, digits=2)
        accuracy_move = _move(accuracy, full_accuracy, digits=3)
    chart.html(LEARN.retrained(score, score_move, size, accuracy, accuracy_move))
    _waterfall(chart, comparison)


def _choose_families(titles: dict[str, str]) -> frozenset[str]:
    """Show a switch for each family, and return the names of those that are on."""
    chosen = set()
    for name, title in titles.items():
        if st.toggle(title, **link.switch(f"features.{name}")):
            chosen.add(name)
    return frozenset(chosen)


def _move(new: float, old: float, digits: int) -> str:
    """Return, in brackets, the difference of two figures as they are shown."""
    return f" ({signed(round(new, digits) - round(old, digits), digits)})"


def _waterfall(column: DeltaGenerator, comparison: Comparison) -> None:
    """Show how the score adds up, as a chart and in words for a screen reader."""
    baseline = comparison.explanation.baseline
    steps = [(title, total(parts)) for title, parts in breakdown(comparison).items()]
    figure = charts.waterfall(("Baseline", baseline), steps, "Score")
    figure.update_layout(height=30 * len(steps) + 90)
    column.plotly_chart(figure, config={"displayModeBar": False})
    spoken = ", ".join(f"{title} {signed(value)}" for title, value in steps)
    column.html(PARTS.paragraph(f"Baseline {baseline:.2f}, {spoken}.", "spoken"))
