"""What changed from A to B: as it is found, and as it is told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.core.passage import Passage

ALTERATIONS = ("negation", "number", "entity", "roles", "antonym")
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
LIKELY, CONFIDENT, SUREST, PROVEN = 0.5, 0.8, 0.99, 1.0
"""Probabilities. Below the second a verdict is unsure. The last is for what a rule can show."""
CRITICAL, MAJOR, MINOR = SEVERITIES = ("critical", "major", "minor")
_MIRRORED = {
    "omission": "addition",
    "addition": "omission",
    "a": "b",
    "b": "a",
    "a-follows": "b-follows",
    "b-follows": "a-follows",
}


class Change(NamedTuple):
    """A difference before it is put into words."""

    kind: str
    a: tuple[int, ...]
    b: tuple[int, ...]
    side: str = ""
    """The text that has the negation, or that is the more specific."""
    focus: tuple[tuple[int, ...], ...] = ()
    """The runs of words to name: in `side` for a negation, in A and in B for swapped roles."""
    probability: float = 1.0
    """That it is a real difference: the evidence's until it is graded, and then calibrated."""
    severity: str = MAJOR
    cost: float | None = None
    """In points out of five, from a finder that prices words."""
    least_cost: float = 0.0
    """The points that it costs whatever a network makes of it, if an exact check found it."""
    reason: str = ""
    """The whole sentence that tells it, where a rule knows more than the words show."""
    quoted: tuple[str, str] = ("", "")
    """What to quote from A and from B where the words do not show it, such as a link's target."""

    @property
    def is_serious(self) -> bool:
        return self.severity != MINOR

    def mirrored(self) -> "Change":
        return self._replace(
            kind=_MIRRORED.get(self.kind, self.kind),
            a=self.b,
            b=self.a,
            side=_MIRRORED.get(self.side, ""),
            focus=self.focus if self.side else self.focus[::-1],
            quoted=(self.quoted[1], self.quoted[0]),
        )

    def placed(self, passage: Passage) -> "Change":
        """From positions in a passage to positions in the whole texts."""
        sides = [getattr(passage, self.side)] * 2 if self.side else [passage.a, passage.b]
        focus = [tuple(side[k] for k in run) for side, run in zip(sides, self.focus, strict=False)]
        a, b = tuple(passage.a[k] for k in self.a), tuple(passage.b[k] for k in self.b)
        return self._replace(a=a, b=b, focus=tuple(focus))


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
    """For each word of A and of B, that it is part of a change of meaning."""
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
        """That people would agree with `passed`, where right and wrong pairs are equally common."""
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
        cls, changes: list[Change], verdict: str | None, squares: tuple[np.ndarray, np.ndarray]
    ) -> "Findings":
        """From each word's share of the square of the points lost."""
        lost = np.sqrt(squares[0].sum() + squares[1].sum())
        a, b = (own / (lost or 1) for own in squares)
        priced = [c._replace(cost=float(a[list(c.a)].sum() + b[list(c.b)].sum())) for c in changes]
        return cls(priced, verdict, (a, b))

    def mirrored(self) -> "Findings":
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
