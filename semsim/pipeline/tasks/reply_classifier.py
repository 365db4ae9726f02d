"""Two small classifiers on MiniLM's vectors: a clause's role, and which of its words only frame."""

from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.resources import PACKAGE_DATA
from semsim.runtime.caching import load_once

FILE = PACKAGE_DATA / "replies.npz"
CLAIM, FRAMING, SILENCE, DECLINE = ROLES = ("claim", "framing", "silence", "decline")
_OPENING, _LONG = 4, 30
"""In words."""
_CENTRING = 0.8
"""Less than 1, so that a clause of one word keeps its vector."""


class Clause(NamedTuple):
    """A clause as a text of its own, so that its neighbours have no part in its vectors."""

    text: Text
    encoding: Encoding
    introduces: bool
    """Whether it is a heading or a lead-in."""


def clause_features(clause: Clause) -> np.ndarray:
    """A role shows in the opening and in the function words; the topic would drown them out."""
    words, vectors = clause.text.words, clause.encoding.words
    is_function = [word.is_stop or word.is_punctuation for word in words]
    pooled = [own.sum(axis=0) for own in (vectors, vectors[:_OPENING], vectors[is_function])]
    shape = [
        clause.introduces,
        words[-1].form == "?",
        words[-1].form == "!",
        min(len(words), _LONG) / _LONG,
        any(word.pos == "NUM" for word in words),
        any(word.pos == "PROPN" for word in words),
        any(word.pos in ("VERB", "AUX") for word in words),
        any(word.relation == "neg" or word.lemma == "no" for word in words),
        any(word.lemma in ("i", "you") for word in words),
    ]
    return np.r_[unit_rows(np.array(pooled)).ravel(), shape]


def word_features(clause: Clause) -> np.ndarray:
    """For each word: its vector, its neighbours', and the mean of its stretch between commas.

    The clause's mean is taken off, since it holds the topic.
    """
    vectors = unit_rows(clause.encoding.words - _CENTRING * clause.encoding.words.mean(axis=0))
    stretches = np.cumsum([0, *(word.form in ",:" for word in clause.text.words[:-1])])
    means = unit_rows((stretches[:, None] == stretches) @ vectors)
    padded = np.pad(vectors, ((1, 1), (0, 0)))
    return np.hstack([padded[:-2], vectors, padded[2:], means])


@load_once
def weights() -> dict[str, np.ndarray]:
    with np.load(FILE) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


def _logits(name: str, features: np.ndarray) -> np.ndarray:
    own = weights()
    hidden = (features @ own[f"{name}_weights_0"] + own[f"{name}_bias_0"]).clip(0)
    return hidden @ own[f"{name}_weights_1"] + own[f"{name}_bias_1"]


def role_probabilities(clause: Clause) -> np.ndarray:
    """In the order of `ROLES`."""
    return scipy.special.softmax(_logits("role", clause_features(clause)))


def framing_log_odds(clause: Clause) -> np.ndarray:
    """For each word, that it is part of a framing phrase."""
    return _logits("word", word_features(clause))[:, 0]
