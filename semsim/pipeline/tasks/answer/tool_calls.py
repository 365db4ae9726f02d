"""Judges a reply against its reference by key, where both are JSON."""

from collections.abc import Callable

import numpy as np

from semsim.core.difference import CRITICAL, LIKELY, TOP_SCORE, Change, Findings
from semsim.core.parsed_pair import ParsedPair
from semsim.core.passage import Passage
from semsim.pipeline.differences import checks
from semsim.pipeline.differences.json_values import compared_by_key

Probability = Callable[[ParsedPair, ParsedPair], float]
"""That A gives the answer B, from an excerpt and the whole texts."""


def judged_by_key(texts: ParsedPair, probability: Probability) -> Findings | None:
    """Return the findings on the reply A and the reference B, or None unless both are JSON.

    One wrong value makes the whole call wrong. `differences.wording.describe` words the changes.
    """
    by_key = compared_by_key(texts)
    if by_key is None:
        return None
    changes = [change._replace(least_cost=TOP_SCORE) for change in by_key.changes]
    risk = 1.0 if changes else 0.0
    squares = np.zeros(len(texts.a.words)), np.zeros(len(texts.b.words))
    doubts = [
        (1 - probability(texts.excerpt(Passage(list(a), list(b), 0.0)), texts), a, b)
        for a, b in by_key.prose
    ]
    for doubt, a, b in doubts:
        if doubt > LIKELY:
            lost = TOP_SCORE * doubt
            changes.append(Change("replacement", a, b, probability=doubt, least_cost=lost))
    if doubts:
        doubt, _, b = max(doubts)
        risk = max(risk, doubt)
        squares[1][list(b)] = (TOP_SCORE * doubt) ** 2 / len(b)
    verdict = "neither" if changes else "b-follows"
    if any(change.severity == CRITICAL for change in changes):
        verdict = "contradiction"
    squared_costs = checks.with_faults(texts, [], changes, squares)
    return Findings.priced(changes, verdict, *squared_costs)._replace(risk=risk)
