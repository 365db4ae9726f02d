"""A small network on MiniLM's vectors, which gives the probability of each role of a clause."""

from typing import NamedTuple

import numpy as np
import scipy

from semsim.core.encoding import Encoding
from semsim.core.reply_cues import ReplyCues
from semsim.core.text import Text
from semsim.core.vectors import unit_rows
from semsim.resources import PACKAGE_DATA
from semsim.runtime.caching import load_once

FILE = PACKAGE_DATA / "replies.npz"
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


@load_once
def weights() -> dict[str, np.ndarray]:
    with np.load(FILE) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


def role_probabilities(clause: Clause, cues: ReplyCues) -> np.ndarray:
    """Return the probability of each role, in the order of `ROLES`."""
    arrays = weights()
    hidden = (clause_features(clause, cues) @ arrays["weights_0"] + arrays["bias_0"]).clip(0)
    return scipy.special.softmax(hidden @ arrays["weights_1"] + arrays["bias_1"])
