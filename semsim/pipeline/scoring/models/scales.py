"""What a score means, in the spirit of the scales of the SemEval tasks."""

import math

_MEANINGS: dict[tuple[float, float], tuple[str, ...]] = {
    (0, 5): (
        "The texts are about different things.",
        "The same topic, but they do not say the same thing.",
        "Not equivalent, but they share some details.",
        "Roughly equivalent, but something important differs or is missing.",
        "Mostly equivalent: only minor details differ.",
        "The texts mean the same thing.",
    ),
    (0, 4): (
        "Unrelated: a different subject.",
        "Somewhat related, but not similar in meaning.",
        "Related, and similar in some respects.",
        "Similar: much of the meaning is shared, with some differences.",
        "Very similar: the shorter text says what the longer one does.",
    ),
}
"""For each known scale, the meaning of each whole score, from 0 upwards."""


def meaning(score: float, scale: tuple[float, float] | None, verdict: str | None = None) -> str:
    """Return the meaning of the nearest whole score that agrees with the verdict.

    It is empty on an unknown scale.
    """
    if scale is None or scale not in _MEANINGS:
        return ""
    if verdict and scale == (0, 5):
        score = max(score, 4) if verdict == "same" else min(score, 3)
    return _MEANINGS[scale][math.floor(score + 0.5)]
