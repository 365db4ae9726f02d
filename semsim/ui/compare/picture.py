"""The reading view, the alignment picture and its controls."""

import streamlit as st

from semsim.core.lexicon import WORD_MEASURES
from semsim.pipeline.measures.graph_edit import cheapest_edit
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import phrasing
from semsim.render.picture import forms, grid_forms
from semsim.render.prose import reading_view
from semsim.render.scene import Scene, View
from semsim.render.shapes import paint
from semsim.render.tikz import tikz
from semsim.ui import state
from semsim.ui.compare import word_cards
from semsim.ui.share import OWN_MEASURE
from semsim.ui.viewer import viewer
from semsim.workflows.alignments.correcting import spaced
from semsim.workflows.alignments.links import SentenceLinks

# How far the browser may enlarge the picture, at a desk and at a projector.
_MAX_SCALE = 1.25
_MAX_SCALE_PRESENTING = 2.2


def show(comparison: Comparison, presenting: bool = False) -> None:
    settings = state.settings()
    measure = state.word_measure(comparison)
    scene = Scene.of(comparison, measure)
    if settings.edits and _has_arc_edits(comparison):
        scene = scene.with_arc_edits(cheapest_edit(comparison.pair))
    number = settings.passage if scene.is_checked(settings.passage) else scene.worst_passage
    passage = scene.passages[number]
    clause = None if settings.grid else phrasing.clause(scene, passage, settings.phrase)
    passage = clause or passage
    view = View(settings.arcs, settings.dashed, settings.weakest, compact=presenting)
    if settings.grid:
        pictures = list(grid_forms(scene, passage, view))
    else:
        pictures = list(forms(scene, passage, view, as_words=clause is not None))
    viewer(
        [paint(picture, scene.description) for picture in pictures],
        "alignment",
        word_cards.cards(scene, comparison.alignment(measure), passage),
        tikz=[tikz(picture) for picture in pictures],
        links=_links_file(scene, view),
        reading=reading_view(scene, number),
        is_opened=clause is not None,
        on_open=_open,
        max_scale=_MAX_SCALE_PRESENTING if presenting else _MAX_SCALE,
        presenting=presenting,
    )
    if not presenting:
        _switches(comparison)


def _links_file(scene: Scene, view: View) -> str:
    """Return A's words, B's words and their Pharaoh links on one line, with tabs between."""
    texts = [spaced([word.form for word in text.words]) for text in (scene.a, scene.b)]
    links = SentenceLinks(frozenset((link.a, link.b) for link in scene.links if view.shows(link)))
    return "\t".join([*texts, links.to_pharaoh()]) + "\n"


def _open(passage: object, phrase: object) -> None:
    """Open the passage and phrase that were clicked. The browser may have sent anything."""
    if isinstance(passage, int):
        st.session_state["passage"] = passage
    st.session_state["phrase"] = phrase if isinstance(phrase, str) else ""


def _switches(comparison: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        is_grid = st.segmented_control(
            "Show links as",
            (False, True),
            format_func=lambda grid: "Grid" if grid else "Lines",
            required=True,
            key="grid",
            persist_state="session",
        )
        _measure_menu(comparison)
        label = "Hide links weaker than"
        st.slider(label, 0.0, 1.0, step=0.05, key="weakest", persist_state="session", width=190)
        st.toggle("Dashed links", key="dashed", persist_state="session")
        if is_grid:
            return
        st.toggle("Dependency arcs", key="arcs", persist_state="session")
        if _has_arc_edits(comparison):
            about = "Which arcs the graph edit distance keeps, relabels, drops and adds."
            st.toggle("Arc edits", key="edits", persist_state="session", help=about)


def _measure_menu(comparison: Comparison) -> None:
    # The browser sends back an option's label, so under one key a label must never change.
    offered = {name: WORD_MEASURES[name] for name in comparison.model.lexicon.word_measures}
    titles = {OWN_MEASURE: "The model's own measure", **offered}
    if st.session_state["measure"] not in titles:
        st.session_state["measure"] = OWN_MEASURE
    default = WORD_MEASURES[comparison.model.word_measure]
    st.selectbox(
        "Link words by",
        titles,
        format_func=lambda name: titles[name],
        key="measure",
        persist_state="session",
        help=f"This changes the picture, not the score. The model's own measure: {default}.",
        width=260,
    )


def _has_arc_edits(comparison: Comparison) -> bool:
    """Return whether the graph edit distance applies.

    It knows only English relations, and takes both texts as wholes.
    """
    pipeline = comparison.pair.pipeline
    return not (pipeline.task.source or pipeline.encoder.is_multilingual)
