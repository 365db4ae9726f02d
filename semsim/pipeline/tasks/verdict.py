"""Turns the checks of a reply into its score and its verdict, for `support` and `answer` alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semsim.core.difference import CRITICAL, LIKELY, PROVEN, TOP_SCORE, Change, Findings
from semsim.core.parsed_pair import ParsedPair


class Check(NamedTuple):
    """What was found of one claim. Positions are those of the whole texts."""

    words: list[int]
    probability: float
    """That the claim holds."""
    changes: list[Change]
    blame: np.ndarray
    """Each word's share of the points lost."""
    evidence: list[list[int]]
    workings: Sequence[str] = ()
    is_a_statement: bool = False
    """Whether the words are known to state something that bears on the other text."""


def conclude(
    texts: ParsedPair, checks: Sequence[Check], if_void: str, declines: bool = False
) -> Findings:
    """Return the verdict and the costs of all the checks.

    A pass needs evidence: no check may fail, and one must be of a statement. Whatever else comes
    in fails with no points and the reason `if_void`, unless it declines to answer.
    """
    is_faulty = any(check.probability < LIKELY for check in checks)
    if any(check.is_a_statement for check in checks) or (declines and is_faulty):
        return _by_the_weakest(texts, checks)
    if declines:
        return _by_the_weakest(texts, checks)._replace(verdict="neither", declines=True)
    words = texts.b.without_traces()
    fault = Change(
        "addition", (), tuple(words), probability=PROVEN, severity=CRITICAL, reason=if_void
    )
    findings = _by_the_weakest(texts, [evenly_blamed(words, 0.0, [fault])])
    return findings._replace(verdict="neither", is_void=True)


def is_a_copy(texts: ParsedPair) -> bool:
    """Return whether the two texts are the same, but for white space."""
    return texts.a.typed.string.split() == texts.b.typed.string.split()


def proven(words: list[int]) -> Check:
    """Return the check of words that the other text has exactly."""
    return evenly_blamed(words, 1.0, [])._replace(is_a_statement=True)


def evenly_blamed(words: list[int], probability: float, changes: list[Change]) -> Check:
    """Return a check in which no word is more at fault than another."""
    return Check(words, probability, changes, np.full(len(words), 1 / len(words)), [])


def _by_the_weakest(texts: ParsedPair, checks: Sequence[Check]) -> Findings:
    """Return findings whose score, verdict and confidence all come from the weakest check.

    The points lost are shared among the checks by the square of each one's doubt.
    """
    risk = 1 - min((check.probability for check in checks), default=1)
    shares = np.zeros(len(texts.b.words))
    for check in checks:
        shares[check.words] += (1 - check.probability) ** 2 * check.blame
    squares = (TOP_SCORE * risk) ** 2 * shares / (shares.sum() or 1)
    changes = [change for check in checks for change in check.changes]
    if any(change.severity == CRITICAL for change in changes):
        verdict = "contradiction"
    elif any(change.is_serious for change in changes):
        verdict = "neither"
    else:
        verdict = "b-follows"
    findings = Findings.priced(changes, verdict, (np.zeros(len(texts.a.words)), squares))
    return findings._replace(risk=risk)
