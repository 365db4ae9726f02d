"""How serious each change is, and the verdict that goes with the serious ones."""

from collections.abc import Iterator, Sequence

from semsim.core.difference import (
    ALTERATIONS,
    CONFIDENT,
    CRITICAL,
    LIKELY,
    MAJOR,
    MINOR,
    PROVEN,
    Change,
)
from semsim.networks.cross_encoder import Prediction
from semsim.pipeline.differences import calibration

_WORTH_A_MENTION = 0.35
"""The uncalibrated probability from which a change is listed, if only as a minor one."""
_SERIOUS_BESIDE_ANOTHER = 0.4
"""On dev data, this finds more of the words that people marked than .7 does, and as precisely."""
_CONTRADICTORY = 0.6
"""The probability of a contradiction above which any likely exchange of words is critical."""
_FOLLOWS = 0.2
"""The entailment that a verdict needs, once every serious change goes its way."""


def chosen(
    changes: Sequence[Change], risk: float, weights: Sequence[float]
) -> Iterator[tuple[Change, bool]]:
    """Yield the changes to report, each with its calibrated probability and whether it is serious.

    A passage that is likely to be wrong has a serious change, and no other passage has one. A
    passage that is in doubt has at least a minor change, as the place to look at.
    """
    likeliest = max(changes, key=lambda change: change.probability, default=None)
    for change in changes:
        confidence = calibration.probability(weights, calibration.change_features(change, risk))
        if change.probability == PROVEN:
            confidence = max(confidence, CONFIDENT)
        is_chief = change is likeliest and risk > 1 - CONFIDENT
        is_serious = risk >= LIKELY and (is_chief or confidence >= _SERIOUS_BESIDE_ANOTHER)
        if is_serious or is_chief or change.probability >= _WORTH_A_MENTION:
            yield change._replace(probability=confidence), is_serious


def graded(change: Change, is_serious: bool, contradiction: float = 0.0) -> Change:
    """Return the change with its severity.

    `contradiction` is the probability that the two texts contradict each other.
    """
    if not is_serious:
        return change._replace(severity=MINOR)
    if change.severity == CRITICAL:  # a rule has shown it
        return change
    is_vague = change.kind == "roles" and not change.focus  # it names no two words that swapped
    is_altered = change.kind in ALTERATIONS and not is_vague
    is_exchange = change.a and change.b and change.kind != "specificity"
    contradicts = is_exchange and change.probability > LIKELY and contradiction > _CONTRADICTORY
    return change._replace(severity=CRITICAL if is_altered or contradicts else MAJOR)


def verdict(changes: list[Change], predicted: Prediction) -> str:
    """Return the verdict on one passage."""
    serious = [change for change in changes if change.is_serious]
    if not serious:
        return "same"
    if any(change.severity == CRITICAL for change in serious):
        return "contradiction"
    implied = implied_verdict(serious)
    inference = predicted.b_given_a if implied == "b-follows" else predicted.a_given_b
    return implied if inference.entailment > _FOLLOWS else "neither"


def implied_verdict(serious: Sequence[Change]) -> str:
    """Return which text can follow from the other: one that each change only makes say less."""
    fuller_sides = set(map(_side_that_says_more, serious))
    if fuller_sides <= {"a"}:
        return "b-follows"
    if fuller_sides == {"b"}:
        return "a-follows"
    return "neither"


def _side_that_says_more(change: Change) -> str:
    match change.kind:
        case "omission":
            return "a"
        case "addition":
            return "b"
        case "specificity":
            return change.side
    return ""
