"""Cuts both texts into phrases where the reader does, links them, and says how each two relate."""

from itertools import groupby

import numpy as np

from semsim.core.parsed_pair import ParsedPair
from semsim.core.phrase import PhraseLink
from semsim.core.text import Text
from semsim.networks.cross_encoder import Prediction, WordPrediction, predict
from semsim.pipeline.alignment.matching import match

# These probabilities are chosen, not fitted.
_LEAST_WEIGHT = 0.4
"""What the mean probability between two phrases' words must reach for a link."""
_LEAST_EXTRA_WEIGHT = 0.7
"""The same for a leftover phrase that joins a link."""
_DOUBTED = 0.2
"""Above this probability that a word changed, two different names are not equivalent."""

_RELATIONS = ("equivalent", "opposite", "a-more-specific", "b-more-specific", "similar", "related")
_SEEN_FROM_B = [0, 1, 3, 2, 4, 5]
"""The reader's outputs for B in the order of `_RELATIONS`: the two kinds of specificity swap."""
_SCORE_IF_EQUIVALENT = 5


def phrase_links(pair: ParsedPair) -> list[PhraseLink]:
    """Return the linked phrases of a pair, each with its relation and its score."""
    prediction = predict(pair)
    return [_related(pair, prediction, a, b) for a, b in _linked(pair, prediction)]


def _phrases(text: Text, prediction: WordPrediction) -> list[list[int]]:
    """Return the positions of each phrase's words. No phrase crosses the end of a sentence."""
    numbers = prediction.opens_phrase.cumsum()
    phrases = groupby(text.tokens, lambda word: (numbers[word.position], word.sentence))
    return [[word.position for word in words] for _, words in phrases]


def _linked(pair: ParsedPair, prediction: Prediction) -> list[tuple[list[int], list[int]]]:
    """Return the words in A and in B of each link in a maximum-weight matching of phrases."""
    phrases_a = _phrases(pair.a, prediction.a)
    phrases_b = _phrases(pair.b, prediction.b)
    weights = np.array(
        [[prediction.phrase_links[np.ix_(a, b)].mean() for b in phrases_b] for a in phrases_a]
    )
    links = [link for link in match(np.where(weights >= _LEAST_WEIGHT, weights, 0)) if link.weight]
    linked_a = [link.a for link in links]
    linked_b = [link.b for link in links]
    words_a = _with_leftovers(phrases_a, linked_a, weights[:, linked_b])
    words_b = _with_leftovers(phrases_b, linked_b, weights.T[:, linked_a])
    return list(zip(words_a, words_b, strict=True))


def _with_leftovers(
    phrases: list[list[int]], linked: list[int], weights: np.ndarray
) -> list[list[int]]:
    """Return each linked phrase's words, with those of the leftovers that clearly belong to it.

    `weights` has a row for each phrase of this text, and a column for each link's other end.
    """
    if not linked:
        return []
    words = [list(phrases[phrase]) for phrase in linked]
    for leftover in set(range(len(phrases))) - set(linked):
        best = int(weights[leftover].argmax())
        if weights[leftover, best] >= _LEAST_EXTRA_WEIGHT:
            words[best] += phrases[leftover]
    return [sorted(positions) for positions in words]


def _related(pair: ParsedPair, prediction: Prediction, a: list[int], b: list[int]) -> PhraseLink:
    """Return the link between two phrases, with the relation and the score that the reader sees."""
    forms_a = [pair.a.words[position].lower for position in a]
    forms_b = [pair.b.words[position].lower for position in b]
    if forms_a == forms_b:
        return PhraseLink(a, b, "equivalent", _SCORE_IF_EQUIVALENT)

    seen_from_a = prediction.a.relations[a].mean(axis=0)[: len(_RELATIONS)]
    seen_from_b = prediction.b.relations[b].mean(axis=0)[_SEEN_FROM_B]
    relation = _RELATIONS[int((seen_from_a + seen_from_b).argmax())]
    if relation == "equivalent":
        if not (_are_two_names(pair, a, b) and prediction.a.changed[a].max() > _DOUBTED):
            return PhraseLink(a, b, relation, _SCORE_IF_EQUIVALENT)
        relation = "similar"  # they only play the same part
    score = round((prediction.a.phrase_score[a].mean() + prediction.b.phrase_score[b].mean()) / 2)
    return PhraseLink(a, b, relation, min(max(score, 1), _SCORE_IF_EQUIVALENT - 1))


def _are_two_names(pair: ParsedPair, a: list[int], b: list[int]) -> bool:
    """Return whether both phrases have names, and share none. A name may be translated."""
    if pair.pipeline.language_b:
        return False
    names_a = _names(pair.a, a)
    names_b = _names(pair.b, b)
    return bool(names_a and names_b) and names_a.isdisjoint(names_b)


def _names(text: Text, positions: list[int]) -> set[str]:
    words = (text.words[position] for position in positions)
    return {word.lower for word in words if word.pos == "PROPN"}
