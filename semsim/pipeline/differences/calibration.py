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


def probability(weights: Sequence[float], features: Sequence[float]) -> float:
    """The last weight is the bias. Before there are any, the first feature is the logit."""
    logit = np.dot(weights, [*features, 1]) if weights else features[0]
    return float(scipy.special.expit(logit))


def logit(value: float) -> float:
    return float(scipy.special.logit(np.clip(value, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)))


def passage_features(linked: LinkedPassage, detection: Detection) -> list[float]:
    """For the risk that people would fail a passage."""
    predicted, length = predict(linked.texts), math.log(linked.texts.size)
    expected = math.log1p(sum(own.sum() for own in detection.probabilities))
    inferences = predicted.b_given_a, predicted.a_given_b
    forms_a, forms_b = ([word.lower for word in text.words] for text, _ in linked.texts.sides)
    return [
        predicted.wrong_logit,
        logit(max(own.max() for own in detection.probabilities)),
        math.log1p(costs.mass(detection)),
        expected,
        predicted.distance,
        linked.passage.similarity,
        length,
        # In a long passage, many small doubts tell more than the verdict does.
        length * predicted.wrong_logit,
        length * expected,
        logit(min(inference.entailment for inference in inferences)),
        logit(max(inference.contradiction for inference in inferences)),
        Indel.normalized_similarity(forms_a, forms_b),
    ]


def change_features(change: Change, risk: float) -> list[float]:
    """For the probability that people would mark these words, in a passage of that risk."""
    return [logit(change.probability), logit(risk), math.log(len(change.a + change.b))]


def lexical_features(linked: LinkedPassage, change: Change) -> list[float]:
    """For the same, where there is no cross-encoder. The more else is reworded, the less sure."""
    changed, reworded = _rarities(linked, change)
    is_plain = change.kind in ("negation", "number", "antonym", "roles")
    return [math.log1p(changed), math.log1p(reworded), is_plain, bool(change.a and change.b)]


def is_the_only_edit(linked: LinkedPassage, change: Change) -> bool:
    """Whether no other word is new, so that no rewording can make up for the change."""
    return not _rarities(linked, change)[1]


def _rarities(linked: LinkedPassage, change: Change) -> tuple[float, float]:
    """The sums over the change's words, and over the other words that one text lacks."""
    texts, changed, reworded = linked.texts, 0.0, 0.0
    for (text, language), other, places in zip(
        texts.sides, (texts.b, texts.a), (change.a, change.b), strict=True
    ):
        lemmas = {word.lemma for word in other.words}
        for word in text.tokens:
            if word.position in places:
                changed += language.rarity(word.lower)
            elif word.lemma not in lemmas:
                reworded += language.rarity(word.lower)
    return changed, reworded
