"""Evidence from the cross-encoder, with the priors that a dictionary and word lists add to it."""

import unicodedata
from itertools import product

import numpy as np
import scipy
from rapidfuzz.distance import JaroWinkler

from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Word
from semsim.networks.cross_encoder import predict
from semsim.pipeline.differences.sides import Side

_RIVALS, _OTHER_NAME, _SYNONYMS, _THE_SAME = 1.5, 2.0, -1.0, -1.5
"""What each adds to a word's log-odds."""
_WEIGHT_OF_PHRASE_LINKS = 0.8
_LEAST_LIKENESS_OF_ONE_NAME = 0.7
_LINKED, _OF_THE_LIKELIEST = 0.5, 0.3


def weigh(texts: ParsedPair, a: Side, b: Side) -> None:
    predicted = predict(texts)
    for side, own in ((a, predicted.a), (b, predicted.b)):
        side.probabilities, side.sizes = own.changed.copy(), own.size.copy()
        side.kind_probabilities, side.is_exact = own.kinds, False
    a.inference, b.inference = predicted.b_given_a, predicted.a_given_b
    a.affinity[:] = np.maximum(a.affinity, _WEIGHT_OF_PHRASE_LINKS * predicted.phrase_links)
    _add_priors(a, b)
    # Where the pair is in doubt but no word stands out, the likeliest words answer for it.
    likeliest = max(a.probabilities.max(), b.probabilities.max())
    least = min(scipy.special.expit(predicted.wrong_logit), _OF_THE_LIKELIEST)
    for side in (a, b) if 0 < likeliest < least else ():
        side.probabilities *= least / likeliest
    for (i, j), is_forced in texts.constraints.items():  # a user's what-if overrules the network
        if is_forced != (predicted.word_links[i, j] > _LINKED):
            a.mark_as_certain([a.words[i]], [b.words[j]])


def _add_priors(a: Side, b: Side) -> None:
    new_a, new_b = (
        [w for w in side.words if w.lower not in side.other.forms or not side.is_kept(w)]
        for side in (a, b)
    )
    priors: list[dict[int, float]] = [{}, {}]
    for word, other in product(new_a, new_b):
        if a.in_same_slot(word, other) and (prior := _prior(a, word, other)):
            priors[0][word.position] = priors[1][other.position] = prior
    for side, own in zip((a, b), priors, strict=True):
        log_odds = scipy.special.logit(side.probabilities[list(own)]) + list(own.values())
        side.probabilities[list(own)] = scipy.special.expit(log_odds)
    if len(a.words) == len(b.words):  # where nothing else differs, nothing makes up for a rival
        unequal = [(x, y) for x, y in zip(a.words, b.words, strict=True) if x.lower != y.lower]
        if len(unequal) == 1 and (_are_rivals(a, *unequal[0]) or _are_two_names(a, *unequal[0])):
            a.mark_as_certain(unequal[0][:1], unequal[0][1:])


def _prior(side: Side, word: Word, other: Word) -> float:
    """For two words in one slot, of which neither text has the other's."""
    if _are_rivals(side, word, other):
        return _RIVALS
    are_modals = word.tag in side.cues.modal_tags and other.tag in side.other.cues.modal_tags
    if are_modals and _steps(side, word, other) == {True}:
        return _THE_SAME
    if word.pos == other.pos == "PROPN" and side.name_class(word) and side.other.name_class(other):
        if side.dictionary.same_name([word], [other]):
            return _THE_SAME
        are_names = all(own.form[0].isupper() and own.entity for own in (word, other))
        is_unlike = JaroWinkler.similarity(word.lower, other.lower) < _LEAST_LIKENESS_OF_ONE_NAME
        return _OTHER_NAME if are_names and is_unlike else 0
    is_reworded = side.is_content(word) and word.lemma != other.lemma
    return _SYNONYMS if is_reworded and side.dictionary.are_synonyms(word, other) else 0


def _are_two_names(side: Side, a: Word, b: Word) -> bool:
    are_people = a.pos == b.pos == "PROPN" and "PERSON" in (a.entity, b.entity)
    return are_people and not side.dictionary.same_name([a], [b])


def _steps(side: Side, a: Word, b: Word) -> set[bool]:
    """For the scales that have both words, whether they share a step."""
    scales = (scale for scale in side.cues.scales if a.lower in scale and b.lower in scale)
    return {scale[a.lower] == scale[b.lower] for scale in scales}


def _are_rivals(side: Side, a: Word, b: Word) -> bool:
    if False in _steps(side, a, b):
        return True
    if {unicodedata.category(a.form[0]), unicodedata.category(b.form[0])} == {"So"}:
        return a.form[0] != b.form[0]  # the network hardly tells 👍 from 👎
    own, other = side.language.unit(a), side.other.language.unit(b)
    if own and other and a.pos == b.pos == "NOUN":
        return own.dimension == other.dimension and own.size != other.size
    return side.is_content(a) and a.pos == b.pos and side.dictionary.are_opposites(a, b)
