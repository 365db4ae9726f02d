"""Examples from the sets of natural language inference (NLI) and of antonyms."""

import random
from collections.abc import Iterator
from typing import Any

from corpora import more_sets
from training.claims.example import claim
from training.reader.example import CHANGED, Example, LabelledSide, differing, logic_of

_READ_AS_CLAIMS = 0.6
"""The share of the NLI rows that teach support. The others teach similarity."""
_TRUST_AS_CLAIM = 0.6  # one person wrote and labelled each hypothesis
_TRUST_AS_PAIR = 0.3  # and did not ask whether the two texts mean the same
_TRUST_IN_RULES = 0.5  # SemAntoNeg was made by rule, and some of its antonyms miss the sense


def _nli_rows(as_claims: bool) -> list[dict[str, Any]]:
    rng = random.Random(0)
    rows = more_sets.records("wikipedia-nli")
    return [row for row in rows if (rng.random() < _READ_AS_CLAIMS) == as_claims]


def nli_claims(rng: random.Random) -> Iterator[Example]:
    for row in _nli_rows(as_claims=True):
        premise, hypothesis = LabelledSide.of(row["premise"]), LabelledSide.of(row["hypothesis"], 0)
        yield claim(premise, hypothesis, row["label"], _TRUST_AS_CLAIM)


def nli_pairs(rng: random.Random) -> Iterator[Example]:
    """Yield premises and hypotheses as pairs. One that follows may still say less."""
    for row in _nli_rows(as_claims=False):
        yield Example(
            LabelledSide.of(row["premise"]),
            LabelledSide.of(row["hypothesis"]),
            differs=None if row["label"] == "entailment" else True,
            inferences=(row["label"], ""),
            trust=_TRUST_AS_PAIR,
        )


def semantoneg(rng: random.Random) -> Iterator[Example]:
    """Yield each text against its negated antonym, and against one of its opposites."""
    for row in more_sets.records("semantoneg"):
        yield Example.same(row["text"], row["same"], _TRUST_IN_RULES)
        text, opposite = (
            LabelledSide.of(row["text"], 0),
            LabelledSide.of(rng.choice(row["opposite"]), 0),
        )
        gone, added = differing(text, opposite)
        text.mark(gone)
        opposite.mark(added)
        inferences = logic_of("contradiction")
        yield Example(text, opposite, True, CHANGED, inferences, trust=_TRUST_IN_RULES)
