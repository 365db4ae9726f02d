"""The lessons that set scores side by side."""

import streamlit as st

from semsim.pipeline.measures import MEASURES, work_through
from semsim.pipeline.scoring.models.scales import meaning
from semsim.ui import state
from semsim.ui.compare import all_models
from semsim.ui.learn import link
from semsim.ui.learn.lesson import ERAS, Lesson
from semsim.ui.markup import LEARN, PARTS


def guess(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    left, right = st.columns(2, vertical_alignment="center")
    own = left.slider("Your score", 0.0, 5.0, 2.5, 0.5)
    right.markdown(f"**{own:g}** · {meaning(own, (0, 5))}")
    if st.toggle("Reveal the models' scores", key=f"reveal {hash((a, b))}"):
        all_models.show(a, b, ERAS)


def _contest(name: str, same: float, changed: float, top: float) -> list[str]:
    return [name, LEARN.bar(same, top), LEARN.bar(changed, top), LEARN.outcome(same, changed)]


def _show_contests(rows: list[list[str]]) -> None:
    drawn = PARTS.table(["", "A with B", "A with C", "Verdict"], rows, "contest")
    st.html(PARTS.wide(drawn))


_LABELS = ("Text A", "Text B, the same meaning", "Text C, another meaning")


def overlap(lesson: Lesson) -> None:
    a, *others = lesson.texts(*_LABELS)
    same, changed = (state.compare(a, other, state.model("ukp")).pair for other in others)
    lemmas = MEASURES["lemma_overlap"]
    bars = [
        LEARN.bar_with_words(lemmas(pair), work_through(lemmas, pair), name)
        for pair, name in ((same, "B"), (changed, "C"))
    ]
    counted = (
        "Dictionary forms in both / in either. Prepositions and conjunctions mostly do not count."
    )
    rows = [
        [
            PARTS.described(lemmas.title, counted),
            *bars,
            LEARN.outcome(lemmas(same), lemmas(changed)),
        ]
    ]
    for m in (MEASURES["character_3grams"], MEASURES["greedy_string_tiling"]):
        rows.append(_contest(PARTS.described(m.title, m.meaning), m(same), m(changed), 1))
    remark = "Today's model, which reads both texts. From 0 to 5."
    _show_contests([*rows, _model_contest("reader", remark, a, others)])


def _model_contest(name: str, remark: str, a: str, others: list[str]) -> list[str]:
    model = state.model(name)
    same, changed = (state.compare(a, other, model).explanation.score for other in others)
    return _contest(PARTS.described(model.card["title"], remark), same, changed, 5)


def fool(lesson: Lesson) -> None:
    chosen = link.carried("fool.trap", next(iter(lesson.traps)), lesson.traps)
    trap = st.radio("Trap", lesson.traps, horizontal=True, label_visibility="collapsed", **chosen)
    a, *others = lesson.texts(*_LABELS, trap=trap)
    rows = []
    for name in ERAS:
        accuracy = state.model(name).card["test"]["pearson"]
        remark = f"Correlation with people on a benchmark: {accuracy:.2f}"
        rows.append(_model_contest(name, remark, a, others))
    _show_contests(rows)
    found = state.compare(a, others[1], state.model("reader")).differences
    said = "; ".join(difference.text for difference in found) or "no change"
    st.text(f"With C as its B, the reader says: {said}.")
