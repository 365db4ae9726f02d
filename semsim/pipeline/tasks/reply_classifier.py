"""Two small networks that give the probability of each role of a clause.

One reads English parses and MiniLM's vectors. The other reads only the multilingual encoder's
vectors, so what it learnt from English carries over to other languages.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.reply_cues import ReplyCues
from semsim.core.text import QUESTION_MARKS, Text
from semsim.core.vectors import unit_rows
from semsim.resources import PACKAGE_DATA
from semsim.runtime.caching import load_once

FILE = PACKAGE_DATA / "replies.npz"
MULTILINGUAL_FILE = PACKAGE_DATA / "multilingual_replies.npz"
CLAIM = "claim"
FRAMING = "framing"
SILENCE = "silence"
DECLINE = "decline"
ROLES = (CLAIM, FRAMING, SILENCE, DECLINE)
_OPENING = 4
"""The number of words that count as a clause's opening."""
_LONG = 30
"""The number of words from which all clauses count as equally long."""


class Clause(NamedTuple):
    """A clause as a text of its own, so that its neighbours have no part in its vectors."""

    text: Text
    encoding: Encoding
    introduces: bool
    """Whether it is a heading or a lead-in."""


def clause_features(clause: Clause, cues: ReplyCues) -> np.ndarray:
    """Return the pooled vectors of the clause, its opening and its function words, and its shape.

    A role shows in the last two, which the topic would drown out in the first.
    """
    words, vectors = clause.text.words, clause.encoding.words
    is_function = [word.is_stop or word.is_punctuation for word in words]
    pooled = [rows.sum(axis=0) for rows in (vectors, vectors[:_OPENING], vectors[is_function])]
    shape = [
        clause.introduces,
        words[-1].form == "?",
        words[-1].form == "!",
        min(len(words), _LONG) / _LONG,
        any(word.pos == "NUM" for word in words),
        any(word.pos == "PROPN" for word in words),
        any(word.pos in ("VERB", "AUX") for word in words),
        any(word.relation == "neg" or word.lemma in cues.negative_determiners for word in words),
        any(word.lemma in cues.speakers for word in words),
    ]
    return np.r_[unit_rows(np.array(pooled)).ravel(), shape]


def multilingual_features(clause: Clause) -> np.ndarray:
    """Return the clause's two pooled vectors, and what its punctuation and figures show."""
    words, encoding = clause.text.words, clause.encoding
    pooled = np.array([encoding.words.sum(axis=0), encoding.shares.sum(axis=0)])
    shape = [
        clause.introduces,
        words[-1].form in QUESTION_MARKS,
        words[-1].form == "!",
        any(map(str.isdecimal, clause.text.string)),
    ]
    return np.r_[unit_rows(pooled).ravel(), shape]


@load_once
def weights(file: Path = FILE) -> dict[str, np.ndarray]:
    with np.load(file) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


def role_probabilities(clause: Clause, cues: ReplyCues) -> np.ndarray:
    """Return the probability of each role, in the order of `ROLES`."""
    return _predicted(weights(), clause_features(clause, cues))


def multilingual_role_probabilities(clause: Clause) -> np.ndarray:
    """Return the same for a clause that the multilingual encoder has read."""
    return _predicted(weights(MULTILINGUAL_FILE), multilingual_features(clause))


def _predicted(arrays: dict[str, np.ndarray], features: np.ndarray) -> np.ndarray:
    hidden = (features @ arrays["weights_0"] + arrays["bias_0"]).clip(0)
    return scipy.special.softmax(hidden @ arrays["weights_1"] + arrays["bias_1"])
