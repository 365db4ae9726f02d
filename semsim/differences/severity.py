"""How serious each change is, and the verdict that goes with the serious ones."""

from semsim.core.difference import ALTERATIONS, CRITICAL, MAJOR, MINOR, Change
from semsim.networks.cross_encoder import Prediction

WORTH_A_MENTION = 0.35
SURELY = 0.8
_CONTRADICTORY = 0.6
_FEWEST_WORDS, _MOST_WORDS = 15, 70
_FOLLOWS, _FOLLOWS_IF_EXPLAINED = 0.5, 0.2
"""The entailment that a verdict needs; less where every change goes that verdict's way."""


def false_alarm_chances(words: int) -> int:
    """Each word may raise a false alarm, so the odds that are asked for grow with the length."""
    return min(max(words, _FEWEST_WORDS), _MOST_WORDS)


def graded(change: Change, is_serious: bool, contradiction: float = 0.0) -> Change:
    """`contradiction` is the probability that the two texts contradict each other."""
    if not is_serious:
        return change._replace(severity=MINOR)
    is_altered = change.kind in ALTERATIONS and (change.kind != "roles" or bool(change.focus))
    is_exchange = change.a and change.b and change.kind != "specificity"
    contradicts = is_exchange and change.probability > SURELY and contradiction > _CONTRADICTORY
    return change._replace(severity=CRITICAL if is_altered or contradicts else MAJOR)


def verdict(changes: list[Change], predicted: Prediction) -> str:
    serious = [change for change in changes if change.is_serious]
    if not serious:
        return "same"
    if any(change.severity == CRITICAL for change in serious):
        return "contradiction"
    for follows, lacking, says_more, inference in (
        ("b-follows", "omission", "a", predicted.b_given_a),
        ("a-follows", "addition", "b", predicted.a_given_b),
    ):
        against = {c.kind for c in serious if c.kind != lacking and c.side != says_more}
        is_barred = against & {"omission", "addition", "specificity", "tense"}
        if not is_barred and inference.entailment > (
            _FOLLOWS if against else _FOLLOWS_IF_EXPLAINED
        ):
            return follows
    return "neither"
