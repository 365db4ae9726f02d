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
_SERIOUS_BESIDE_ANOTHER = 0.4
"""On dev data, this finds more of the words that people marked than .7 does, and as precisely."""
_CONTRADICTORY = 0.6
_FOLLOWS = 0.2
"""The entailment that a verdict needs, once every serious change goes its way."""


def chosen(
    changes: Sequence[Change], risk: float, weights: Sequence[float]
) -> Iterator[tuple[Change, bool]]:
    """The changes to tell, each with its calibrated probability and whether it is serious.

    A passage that is likely to be wrong has a serious change, and no other has. One that is in
    doubt has at least a minor change, as the place to look at.
    """
    likeliest = max(changes, key=lambda change: change.probability, default=None)
    for change in changes:
        own = calibration.probability(weights, calibration.change_features(change, risk))
        own = max(own, CONFIDENT) if change.probability == PROVEN else own
        is_chief = change is likeliest and risk > 1 - CONFIDENT
        is_serious = risk >= LIKELY and (is_chief or own >= _SERIOUS_BESIDE_ANOTHER)
        if is_serious or is_chief or change.probability >= _WORTH_A_MENTION:
            yield change._replace(probability=own), is_serious


def graded(change: Change, is_serious: bool, contradiction: float = 0.0) -> Change:
    """`contradiction` is the probability that the two texts contradict each other."""
    if not is_serious:
        return change._replace(severity=MINOR)
    if change.severity == CRITICAL:  # a rule has shown it
        return change
    is_altered = change.kind in ALTERATIONS and (change.kind != "roles" or bool(change.focus))
    is_exchange = change.a and change.b and change.kind != "specificity"
    contradicts = is_exchange and change.probability > LIKELY and contradiction > _CONTRADICTORY
    return change._replace(severity=CRITICAL if is_altered or contradicts else MAJOR)


def verdict(changes: list[Change], predicted: Prediction) -> str:
    serious = [change for change in changes if change.is_serious]
    if not serious:
        return "same"
    if any(change.severity == CRITICAL for change in serious):
        return "contradiction"
    follows = implied_verdict(serious)
    inference = predicted.b_given_a if follows == "b-follows" else predicted.a_given_b
    return follows if inference.entailment > _FOLLOWS else "neither"


def implied_verdict(serious: Sequence[Change]) -> str:
    """Return which text can follow from the other: one that each change only makes say less."""
    for follows, lacking, says_more in (
        ("b-follows", "omission", "a"),
        ("a-follows", "addition", "b"),
    ):
        if all(
            change.kind == lacking or (change.kind == "specificity" and change.side == says_more)
            for change in serious
        ):
            return follows
    return "neither"
