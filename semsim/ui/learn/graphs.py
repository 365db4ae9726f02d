"""From the parse tree to the collapsed graph, and the edits that turn one graph into the other."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from semsim.core.difference import ALTERATIONS
from semsim.core.text import Text
from semsim.lang.en.relation_meanings import relation_meaning
from semsim.pipeline.alignment.graph_edit import ADDED, DROPPED, RELABELLED, GraphEdit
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
_TALLEST = 250
# It shrinks no further than this, so that its words stay readable.
_LEAST_SCALE = 0.6
# The edits stand beside a picture of up to this many pixels, and below a wider one.
_WIDEST_BESIDE_EDITS = 660


class EditGroup(NamedTuple):
    """The edits of one kind, each with its cost as it is shown, so that a class can add them up."""

    title: str
    edits: list[tuple[str, float]]

    @property
    def cost(self) -> float:
        return sum(cost for _, cost in self.edits)


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    comparison = state.compare(a, b, state.model("contextual"))  # its rules read the graphs
    pair = comparison.pair
    text_a, text_b = comparison.texts
    carried = link.carried("graphs.view", _TREE, _VIEWS)
    view = st.radio("Show", _VIEWS, horizontal=True, label_visibility="collapsed", **carried)
    if view == _TREE:
        pair = replace(pair, a=pair.a.as_tree(), b=pair.b.as_tree())
        text_a, text_b = text_a.as_tree(), text_b.as_tree()
    edit = cheapest_edit(pair)
    scene = Scene(text_a, text_b, edit.words).with_arc_edits(edit)
    labels = sorted({arc.label for text in (text_a, text_b) for arc in text.dependencies})
    _lay_out(
        scene,
        LEARN.edits(_edit_groups(text_a, text_b, edit), edit.is_exact),
        LEARN.relations([(label, relation_meaning(label)) for label in labels]),
    )
    overlap = MEASURES["lemma_overlap"]
    alterations = [
        difference.text for difference in comparison.differences if difference.kind in ALTERATIONS
    ]
    st.html(LEARN.graphs(overlap(pair), work_through(overlap, pair), alterations))


def _edit_groups(a: Text, b: Text, edit: GraphEdit) -> list[EditGroup]:
    """Return all the edits that cost something, by their kind."""
    replaced = []
    for match in edit.words:
        if cost := round(2 * (1 - match.weight), 2):
            replaced.append((f"{a.words[match.a].form} → {b.words[match.b].form}", cost))
    groups = [
        EditGroup("Replace words", replaced),
        EditGroup("Drop words", _lone_words(a, {match.a for match in edit.words})),
        EditGroup("Add words", _lone_words(b, {match.b for match in edit.words})),
        EditGroup("Relabel arcs (*)", _arcs(edit, RELABELLED)),
        EditGroup("Drop arcs (–)", _arcs(edit, DROPPED)),
        EditGroup("Add arcs (+)", _arcs(edit, ADDED)),
    ]
    return [group for group in groups if group.edits]


def _lone_words(text: Text, matched: set[int]) -> list[tuple[str, float]]:
    return [(word.form, 1) for word in text.nodes if word.position not in matched]


def _arcs(edit: GraphEdit, fate: str) -> list[tuple[str, float]]:
    return [
        (" → ".join(side.label for side in (arc.a, arc.b) if side), round(arc.cost, 2))
        for arc in edit.arcs
        if arc.fate == fate
    ]


def _lay_out(scene: Scene, edits: str, relations: str) -> None:
    """Show the picture, with the HTML of the edits and of the labels beside it or below it."""
    pictures = list(forms(scene, scene.whole, View(compact=True, is_flat=True), as_words=True))
    flat = pictures[0][0]
    scale = min(max(_TALLEST / flat.height, _LEAST_SCALE), 1)
    if flat.width * scale <= _WIDEST_BESIDE_EDITS:
        for_picture, for_edits = st.columns([3, 2], gap="medium")
        for_relations = for_edits
    else:
        for_picture = st.container()
        for_edits, for_relations = st.columns([3, 2], gap="medium")
    with for_picture:
        painted = [paint(picture, scene.description) for picture in pictures]
        viewer(painted, "graphs", max_scale=scale)
    for_edits.html(edits)
    for_relations.html(relations)
