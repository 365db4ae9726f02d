"""One pair through three generations of models, with the evidence that each uses."""

from collections.abc import Sequence

import streamlit as st

from semsim.core.link import ONE_TO_ONE
from semsim.core.phrase import PhraseLink
from semsim.core.text import Text, Word
from semsim.lang.en.wordnet.taxonomy import senses
from semsim.pipeline.measures.formulas import non_nodes
from semsim.pipeline.measures.ukp.strings import tiles
from semsim.pipeline.scoring.comparison import Comparison
from semsim.ui import state
from semsim.ui.learn.lesson import ERAS, Lesson
from semsim.ui.markup import LEARN

# A card has room for this many links, or this many differences.
_MOST_LINKS = 8
_MOST_DIFFERENCES = 4
# Two phrases may differ in their determiners and auxiliaries, if the reader sees no change in it.
_GRAMMATICAL = ("DET", "AUX")


def show(lesson: Lesson) -> None:
    a, b = lesson.texts("Text A", "Text B")
    cards = []
    for name, evidence in zip(ERAS, (_shared_strings, _links, _differences), strict=True):
        comparison = state.compare(a, b, state.model(name))
        title = comparison.model.card["title"]
        score = comparison.explanation.score
        cards.append((title, score, lesson.sight[name], evidence(comparison)))
    st.html(LEARN.eras(cards))


def _shared_strings(comparison: Comparison) -> str:
    """Return text B as HTML, with the stretches that it shares with A marked."""
    text = comparison.pair.b.string
    pieces = []
    end = 0
    for tile in sorted(tiles(comparison.pair), key=lambda tile: tile.b):
        pieces.append((text[end : tile.b], False))
        end = tile.b + tile.length
        pieces.append((text[tile.b : end], True))
    pieces.append((text[end:], False))
    return LEARN.shared_strings(pieces)


def _links(comparison: Comparison) -> str:
    """Return as HTML the links between unlike words, and the words that the model cannot see."""
    a, b = comparison.pair.a, comparison.pair.b
    links = [
        f"{a.words[link.a].form} – {b.words[link.b].form} {link.weight:.2f}"
        for link in comparison.alignment().links
        if link.kind == ONE_TO_ONE and a.words[link.a].lemma != b.words[link.b].lemma
    ]
    return LEARN.links(links, _MOST_LINKS, list(dict.fromkeys(non_nodes(comparison.pair))))


def _differences(comparison: Comparison) -> str:
    """Return as HTML the differences, and the phrases that say the same in other words."""
    text_a, text_b = comparison.texts
    same = []
    for phrase in comparison.pair.phrases:
        if _is_the_same(phrase, comparison):
            in_a = _quoted(text_a, phrase.a)
            in_b = _quoted(text_b, phrase.b)
            if in_a.lower() != in_b.lower():
                same.append(f"{in_a} – {in_b}")
    return LEARN.differences(comparison.ranked, same, _MOST_DIFFERENCES)


def _is_the_same(phrase: PhraseLink, comparison: Comparison) -> bool:
    """Return whether two phrases are equivalent and unchanged to the reader, and WordNet agrees.

    The reader alone also pairs phrases that only look alike, or that stand in the same place.
    """
    if phrase.relation != "equivalent":
        return False
    for change in comparison.pair.changes:
        if set(change.a) & set(phrase.a) or set(change.b) & set(phrase.b):
            return False
    text_a, text_b = comparison.texts
    words_a = [text_a.words[position] for position in phrase.a]
    words_b = [text_b.words[position] for position in phrase.b]
    return are_synonymous(words_a, words_b)


def are_synonymous(a: Sequence[Word], b: Sequence[Word]) -> bool:
    """Return whether each word that carries meaning has itself or a synonym in the other phrase."""
    return all(_is_among(word, b) for word in a) and all(_is_among(word, a) for word in b)


def _is_among(word: Word, others: Sequence[Word]) -> bool:
    if word.pos in _GRAMMATICAL:
        return True
    synsets = set(senses(word))
    return any(word.lemma == other.lemma or synsets & set(senses(other)) for other in others)


def _quoted(text: Text, positions: Sequence[int]) -> str:
    return " … ".join(text.string[start:end] for start, end in text.spans(positions))
