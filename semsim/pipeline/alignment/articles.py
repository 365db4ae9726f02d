"""Links an article to the preposition that has swallowed its counterpart, as *del* has *el*."""

import numpy as np

from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import Text

_SHARE_FOR_AN_ARTICLE = 0.8
"""How much of its noun's probability an article's link gets. Chosen, not fitted."""
_RULED_BY_PREPOSITIONS = ("NOUN", "PROPN", "PRON", "NUM", "VERB")


def with_fused_articles(pair: ParsedPair, chances: np.ndarray, least: float) -> np.ndarray:
    """Return the probabilities of the links, raised for the articles that have none above `least`.

    The networks never saw such a link, since people's links in their training were English.
    """
    raised = chances.copy()
    (a, language_a), (b, language_b) = pair.sides
    _raise_articles(raised, a, b, language_b, least)
    _raise_articles(raised.T, b, a, language_a, least)
    return raised


def _raise_articles(
    chances: np.ndarray, text: Text, other: Text, other_language: Language, least: float
) -> None:
    """Link each free article of the rows' text to a fused preposition whose noun is its own."""
    prepositions = [word.position for word in other.words if other_language.holds_article(word)]
    if not prepositions:
        return
    heads = _content_heads(text)
    nouns = _content_heads(other)[prepositions]
    for article in [word.position for word in text.words if word.pos == "DET"]:
        if chances[article].max() < least:
            inherited = _SHARE_FOR_AN_ARTICLE * chances[heads[article], nouns]
            chances[article, prepositions] = np.maximum(chances[article, prepositions], inherited)


def _content_heads(text: Text) -> np.ndarray:
    """Return each word's head. Where a parser makes a preposition rule its noun, they swap."""
    heads = np.array([word.head for word in text.words])
    for preposition in [word.position for word in text.words if word.pos == "ADP"]:
        ruled = [
            child.position
            for child in text.children[preposition]
            if child.position > preposition and child.pos in _RULED_BY_PREPOSITIONS
        ]
        if ruled:
            noun = ruled[0]
            is_root = heads[preposition] == preposition
            heads[noun] = noun if is_root else heads[preposition]
            heads[preposition] = noun
    return heads
