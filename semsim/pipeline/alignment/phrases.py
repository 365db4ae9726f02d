"""Cuts both texts into phrases where the reader does, links them, and says how each two relate."""

from itertools import groupby

import numpy as np

from semsim.core.parsed_pair import ParsedPair
from semsim.core.phrase import PhraseLink
from semsim.core.text import Text
from semsim.networks.cross_encoder import Prediction, WordPrediction, predict
from semsim.pipeline.alignment.matching import match

_LEAST, _LEAST_EXTRA, _DOUBTED = 0.4, 0.7, 0.2
_RELATIONS = ("equivalent", "opposite", "a-more-specific", "b-more-specific", "similar", "related")
_SEEN_FROM_B = [0, 1, 3, 2, 4, 5]


def phrase_links(pair: ParsedPair) -> list[PhraseLink]:
    read = predict(pair)
    return [_related(pair, read, a, b) for a, b in _linked(pair, read)]


def _phrases(text: Text, read: WordPrediction) -> list[list[int]]:
    numbers = read.opens_phrase.cumsum()
    words = groupby(text.tokens, lambda word: (numbers[word.position], word.sentence))
    return [[word.position for word in own] for _, own in words]


def _linked(pair: ParsedPair, read: Prediction) -> list[tuple[list[int], list[int]]]:
    """A maximum-weight matching of phrases. A leftover joins a link that it clearly belongs to."""
    left, right = _phrases(pair.a, read.a), _phrases(pair.b, read.b)
    weights = np.array([[read.phrase_links[np.ix_(a, b)].mean() for b in right] for a in left])
    groups = [([k.a], [k.b]) for k in match(np.where(weights >= _LEAST, weights, 0)) if k.weight]
    for side, own in enumerate((weights, weights.T)):
        for phrase in sorted(set(range(len(own))) - {group[side][0] for group in groups}):
            best = max(groups, key=lambda group: own[phrase, group[1 - side][0]], default=None)
            if best and own[phrase, best[1 - side][0]] >= _LEAST_EXTRA:
                best[side].append(phrase)
    return [
        (sorted(k for i in of_a for k in left[i]), sorted(k for j in of_b for k in right[j]))
        for of_a, of_b in groups
    ]


def _related(pair: ParsedPair, read: Prediction, a: list[int], b: list[int]) -> PhraseLink:
    if [pair.a.words[k].lower for k in a] == [pair.b.words[k].lower for k in b]:
        return PhraseLink(a, b, "equivalent", 5)
    chances = read.a.relations[a].mean(axis=0)[:6] + read.b.relations[b].mean(axis=0)[_SEEN_FROM_B]
    relation = _RELATIONS[int(chances.argmax())]
    names = [
        {t.words[k].lower for k in own if t.words[k].pos == "PROPN"}
        for t, own in ((pair.a, a), (pair.b, b))
    ]
    are_two_names = all(names) and not pair.pipeline.language_b and names[0].isdisjoint(names[1])
    if relation == "equivalent" and are_two_names and read.a.changed[a].max() > _DOUBTED:
        relation = "similar"  # they only play the same part
    score = round((read.a.phrase_score[a].mean() + read.b.phrase_score[b].mean()) / 2)
    return PhraseLink(a, b, relation, 5 if relation == "equivalent" else min(max(score, 1), 4))
