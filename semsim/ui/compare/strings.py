"""What UKP sees: the tiles that the texts share, and the words that expansion adds."""

import streamlit as st

from semsim.core.text import Text
from semsim.errors import ResourceError
from semsim.lang.en.substitution import substitutes
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.ukp.expansion import translated_words
from semsim.pipeline.measures.ukp.strings import tiles
from semsim.pipeline.scoring.comparison import Comparison
from semsim.ui import state
from semsim.ui.markup import COMPARE, PARTS, notice


def show(comparison: Comparison) -> None:
    measures = comparison.model.measures
    if "greedy_string_tiling" not in measures:
        return
    _tiles(comparison.pair)
    if "resnik_substituted" in measures:
        section = state.section("Words that run 2 adds", "hide-added", starts_open=True)
    else:
        section = state.section("Words that run 2 would add", "added")
    if section:
        with section:
            _added_words(comparison.pair)


def _tiles(pair: AlignedPair) -> None:
    st.subheader("Shared stretches of text", anchor=False)
    st.caption("Tiles of three or more characters, laid longest first. Equal numbers are one tile.")
    shared = tiles(pair)
    a = _stretches(pair.a, [(tile.a, tile.length) for tile in shared])
    b = _stretches(pair.b, [(tile.b, tile.length) for tile in shared])
    st.html(COMPARE.tiles({"A": a, "B": b}))


def _stretches(text: Text, spans: list[tuple[int, int]]) -> list[tuple[str, int | None]]:
    """Return the whole text as it was typed, in pieces, each with its tile's number or None.

    `spans` holds each tile's start and length.
    """
    typed = text.typed.string
    origins = text.origins or range(len(text.string) + 1)
    pieces: list[tuple[str, int | None]] = []
    cursor = 0
    for number, (start, length) in sorted(enumerate(spans, 1), key=lambda tile: tile[1]):
        first = max(origins[start], cursor)  # a field's colon was typed after its closing quote
        last = max(origins[start + length], first)
        pieces.append((typed[cursor:first], None))
        pieces.append((typed[first:last], number))
        cursor = last
    pieces.append((typed[cursor:], None))
    return pieces


def _added_words(pair: AlignedPair) -> None:
    rows = [["Synonyms of frequent nouns", _synonyms(pair.a), _synonyms(pair.b)]]
    try:
        cells = [", ".join(word.form for word in side) or "none" for side in translated_words(pair)]
        rows.append(["Back-translation", *cells])
    except ResourceError as error:
        notice(str(error), "info")
    st.html(PARTS.table(["From", "Added to A", "Added to B"], rows))


def _synonyms(text: Text) -> str:
    by_noun: dict[str, list[str]] = {}
    for word in substitutes(text):
        by_noun.setdefault(text.words[word.position].form, []).append(word.form)
    return COMPARE.synonyms(by_noun)
