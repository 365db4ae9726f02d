"""The features from which logistic regressions give confidences. `training/` fits their weights."""

import math
from collections.abc import Sequence

import numpy as np
import scipy
from rapidfuzz.distance import Indel

from semsim.core.difference import Change, Detection
from semsim.core.parsed_pair import LinkedPassage
from semsim.networks.cross_encoder import predict
from semsim.pipeline.differences import costs

_LEAST_PROBABILITY = 1e-3
"""Probabilities are kept this far from 0 and 1, so that their logits are finite."""
_PLAIN_KINDS = ("negation", "number", "antonym", "roles")
"""The kinds that word lists and parses show reliably."""


def probability(weights: Sequence[float], features: Sequence[float]) -> float:
    """Return a logistic regression's probability. The last weight is the bias.

    Before any weights are fitted, the first feature is taken as the logit.
    """
    log_odds = np.dot(weights, [*features, 1]) if weights else features[0]
    return float(scipy.special.expit(log_odds))


def logit(value: float) -> float:
    """Return the log-odds of a probability, which are finite for 0 and 1 too."""
    return float(scipy.special.logit(np.clip(value, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)))


def passage_features(linked: LinkedPassage, detection: Detection) -> list[float]:
    """Return the features for the risk that people would fail a passage."""
    texts = linked.texts
    predicted = predict(texts)
    in_a, in_b = detection.probabilities
    log_length = math.log(texts.size)
    log_changed_words = math.log1p(in_a.sum() + in_b.sum())
    inferences = predicted.b_given_a, predicted.a_given_b
    forms_a = [word.lower for word in texts.a.words]
    forms_b = [word.lower for word in texts.b.words]
    return [
        predicted.wrong_logit,
        logit(max(in_a.max(), in_b.max())),
        math.log1p(costs.mass(detection)),
        log_changed_words,
        predicted.distance,
        linked.passage.similarity,
        log_length,
        # In a long passage, many small doubts tell more than the verdict does.
        log_length * predicted.wrong_logit,
        log_length * log_changed_words,
        logit(min(inference.entailment for inference in inferences)),
        logit(max(inference.contradiction for inference in inferences)),
        Indel.normalized_similarity(forms_a, forms_b),
    ]


def change_features(change: Change, risk: float) -> list[float]:
    """Return the features for whether people would mark these words, in a passage of that risk."""
    return [logit(change.probability), logit(risk), math.log(len(change.a + change.b))]


def lexical_features(linked: LinkedPassage, change: Change) -> list[float]:
    """Return the features for whether people would mark these words, without a cross-encoder.

    The more of the rest is reworded, the less sure the change is.
    """
    changed, reworded = _rarities(linked, change)
    is_exchange = bool(change.a and change.b)
    return [math.log1p(changed), math.log1p(reworded), change.kind in _PLAIN_KINDS, is_exchange]


def is_the_only_edit(linked: LinkedPassage, change: Change) -> bool:
    """Return whether no other word is new, so that no rewording can make up for the change."""
    _, reworded = _rarities(linked, change)
    return not reworded


def _rarities(linked: LinkedPassage, change: Change) -> tuple[float, float]:
    """Return the summed rarity of the change's words, and of other words that one text lacks."""
    texts = linked.texts
    changed = reworded = 0.0
    for (text, language), other_text, changed_positions in zip(
        texts.sides, (texts.b, texts.a), (change.a, change.b), strict=True
    ):
        other_lemmas = {word.lemma for word in other_text.words}
        for word in text.tokens:
            if word.position in changed_positions:
                changed += language.rarity(word.lower)
            elif word.lemma not in other_lemmas:
                reworded += language.rarity(word.lower)
    return changed, reworded
