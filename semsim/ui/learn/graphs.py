"""From the parse tree to the collapsed graph."""

import streamlit as st

from semsim import models
from semsim.measures import MEASURES
from semsim.render.picture import graph
from semsim.ui import state
from semsim.ui.learn.lesson import Lesson
from semsim.ui.viewer import viewer


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    comparison = state.compare(a, b, models.load("contextual"))
    pair = comparison.pair
    views = ["Parse tree", "Collapsed graph"]
    collapsed = st.radio("Show", views, horizontal=True, label_visibility="collapsed") == views[1]
    for column, side, text in zip(st.columns(2), "ab", comparison.texts, strict=True):
        with column:
            viewer(graph(text if collapsed else text.as_tree(), side), f"tree-{side}")
    shared = MEASURES["lemma_overlap"](pair)
    found = "; ".join(difference.text for difference in comparison.differences) or "no change"
    st.text(f"The texts share {shared:.0%} of their words. From the graphs, semsim reads: {found}.")
