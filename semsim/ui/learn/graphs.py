"""From the parse tree to the collapsed graph."""

from dataclasses import replace

import streamlit as st

from semsim import models
from semsim.core.difference import ALTERATIONS
from semsim.core.text import Text
from semsim.measures import MEASURES, work_through
from semsim.render.picture import graph
from semsim.ui import state
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN
from semsim.ui.viewer import viewer

_VIEWS = ("Parse tree", "Collapsed graph")


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    comparison = state.compare(a, b, models.load("contextual"))  # its rules read the graphs
    pair, texts = comparison.pair, comparison.texts
    view = st.radio("Show", _VIEWS, horizontal=True, label_visibility="collapsed")
    if view == "Parse tree":
        pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
        texts = (texts[0].as_tree(), texts[1].as_tree())
    for column, side, text in zip(st.columns(2), "ab", texts, strict=True):
        with column:
            viewer(graph(text, side), f"tree-{side}", max_scale=1)
    overlap = MEASURES["lemma_overlap"]
    arcs_a, arcs_b = _arcs(pair.a), _arcs(pair.b)
    only_a = [arc for arc in arcs_a if arc not in arcs_b]
    only_b = [arc for arc in arcs_b if arc not in arcs_a]
    found = [change.text for change in comparison.differences if change.kind in ALTERATIONS]
    st.html(LEARN.graphs(overlap(pair), work_through(overlap, pair), only_a, only_b, found))


def _arcs(text: Text) -> list[str]:
    words = text.words
    return [
        f"{words[d.head].lemma} → {words[d.dependent].lemma} ({d.label})" for d in text.dependencies
    ]
