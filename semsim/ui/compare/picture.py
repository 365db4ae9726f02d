"""The signature picture and its switches."""

import streamlit as st

from semsim.alignment import Alignment, mirror
from semsim.comparison import Comparison
from semsim.figures.picture import View, picture
from semsim.figures.svg import shorten
from semsim.lexicon import WORD_MEASURES
from semsim.pair import Pair
from semsim.text import Word
from semsim.ui import state
from semsim.ui.share import OWN_MEASURE
from semsim.ui.viewer import viewer

_RUNNERS_UP = 3


def show(comparison: Comparison) -> None:
    settings, pair = state.settings(), comparison.pair
    alignment = comparison.alignment(state.word_measure())
    view = View(settings.arcs, settings.dashed, settings.weakest)
    viewer(picture(pair.a, pair.b, alignment.links, view), "alignment", _cards(pair, alignment))
    _switches(comparison)


def _switches(comparison: Comparison) -> None:
    own = f"The model's own: {WORD_MEASURES[comparison.model.word_measure]}"
    titles = {OWN_MEASURE: own, **WORD_MEASURES}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.selectbox(
            "Link words by",
            titles,
            format_func=titles.__getitem__,
            key="measure",
            persist_state="session",
            help="This changes the picture, not the score.",
            width=340,
        )
        st.slider(
            "Hide links weaker than",
            0.0,
            1.0,
            step=0.05,
            key="weakest",
            persist_state="session",
            width=220,
        )
        st.toggle("Dashed links", key="dashed", persist_state="session")
        st.toggle("Dependency arcs", key="arcs", persist_state="session")


def _cards(pair: Pair, alignment: Alignment) -> dict[str, list[tuple[str, str]]]:
    """For each word, the facts that a click on it shows."""
    cards = {}
    links = alignment.links
    for side, text, other, own in (
        ("a", pair.a, pair.b, links),
        ("b", pair.b, pair.a, mirror(links)),
    ):
        partners: dict[int, dict[int, float]] = {word.position: {} for word in text.words}
        for link in own:
            partners[link.a][link.b] = link.weight
        for word in text.words:
            linked = partners[word.position]
            candidates = alignment.candidates(side, word.position, len(linked) + _RUNNERS_UP)
            runners_up = [c for c in candidates if c[0] not in linked][:_RUNNERS_UP]
            unlinked = "collapsed into an arc" if word.position in text.collapsed else "nothing"
            cards[f"{side}{word.position}"] = [
                ("Word", shorten(word.form)),
                ("Lemma", shorten(word.lemma)),
                ("Tag", _tag(word)),
                ("Linked to", _weighted(other.words, list(linked.items())) or unlinked),
                ("Runners-up", _weighted(other.words, runners_up) or "none"),
            ]
    return cards


def _tag(word: Word) -> str:
    from spacy.glossary import GLOSSARY

    return f"{word.tag} ({GLOSSARY[word.tag]})" if word.tag in GLOSSARY else word.tag


def _weighted(words: tuple[Word, ...], weights: list[tuple[int, float]]) -> str:
    return ", ".join(
        f"{shorten(words[position].form)} {weight:.2f}" for position, weight in weights
    )
