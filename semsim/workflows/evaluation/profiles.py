"""A system's error profile: the share of its outputs with each kind and severity of difference."""

from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from semsim.core.difference import KIND_TITLES, KINDS, MINOR, SEVERITIES
from semsim.workflows import metrics
from semsim.workflows.evaluation.candidates import NO_ROWS
from semsim.workflows.metrics import FEWEST_ROWS, SIGNIFICANCE, Estimate

# These three stand in a profile where a severity would.
CORRECTED = "corrected"  # the outputs that people would fail
FAILED = "failed"  # any output that does not pass
UNSCORED = "unscored"  # an empty output

_TITLES = KIND_TITLES | {"omission": "Something left out", "addition": "Something added"}
WHOLE_OUTPUTS = {
    CORRECTED: "Wrong, corrected by people",
    FAILED: "Wrong, as judged by semsim",
    UNSCORED: "Empty",
}
"""The titles of the lines that are on no kind of difference."""

Graded = dict[str, np.ndarray]
"""Rows by severity, and by severity and kind: "critical", "critical number"."""


class ProfileRow(NamedTuple):
    """The rows of one system that have a severity, or a kind of that severity."""

    severity: str
    kind: str
    """Empty for any kind."""
    rows: np.ndarray
    share: Estimate
    change: float | None = None
    """The share less the baseline's."""
    p: float | None = None

    @property
    def title(self) -> str:
        if self.severity in WHOLE_OUTPUTS:
            return WHOLE_OUTPUTS[self.severity]
        return kind_title(self.kind) if self.kind else f"Any {self.severity} difference"

    @property
    def is_changed(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE

    @property
    def share_text(self) -> str:
        return percent_range(self.share)

    @property
    def change_text(self) -> str:
        """Return a phrase such as "up from 3%", or nothing where chance explains the change."""
        if not (self.is_changed and self.change):
            return ""
        direction = "up" if self.change > 0 else "down"
        return f"{direction} from {percent(self.share.value - self.change)}"

    def to_dict(self) -> dict[str, Any]:
        fields = {"severity": self.severity, "kind": self.kind or None, "n": len(self.rows)}
        return fields | self.share.to_dict("share") | {"change": self.change, "p": self.p}


def kind_title(kind: str) -> str:
    return _TITLES.get(kind, kind)


def percent(share: float) -> str:
    """Return a share as a percentage, in which a few rows of many thousands are not 0%."""
    return f"{100 * share:.1g}%" if 1e-9 < share < 0.0095 else f"{abs(share):.0%}"


def percent_range(share: Estimate) -> str:
    return "–" if np.isnan(share.value) else "{} ({} to {})".format(*map(percent, share))


def paired_p(rows: np.ndarray, others: np.ndarray) -> float:
    """Return the p of McNemar's exact test that two systems have a fault equally often."""
    shared = len(np.intersect1d(rows, others, assume_unique=True))
    only_first = len(rows) - shared
    differing = only_first + len(others) - shared
    return float(stats.binomtest(only_first, differing).pvalue) if differing else 1.0


def profiles(
    graded: dict[str, Graded], counted: dict[str, np.ndarray], baseline: str | None
) -> dict[str, list[ProfileRow]]:
    """Return the same lines for every system.

    `counted` flags the rows that each system's shares are of.
    """

    def line(system: str, grade: str) -> ProfileRow:
        severity, _, kind = grade.partition(" ")
        rows = graded[system].get(grade, NO_ROWS)
        size = int(counted[system].sum())
        share = metrics.share(len(rows), size)
        # Which system is wrong more often is for the conclusion alone to say.
        if baseline is None or baseline == system or grade == FAILED:
            return ProfileRow(severity, kind, rows, share)
        before = graded[baseline].get(grade, NO_ROWS)
        change = len(rows) / max(size, 1) - len(before) / max(counted[baseline].sum(), 1)
        shared = counted[system] & counted[baseline]
        p = None
        if shared.sum() >= FEWEST_ROWS:
            p = paired_p(rows[shared[rows]], before[shared[before]])
        return ProfileRow(severity, kind, rows, share, float(change), p)

    grades = _grades_to_show(graded)
    return {system: [line(system, grade) for grade in grades] for system in graded}


def _grades_to_show(graded: dict[str, Graded]) -> list[str]:
    """Return the grades that occur, the gravest and commonest first. Minor kinds share one."""

    def total(grade: str) -> int:
        return sum(len(rows_by_grade.get(grade, ())) for rows_by_grade in graded.values())

    grades = [UNSCORED]
    for severity in SEVERITIES:
        grades.append(severity)
        if severity != MINOR:
            grades += sorted((f"{severity} {kind}" for kind in KINDS), key=total, reverse=True)
    return [FAILED, *filter(total, grades)]
