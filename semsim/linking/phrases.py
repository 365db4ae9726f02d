"""Cuts both texts into phrases where the reader does, links them, and says how each two relate."""

from itertools import groupby

import numpy as np

from semsim.core.difference import Change
from semsim.core.matching import match
from semsim.core.pair import Pair
from semsim.core.phrase import PhraseLink
from semsim.core.text import Text
from semsim.networks.cross_encoder import Prediction, WordPrediction, predict

_LEAST, _LEAST_EXTRA = 0.4, 0.7
_RELATIONS = ("equivalent", "opposite", "a-more-specific", "b-more-specific", "similar", "related")
_SEEN_FROM_B = [0, 1, 3, 2, 4, 5]


def phrase_links(pair: Pair) -> list[PhraseLink]:
    found = []
    for passage, part in pair.parts:
        for a, b in _linked(part, predict(part)):
            link = _related(part, predict(part), a, b)
            found.append(link._replace(a=[passage.a[k] for k in a], b=[passage.b[k] for k in b]))
    return sorted(_in_step_with(link, pair.serious_changes) for link in found)


def _phrases(text: Text, read: WordPrediction) -> list[list[int]]:
    numbers = read.opens_phrase.cumsum()
    words = groupby(text.tokens, lambda word: (numbers[word.position], word.sentence))
    return [[word.position for word in own] for _, own in words]


def _linked(pair: Pair, read: Prediction) -> list[tuple[list[int], list[int]]]:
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


def _related(pair: Pair, read: Prediction, a: list[int], b: list[int]) -> PhraseLink:
    if [pair.a.words[k].lower for k in a] == [pair.b.words[k].lower for k in b]:
        return PhraseLink(a, b, "equivalent", 5)
    chances = read.a.relations[a].mean(axis=0)[:6] + read.b.relations[b].mean(axis=0)[_SEEN_FROM_B]
    relation = _RELATIONS[int(chances.argmax())]
    score = round((read.a.phrase_score[a].mean() + read.b.phrase_score[b].mean()) / 2)
    return PhraseLink(a, b, relation, 5 if relation == "equivalent" else min(max(score, 1), 4))


def _in_step_with(link: PhraseLink, changes: list[Change]) -> PhraseLink:
    """Two phrases are not called equivalent beside a serious difference between them."""
    for change in changes:
        in_a, in_b = not set(link.a).isdisjoint(change.a), not set(link.b).isdisjoint(change.b)
        if link.relation != "equivalent" or change.kind == "roles":
            continue
        if change.kind in ("antonym", "negation") and in_a and in_b:
            return link._replace(relation="opposite", score=4)
        if in_a and in_b:
            relation = f"{change.side}-more-specific" if change.kind == "specificity" else "similar"
            return link._replace(relation=relation, score=4 if change.kind == "specificity" else 3)
        if (in_a and not change.b) or (in_b and not change.a):
            return link._replace(relation="a-more-specific" if in_a else "b-more-specific", score=4)
    return link
