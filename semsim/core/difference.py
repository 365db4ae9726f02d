"""What changed from A to B: a `Change` as it is found, and a `Difference` as users get it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.passage import Passage

ALTERATIONS = ("negation", "number", "entity", "roles", "antonym")
"""The kinds that make B contradict A."""
KIND_TITLES = {
    "negation": "A negation",
    "number": "A changed number",
    "entity": "A changed name or day",
    "roles": "Swapped roles",
    "antonym": "An opposite",
    "replacement": "A replaced word",
    "omission": "Something only A says",
    "addition": "Something only B says",
    "quantifier": "A changed quantifier",
    "modality": "A changed duty or certainty",
    "tense": "A changed tense",
    "relation": "A changed relation",
    "specificity": "A more or less specific word",
    "verbatim": "A changed address, tag or code",
    "repetition": "Repeated words",
    "untranslated": "Untranslated text",
    "citation": "A wrong citation",
}
KINDS = tuple(KIND_TITLES)
FALLBACK_KIND = "replacement"
"""What a kind counts as where a finder does not name it, or a model has no feature for it."""
TOP_SCORE = 5.0
"""The score of two texts that mean the same, on the scale of the SemEval STS tasks."""

LIKELY = 0.5
"""The probability from which something is taken to be so."""
CONFIDENT = 0.8
"""The probability below which a verdict is called unsure."""
SUREST = 0.99
"""The highest confidence that is reported."""
PROVEN = 1.0
"""The probability of what a rule can show."""

CRITICAL = "critical"
MAJOR = "major"
MINOR = "minor"
SEVERITIES = (CRITICAL, MAJOR, MINOR)
"""The severities, from the worst."""

_MIRRORED = {
    "omission": "addition",
    "addition": "omission",
    "a": "b",
    "b": "a",
    "a-follows": "b-follows",
    "b-follows": "a-follows",
}
"""What the kinds, sides and verdicts become when A and B are exchanged."""


class Change(NamedTuple):
    """A difference before it is put into words."""

    kind: str
    a: tuple[int, ...]
    """The positions of its words in A."""
    b: tuple[int, ...]
    """The positions of its words in B."""
    side: str = ""
    """The text that has the negation, or that is the more specific."""
    focus: tuple[tuple[int, ...], ...] = ()
    """The runs of words to name: in `side` for a negation, in A and in B for swapped roles."""
    probability: float = 1.0
    """The probability that it is a real difference. It is calibrated once the change is graded."""
    severity: str = MAJOR
    cost: float | None = None
    """The points out of five that it costs, if its finder prices words."""
    least_cost: float = 0.0
    """The points that it costs whatever a network makes of it, if an exact check found it."""
    reason: str = ""
    """The whole sentence that tells it, where a rule knows more than the words show."""
    quoted: tuple[str, str] = ("", "")
    """What to quote from A and from B where the words do not show it, such as a link's target."""

    @property
    def is_serious(self) -> bool:
        return self.severity != MINOR

    def total(self, of_a: np.ndarray, of_b: np.ndarray) -> float:
        """Return the sum over its words, given a number for each word of A and of B."""
        return float(of_a[list(self.a)].sum() + of_b[list(self.b)].sum())

    def mirrored(self) -> "Change":
        """Return the same change with A and B exchanged."""
        return self._replace(
            kind=_MIRRORED.get(self.kind, self.kind),
            a=self.b,
            b=self.a,
            side=_MIRRORED.get(self.side, ""),
            focus=self.focus if self.side else self.focus[::-1],
            quoted=(self.quoted[1], self.quoted[0]),
        )

    def placed(self, passage: Passage) -> "Change":
        """Return the change with its positions in the passage as positions in the whole texts."""
        if self.side:
            negated = passage.a if self.side == "a" else passage.b
            origins = negated, negated
        else:
            origins = passage.a, passage.b
        focus = tuple(map(_looked_up, self.focus, origins))
        return self._replace(
            a=_looked_up(self.a, passage.a), b=_looked_up(self.b, passage.b), focus=focus
        )


def _looked_up(indices: tuple[int, ...], positions: list[int]) -> tuple[int, ...]:
    return tuple(positions[index] for index in indices)


class Claim(NamedTuple):
    """A sentence of B, and how far the source A backs it."""

    words: list[int]
    score: float
    evidence: list[list[int]]
    """Sentences of A, as positions of words."""
    is_checked: bool = True
    """False for what is not read, such as a reasoning trace."""
    workings: Sequence[str] = ()
    """The arithmetic by which its numbers follow, if it is backed."""


class Detection(NamedTuple):
    """The candidate changes of one passage, before they have a severity or a cost."""

    changes: list[Change]
    probabilities: tuple[np.ndarray, np.ndarray]
    """For each word of A and of B, the probability that it is part of a change of meaning."""
    sizes: tuple[np.ndarray, np.ndarray]
    """How much that change would matter."""


class Findings(NamedTuple):
    """All that is said of a pair, or of one of its passages."""

    changes: list[Change]
    verdict: str | None = None
    word_costs: tuple[np.ndarray, np.ndarray] | None = None
    """The points out of five that each word of A and of B loses."""
    claims: list[Claim] | None = None
    framing: tuple[Sequence[int], Sequence[int]] = ((), ())
    """The words of A and of B that were passed over, such as a reasoning trace."""
    risk: float | None = None
    """The probability that people would fail the pair, where a finder or task is calibrated."""
    declines: bool = False
    """Whether the reply only declines to answer."""
    is_void: bool = False
    """Whether the texts could not be compared: one states nothing, or nothing on the other."""

    @property
    def passed(self) -> bool:
        return not any(change.is_serious for change in self.changes)

    @property
    def confidence(self) -> float | None:
        """The probability that people would agree with `passed`.

        It holds where right and wrong pairs are equally common.
        """
        if self.risk is None:
            return None
        if self.passed:
            return float(np.clip(1 - self.risk, LIKELY, SUREST))
        is_proven = any(
            change.is_serious and change.probability == PROVEN for change in self.changes
        )
        return SUREST if is_proven else float(np.clip(self.risk, LIKELY, SUREST))

    @classmethod
    def priced(
        cls,
        changes: list[Change],
        verdict: str | None,
        squares: tuple[np.ndarray, np.ndarray],
        change_squares: Sequence[float] | None = None,
    ) -> "Findings":
        """Return findings that lose the root of the summed squares, and at most all points.

        `squares` holds each word's share of the square of the points lost. A change has the
        shares of its words, unless `change_squares` gives each change's share.
        """
        of_a, of_b = squares
        if change_squares is None:
            change_squares = [change.total(of_a, of_b) for change in changes]
        total = float(of_a.sum() + of_b.sum())
        scale = min(math.sqrt(total), TOP_SCORE) / total if total else 0.0
        priced = [
            change._replace(cost=scale * square)
            for change, square in zip(changes, change_squares, strict=True)
        ]
        return cls(priced, verdict, (scale * of_a, scale * of_b))

    def mirrored(self) -> "Findings":
        """Return the same findings with A and B exchanged."""
        return Findings(
            [change.mirrored() for change in self.changes],
            _MIRRORED.get(self.verdict or "", self.verdict),
            self.word_costs and (self.word_costs[1], self.word_costs[0]),
            framing=(self.framing[1], self.framing[0]),
            risk=self.risk,
            declines=self.declines,
            is_void=self.is_void,
        )


@dataclass(frozen=True)
class Difference:
    kind: str
    a: list[int]
    b: list[int]
    text: str
    severity: str
    cost: float
    spans: dict[str, list[list[int]]]
    """For `a` and `b`, the start and end of each stretch in the text as it was typed."""
    confidence: float | None = None
    """The probability that people would mark these words as a difference."""

    @property
    def is_serious(self) -> bool:
        return self.severity != MINOR


def in_percent(confidence: float) -> str:
    """Return a confidence as a whole percentage. An unsure one never rounds up to `CONFIDENT`."""
    if confidence < CONFIDENT:
        confidence = min(confidence, CONFIDENT - 0.01)
    return f"{confidence:.0%}"
