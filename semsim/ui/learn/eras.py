"""One pair through three generations of models, with the evidence that each uses."""

import streamlit as st

from semsim.core.link import ONE_TO_ONE
from semsim.pipeline.measures.ukp.strings import tiles
from semsim.pipeline.scoring.comparison import Comparison
from semsim.ui import state
from semsim.ui.learn.lesson import ERAS, Lesson
from semsim.ui.markup import LEARN

_MOST_LINKS, _MOST_DIFFERENCES = 8, 4


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    cards = []
    for name, evidence in zip(ERAS, (_shared_strings, _links, _differences), strict=True):
        comparison = state.compare(a, b, state.model(name))
        title, score = comparison.model.card["title"], comparison.explanation.score
        cards.append((title, score, lesson.sight[name], evidence(comparison)))
    st.html(LEARN.eras(cards))


def _shared_strings(comparison: Comparison) -> str:
    text, pieces, end = comparison.pair.b.string, [], 0
    for tile in sorted(tiles(comparison.pair), key=lambda tile: tile.b):
        pieces += [(text[end : tile.b], False), (text[tile.b : tile.b + tile.length], True)]
        end = tile.b + tile.length
    return LEARN.shared_strings([*pieces, (text[end:], False)])


def _links(comparison: Comparison) -> str:
    a, b = comparison.pair.a, comparison.pair.b
    links = [
        f"{a.words[link.a].form} – {b.words[link.b].form} {link.weight:.2f}"
        for link in comparison.alignment().links
        if link.kind == ONE_TO_ONE and a.words[link.a].lemma != b.words[link.b].lemma
    ]
    unseen = [text.words[k].form for text in (a, b) for k in sorted(text.collapsed)]
    return LEARN.links(links, _MOST_LINKS, list(dict.fromkeys(unseen)))


def _differences(comparison: Comparison) -> str:
    """Phrases are called the same only if no difference touches them and their words are linked."""
    pair, same, links = comparison.pair, [], comparison.alignment().links
    changed = [{k for own in pair.changes for k in (own.a, own.b)[side]} for side in (0, 1)]
    for phrase in (own for own in pair.phrases if own.relation == "equivalent"):
        sides = phrase.a, phrase.b
        inside = [link for link in links if link.a in phrase.a and link.b in phrase.b]
        is_whole = all(
            k not in changed[side]
            and (text.words[k].is_stop or k in (link[side] for link in inside))
            for side, text in enumerate(comparison.texts)
            for k in sides[side]
        )
        a, b = (
            " … ".join(text.string[start:end] for start, end in text.spans(positions))
            for text, positions in zip(comparison.texts, sides, strict=True)
        )
        if is_whole and a.lower() != b.lower():
            same.append(f"{a} – {b}")
    return LEARN.differences(comparison.ranked, same, _MOST_DIFFERENCES)
