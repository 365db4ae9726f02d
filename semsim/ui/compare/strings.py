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
    measures, pair = comparison.model.measures, comparison.pair
    if "greedy_string_tiling" not in measures:
        return
    st.subheader("Shared stretches of text", anchor=False)
    st.caption("Tiles of three or more characters, laid longest first. Equal numbers are one tile.")
    found = tiles(pair)
    a = _stretches(pair.a, [(tile.a, tile.length) for tile in found])
    b = _stretches(pair.b, [(tile.b, tile.length) for tile in found])
    st.html(COMPARE.tiles({"A": a, "B": b}))

    used = "resnik_substituted" in measures
    title = "Words that run 2 adds" if used else "Words that run 2 would add"
    if section := state.section(title, "hide-added" if used else "added", starts_open=used):
        with section:
            _added_words(pair)


def _stretches(text: Text, spans: list[tuple[int, int]]) -> list[tuple[str, int | None]]:
    """The whole text in pieces, each with its tile's number if it is a tile."""
    pieces: list[tuple[str, int | None]] = []
    typed, origins, cursor = text.typed.string, text.origins or range(len(text.string) + 1), 0
    for number, (start, length) in sorted(enumerate(spans, 1), key=lambda tile: tile[1]):
        first = max(origins[start], cursor)  # a field's colon was typed after its closing quote
        last = max(origins[start + length], first)
        pieces += [(typed[cursor:first], None), (typed[first:last], number)]
        cursor = last
    return [*pieces, (typed[cursor:], None)]


def _added_words(pair: AlignedPair) -> None:
    rows = [["Synonyms of frequent nouns", _synonyms(pair.a), _synonyms(pair.b)]]
    try:
        cells = [", ".join(word.form for word in side) for side in translated_words(pair)]
        rows.append(["Back-translation", *(cell or "none" for cell in cells)])
    except ResourceError as error:
        notice(str(error), "info")
    st.html(PARTS.table(["From", "Added to A", "Added to B"], rows))


def _synonyms(text: Text) -> str:
    by_noun: dict[str, list[str]] = {}
    for word in substitutes(text):
        by_noun.setdefault(text.words[word.position].form, []).append(word.form)
    return COMPARE.synonyms(by_noun)
