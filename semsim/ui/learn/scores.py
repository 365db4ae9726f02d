"""The lessons that set scores side by side.

A contest asks whether a measure or a model scores A with its paraphrase B above A with C, which
means something else.
"""

import re

import streamlit as st

from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures import MEASURES, work_through
from semsim.pipeline.scoring.models.scales import meaning
from semsim.ui import state
from semsim.ui.compare import all_models
from semsim.ui.learn import link
from semsim.ui.learn.lesson import ERAS, Lesson
from semsim.ui.markup import LEARN, PARTS

_LABELS = ("Text A", "Text B, the same meaning", "Text C, another meaning")
# A quotation, which may hold another, or the name of the second text.
_QUOTATION_OR_B = re.compile(r"“(?:[^“”]|“[^”]*”)*”|\bB\b")


def guess(lesson: Lesson) -> None:
    """Let the visitor guess a score, and then see the models'."""
    a, b = lesson.texts("Text A", "Text B")
    left, right = st.columns(2, vertical_alignment="center")
    guessed = left.slider("Your score", min_value=0.0, max_value=5.0, value=2.5, step=0.5)
    right.markdown(f"**{guessed:g}** · {meaning(guessed, (0, 5))}")
    if st.toggle("Reveal the models' scores", key=f"reveal {hash((a, b))}"):
        all_models.show(a, b, ERAS)
        st.caption("Under each score stands what raised or lowered it most, in points.")


def overlap(lesson: Lesson) -> None:
    """Show the contest for three measures of overlap, and for today's model."""
    a, b, c = lesson.texts(*_LABELS)
    same = state.compare(a, b, state.model("ukp")).pair
    changed = state.compare(a, c, state.model("ukp")).pair
    rows = [_lemma_contest(same, changed)]
    for name in ("character_3grams", "greedy_string_tiling"):
        measure = MEASURES[name]
        heading = PARTS.described(measure.title, _calling_b("B or C", measure.meaning))
        rows.append(_contest(heading, measure(same), measure(changed), top=1))
    remark = "Today's model, which reads both texts. From 0 to 5."
    rows.append(_model_contest("reader", remark, a, b, c))
    _show_contests(rows)


def fool(lesson: Lesson) -> None:
    """Show the contest for a model of each generation, on texts that are made to fool them."""
    carried = link.carried("fool.trap", next(iter(lesson.traps)), lesson.traps)
    trap = st.radio("Trap", lesson.traps, horizontal=True, label_visibility="collapsed", **carried)
    a, b, c = lesson.texts(*_LABELS, trap=trap)
    rows = []
    for name in ERAS:
        accuracy = state.model(name).card["test"]["pearson"]
        remark = f"Correlation with people on a benchmark: {accuracy:.2f}"
        rows.append(_model_contest(name, remark, a, b, c))
    _show_contests(rows)
    for name, text in (("B", b), ("C", c)):
        differences = state.compare(a, text, state.model("reader")).ranked
        said = [_calling_b(name, difference.text) for difference in differences]
        st.html(LEARN.found(name, said))


def _calling_b(name: str, description: str) -> str:
    """Return a description with the second text called by this name. Quotations stay as typed."""
    return _QUOTATION_OR_B.sub(lambda found: name if found[0] == "B" else found[0], description)


def _contest(heading: str, same: float, changed: float, top: float) -> list[str]:
    """Return a table's row: two bars on a scale up to `top`, and which of them wins."""
    return [heading, LEARN.bar(same, top), LEARN.bar(changed, top), LEARN.outcome(same, changed)]


def _lemma_contest(same: AlignedPair, changed: AlignedPair) -> list[str]:
    """Return the row of the lemma overlap, which also lists the words that were counted."""
    measure = MEASURES["lemma_overlap"]
    remark = (
        "Dictionary forms in both / in either. Prepositions and conjunctions mostly do not count."
    )
    return [
        PARTS.described(measure.title, remark),
        LEARN.bar_with_words(measure(same), work_through(measure, same), "B"),
        LEARN.bar_with_words(measure(changed), work_through(measure, changed), "C"),
        LEARN.outcome(measure(same), measure(changed)),
    ]


def _model_contest(name: str, remark: str, a: str, b: str, c: str) -> list[str]:
    model = state.model(name)
    same = state.compare(a, b, model).explanation.score
    changed = state.compare(a, c, model).explanation.score
    return _contest(PARTS.described(model.card["title"], remark), same, changed, top=5)


def _show_contests(rows: list[list[str]]) -> None:
    table = PARTS.table(["", "A with B", "A with C", "Verdict"], rows, "contest")
    st.html(PARTS.wide(table))
