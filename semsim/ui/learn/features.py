"""Feature ablation: switch families off, and see the prediction and the accuracy change."""

import streamlit as st

from semsim.errors import InputError
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring.comparison import breakdown, total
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
    families = {measure.family.name: measure.family for measure in measures}
    switches, chart = st.columns([1, 2], gap="large")
    with switches.container(gap="xsmall"):
        chosen = frozenset(
            name
            for name, family in families.items()
            if st.toggle(family.title, **link.switch(f"features.{name}"))
        )
    if not chosen:
        raise InputError("With no features there is nothing to learn from. Switch one family on.")
    model, accuracy, size = retrained(chosen)
    whole, whole_accuracy, _ = retrained(frozenset(families))
    comparison = state.compare(a, b, model)
    now, before = comparison.explanation, state.compare(a, b, whole).explanation
    steps = [(title, total(parts)) for title, parts in breakdown(comparison).items()]
    moves = [  # of the figures as they are shown
        f" ({signed(round(new, digits) - round(old, digits), digits)})"
        for new, old, digits in ((now.score, before.score, 2), (accuracy, whole_accuracy, 3))
    ]
    score_move, accuracy_move = moves if len(chosen) < len(families) else ("", "")
    chart.html(LEARN.retrained(now.score, score_move, size, accuracy, accuracy_move))
    figure = charts.waterfall(("Baseline", now.baseline), steps, "Score")
    figure.update_layout(height=30 * len(steps) + 90)
    chart.plotly_chart(figure, config={"displayModeBar": False})
    spoken = ", ".join(f"{title} {signed(value)}" for title, value in steps)
    chart.html(PARTS.paragraph(f"Baseline {now.baseline:.2f}, {spoken}.", "spoken"))
