"""Links words within and across languages, by what the multilingual networks make of them."""

from dataclasses import dataclass

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.networks.cross_encoder import predict
from semsim.pipeline.alignment.articles import with_fused_articles
from semsim.pipeline.alignment.linker import MatchingLinker, log_odds
from semsim.pipeline.alignment.phrases import phrase_links

_LEAST_WEIGHT = 0.4
"""A link raises the expected F1 if its probability is above half that F1, which is about .8."""

# These two are chosen, not fitted. After a change, the linker's weights must be fitted again.
_SHARPNESS = 30
"""The factor of a cosine in a softmax."""
_LEAST_IMPORTANCE = 0.05
"""It is added to a word's importance, which keeps the logarithm finite."""


@dataclass(frozen=True)
class MultilingualLinker(MatchingLinker):
    """Weighs the `link_features` of each two words by logistic regression."""

    name = "multilingual-links-3"
    least = _LEAST_WEIGHT
    least_extra = _LEAST_WEIGHT
    phrases = staticmethod(phrase_links)

    weights: tuple[float, ...] = ()
    """One for each feature. Without any, the cross-encoder decides alone."""
    bias: float = 0.0

    def probabilities(self, pair: ParsedPair) -> np.ndarray:
        if self.weights:
            chances = scipy.special.expit(link_features(pair) @ self.weights + self.bias)
        else:
            chances = predict(pair).word_links
        return with_fused_articles(pair, chances, self.least)


def link_features(pair: ParsedPair) -> np.ndarray:
    """Return the evidence for each link, as words of A × words of B × features.

    It needs no parse and no word order, and so serves every language alike.
    """
    prediction = predict(pair)
    logits = log_odds(prediction.word_links)
    of_a, of_b = pair.encodings
    word_cosines = of_a.words @ of_b.words.T
    meaning_cosines = unit_rows(of_a.shares) @ unit_rows(of_b.shares).T

    in_rows, in_columns = _preferences(logits)
    clear_links = prediction.word_links * np.sqrt(in_rows * in_columns)
    # In unrelated texts, too, each word has a best partner, but there that means nothing.
    relatedness = 1 - prediction.distance**2
    planes = [
        logits,
        log_odds(prediction.phrase_links),
        np.log(np.maximum(in_rows, in_columns)),
        relatedness * _mutual_preferences(logits),
        relatedness * _mutual_preferences(_SHARPNESS * word_cosines),
        relatedness * _mutual_preferences(_SHARPNESS * meaning_cosines),
        _sum_of_neighbours(clear_links),
        np.maximum.outer(_log_importances(of_a), _log_importances(of_b)),
        np.not_equal.outer(_are_punctuation(pair.a), _are_punctuation(pair.b)),
    ]
    return np.stack(planes, axis=-1, dtype=float)


def _preferences(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how much each word of A prefers each word of B, and the other way round."""
    return scipy.special.softmax(scores, axis=1), scipy.special.softmax(scores, axis=0)


def _mutual_preferences(scores: np.ndarray) -> np.ndarray:
    """Return a value that is near 1 only where two words are each other's clear first choice."""
    return np.minimum(*_preferences(scores))


def _sum_of_neighbours(matrix: np.ndarray) -> np.ndarray:
    """Return the sum of the four cells beside each: a word's second partner is by its first."""
    padded = np.pad(matrix, 1)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def _log_importances(encoding: Encoding) -> np.ndarray:
    """Return how much each word adds to its text's vector. People seldom link the slight ones."""
    lengths = np.linalg.norm(encoding.shares, axis=1)
    return np.log(lengths / (lengths.mean() or 1) + _LEAST_IMPORTANCE)


def _are_punctuation(text: Text) -> list[bool]:
    return [word.is_punctuation for word in text.words]
