"""The reading view, the alignment picture and its controls."""

import streamlit as st

from semsim.core.alignment import Alignment
from semsim.core.lexicon import WORD_MEASURES
from semsim.core.link import mirror
from semsim.core.passage import Passage
from semsim.core.text import Word
from semsim.pipeline.measures.graph_edit import cheapest_edit
from semsim.pipeline.scoring.comparison import Comparison
from semsim.render import phrasing
from semsim.render.picture import forms
from semsim.render.prose import reading_view
from semsim.render.scene import Scene, View
from semsim.render.shapes import paint
from semsim.render.tikz import tikz
from semsim.render.typography import shorten, signed
from semsim.ui import state
from semsim.ui.share import OWN_MEASURE
from semsim.ui.viewer import viewer

_RUNNERS_UP = 3


def show(comparison: Comparison, presenting: bool = False) -> None:
    settings, scene = state.settings(), Scene.of(comparison, state.word_measure(comparison))
    if settings.edits and _has_arc_edits(comparison):
        scene = scene.with_arc_edits(cheapest_edit(comparison.pair))
    number = settings.passage if scene.is_checked(settings.passage) else scene.worst_passage
    clause = phrasing.clause(scene, scene.passages[number], settings.phrase)
    passage = clause or scene.passages[number]
    view = View(settings.arcs, settings.dashed, settings.weakest, compact=presenting)
    pictures = list(forms(scene, passage, view, as_words=clause is not None))
    viewer(
        [paint(picture, scene.description) for picture in pictures],
        "alignment",
        _cards(scene, comparison.alignment(state.word_measure(comparison)), passage),
        tikz=list(map(tikz, pictures)),
        reading=reading_view(scene, number),
        is_opened=clause is not None,
        on_open=_open,
        max_scale=2.2 if presenting else 1.25,
        presenting=presenting,
    )
    if not presenting:
        _switches(comparison)


def _open(passage: object, phrase: object) -> None:
    if isinstance(passage, int):
        st.session_state["passage"] = passage
    st.session_state["phrase"] = phrase if isinstance(phrase, str) else ""


def _switches(comparison: Comparison) -> None:
    # The browser sends back an option's label, so under one key a label must never change.
    offered = {name: WORD_MEASURES[name] for name in comparison.model.lexicon.word_measures}
    titles = {OWN_MEASURE: "The model's own measure", **offered}
    if st.session_state["measure"] not in titles:
        st.session_state["measure"] = OWN_MEASURE
    own = WORD_MEASURES[comparison.model.word_measure]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.selectbox(
            "Link words by",
            titles,
            format_func=titles.__getitem__,
            key="measure",
            persist_state="session",
            help=f"This changes the picture, not the score. The model's own measure: {own}.",
            width=340,
        )
        label = "Hide links weaker than"
        st.slider(label, 0.0, 1.0, step=0.05, key="weakest", persist_state="session", width=220)
        st.toggle("Dashed links", key="dashed", persist_state="session")
        st.toggle("Dependency arcs", key="arcs", persist_state="session")
        if _has_arc_edits(comparison):
            about = "Which arcs the graph edit distance keeps, relabels, drops and adds."
            st.toggle("Arc edits", key="edits", persist_state="session", help=about)


def _has_arc_edits(comparison: Comparison) -> bool:
    """The measure knows English relations, and takes both texts as wholes."""
    pipeline = comparison.pair.pipeline
    return not (pipeline.task.source or pipeline.encoder.is_multilingual)


def _cards(
    scene: Scene, alignment: Alignment, passage: Passage
) -> dict[str, list[tuple[str, str]]]:
    """For each word, the facts that a click on it shows."""
    cards = {}
    for side, text, other, positions, links in (
        ("a", scene.a, scene.b, passage.a, scene.links),
        ("b", scene.b, scene.a, passage.b, mirror(scene.links)),
    ):
        for position in positions:
            word, name = text.words[position], f"{side}{position}"
            linked = {link.b: link.weight for link in links if link.a == position}
            candidates = alignment.candidates(side, position, len(linked) + _RUNNERS_UP)
            runners_up = [c for c in candidates if c[0] not in linked and c[1] >= 0.005]
            unlinked = "collapsed into an arc" if position in text.collapsed else "nothing"
            cards[name] = [
                ("Word", shorten(word.form)),
                ("Lemma", shorten(word.lemma)),
                ("Tag", _tag(word)),
                ("Linked to", _weighted(other.words, list(linked.items())[:8]) or unlinked),
                ("Runners-up", _weighted(other.words, runners_up[:_RUNNERS_UP]) or "none"),
            ]
            if name in scene.effects:
                cards[name].append(("Adds or costs", signed(scene.effects[name])))
    return cards


def _tag(word: Word) -> str:
    from spacy.glossary import GLOSSARY

    return f"{word.tag} ({GLOSSARY[word.tag]})" if word.tag in GLOSSARY else word.tag


def _weighted(words: tuple[Word, ...], weights: list[tuple[int, float]]) -> str:
    return ", ".join(
        f"{shorten(words[position].form)} {weight:.2f}" for position, weight in weights
    )
