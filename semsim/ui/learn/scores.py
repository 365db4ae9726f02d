"""The lessons that set scores side by side."""

import streamlit as st

from semsim import models
from semsim.measures import MEASURES
from semsim.models.scales import meaning
from semsim.ui import state
from semsim.ui.compare import all_models
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN, PARTS


def guess(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    left, right = st.columns(2, vertical_alignment="center")
    own = left.slider("Your score", 0.0, 5.0, 2.5, 0.5)
    right.markdown(f"**{own:g}** · {meaning(own, (0, 5))}")
    if st.toggle("Reveal the models' scores", key=f"reveal {hash((a, b))}"):
        all_models.show(a, b)


def _contest(name: str, same: float, changed: float, top: float) -> list[str]:
    outcome = LEARN.outcome(round(same, 2) > round(changed, 2))
    return [name, LEARN.bar(same, top), LEARN.bar(changed, top), outcome]


def _show_contests(rows: list[list[str]]) -> None:
    drawn = PARTS.table(["", "A with B", "A with C", "Verdict"], rows, "contest")
    st.html(PARTS.wide(drawn))


_LABELS = ("Text A", "Text B, the same meaning", "Text C, another meaning")


def overlap(lesson: Lesson) -> None:
    a, *others = lesson.texts(*_LABELS)
    same, changed = (state.compare(a, other, models.load("ukp")).pair for other in others)
    names = ("lemma_overlap", "character_3grams", "greedy_string_tiling")
    counts = [MEASURES[name] for name in names]
    rows = [_contest(PARTS.described(m.title, m.meaning), m(same), m(changed), 1) for m in counts]
    _show_contests([*rows, _model_contest("contextual", a, others)])


def _model_contest(name: str, a: str, others: list[str]) -> list[str]:
    model = models.load(name)
    same, changed = (state.compare(a, other, model).explanation.score for other in others)
    return _contest(PARTS.described(model.card["title"], "from 0 to 5"), same, changed, 5)


def fool(lesson: Lesson) -> None:
    trap = st.radio("Trap", lesson.traps, horizontal=True, label_visibility="collapsed")
    a, *others = lesson.texts(*_LABELS, start=lesson.traps[trap], variant=trap)
    _show_contests([_model_contest(name, a, others) for name in all_models.ERAS])
    found = state.compare(a, others[1], models.load("contextual")).differences
    said = "; ".join(difference.text for difference in found) or "no change"
    st.text(f"With C as its B, today's model says: {said}.")
