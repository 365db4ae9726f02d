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

_TREE = "Parse tree"
_VIEWS = (_TREE, "Collapsed graph")
# The picture shrinks to this height in pixels, so that the lesson fits the screen.
_TALLEST = 262
# It shrinks no further than this, so that its words stay readable.
_LEAST_SCALE = 0.6


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    comparison = state.compare(a, b, state.model("contextual"))  # its rules read the graphs
    pair = comparison.pair
    text_a, text_b = comparison.texts
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        carried = link.carried("graphs.view", _TREE, _VIEWS)
        view = st.radio("Show", _VIEWS, horizontal=True, label_visibility="collapsed", **carried)
        if view == _TREE:
            pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
            text_a, text_b = text_a.as_tree(), text_b.as_tree()
        edit = cheapest_edit(pair)
        st.html(LEARN.edits(edit, Counter(arc.fate for arc in edit.arcs)))
    _picture(Scene(text_a, text_b, edit.words).with_arc_edits(edit))
    overlap = MEASURES["lemma_overlap"]
    alterations = [
        difference.text for difference in comparison.differences if difference.kind in ALTERATIONS
    ]
    st.html(LEARN.graphs(overlap(pair), work_through(overlap, pair), alterations))


def _picture(scene: Scene) -> None:
    pictures = list(forms(scene, scene.whole, View(compact=True, is_flat=True), as_words=True))
    height = pictures[0][0].height
    scale = min(max(_TALLEST / height, _LEAST_SCALE), 1)
    viewer([paint(picture, scene.description) for picture in pictures], "graphs", max_scale=scale)
