"""From the parse tree to the collapsed graph, and the edits that turn one graph into the other."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from semsim.core.difference import ALTERATIONS
from semsim.pipeline.measures import MEASURES, work_through
from semsim.pipeline.measures.graph_edit import cheapest_edit
from semsim.render.picture import forms
from semsim.render.scene import Scene, View
from semsim.render.shapes import paint
from semsim.ui import state
from semsim.ui.learn import link
from semsim.ui.learn.lesson import Lesson
from semsim.ui.markup import LEARN
from semsim.ui.viewer import viewer

_VIEWS = ("Parse tree", "Collapsed graph")
_TALLEST, _LEAST_SCALE = 262, 0.6


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    comparison = state.compare(a, b, state.model("contextual"))  # its rules read the graphs
    pair, texts = comparison.pair, comparison.texts
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        chosen = link.carried("graphs.view", _VIEWS[0], _VIEWS)
        view = st.radio("Show", _VIEWS, horizontal=True, label_visibility="collapsed", **chosen)
        if view == _VIEWS[0]:
            pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
            texts = (texts[0].as_tree(), texts[1].as_tree())
        edit = cheapest_edit(pair)
        st.html(LEARN.edits(edit, Counter(arc.fate for arc in edit.arcs)))
    scene = Scene(*texts, edit.words).with_arc_edits(edit)
    pictures = list(forms(scene, scene.whole, View(compact=True, is_flat=True), as_words=True))
    scale = min(max(_TALLEST / pictures[0][0].height, _LEAST_SCALE), 1)
    viewer([paint(own, scene.description) for own in pictures], "graphs", max_scale=scale)
    overlap = MEASURES["lemma_overlap"]
    found = [change.text for change in comparison.differences if change.kind in ALTERATIONS]
    st.html(LEARN.graphs(overlap(pair), work_through(overlap, pair), found))
