"""A system's error profile: the share of its outputs with each kind and severity of difference."""

from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from semsim.core.difference import KIND_TITLES, KINDS, MINOR, SEVERITIES
from semsim.workflows.evaluation import metrics
from semsim.workflows.evaluation.metrics import Estimate
from semsim.workflows.evaluation.significance import FEWEST_ROWS, SIGNIFICANCE

FAILED, UNSCORED = "failed", "unscored"
"""These stand as the severity of any output that does not pass, and of an empty one."""

_TITLES = KIND_TITLES | {"omission": "Something left out", "addition": "Something added"}

Graded = dict[str, np.ndarray]
"""Rows by severity, and by severity and kind: "critical", "critical number"."""


class ProfileRow(NamedTuple):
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
        if self.severity in (FAILED, UNSCORED):
            return "Wrong" if self.severity == FAILED else "Empty"
        return _TITLES.get(self.kind, self.kind) if self.kind else f"Any {self.severity} difference"

    @property
    def is_changed(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE

    @property
    def share_text(self) -> str:
        return percent_range(self.share)

    @property
    def change_text(self) -> str:
        """Empty where chance explains it."""
        if not (self.is_changed and self.change):
            return ""
        return (
            f"{'up' if self.change > 0 else 'down'} from {percent(self.share.value - self.change)}"
        )

    def to_dict(self) -> dict[str, Any]:
        found = {"severity": self.severity, "kind": self.kind or None, "n": len(self.rows)}
        return found | self.share.to_dict("share") | {"change": self.change, "p": self.p}


def percent(share: float) -> str:
    """A few rows in many thousands do not show as 0%."""
    return f"{100 * share:.1g}%" if 1e-9 < share < 0.0095 else f"{abs(share):.0%}"


def percent_range(share: Estimate) -> str:
    return "–" if np.isnan(share.value) else "{} ({} to {})".format(*map(percent, share))


def paired_p(rows: np.ndarray, others: np.ndarray) -> float:
    """McNemar's exact test that two systems have a fault equally often."""
    shared = len(np.intersect1d(rows, others, assume_unique=True))
    own, differing = len(rows) - shared, len(rows) + len(others) - 2 * shared
    return float(stats.binomtest(own, differing).pvalue) if differing else 1.0


def profiles(
    graded: dict[str, Graded], counted: dict[str, np.ndarray], baseline: str | None
) -> dict[str, list[ProfileRow]]:
    """The same lines for every system, the gravest and commonest first. Minor kinds share one.

    `counted` flags the rows that each system's shares are of.
    """

    def total(name: str) -> int:
        return sum(len(own.get(name, ())) for own in graded.values())

    names = [UNSCORED]
    for severity in SEVERITIES:
        kinds = [] if severity == MINOR else [f"{severity} {kind}" for kind in KINDS]
        names += [severity, *sorted(kinds, key=total, reverse=True)]

    def line(system: str, name: str) -> ProfileRow:
        (severity, _, kind), none = name.partition(" "), np.zeros(0, int)
        rows, size = graded[system].get(name, none), int(counted[system].sum())
        found = ProfileRow(severity, kind, rows, metrics.share(len(rows), size))
        if baseline is None or baseline == system:
            return found
        before, shared = graded[baseline].get(name, none), counted[system] & counted[baseline]
        is_enough = shared.sum() >= FEWEST_ROWS
        p = paired_p(rows[shared[rows]], before[shared[before]]) if is_enough else None
        change = len(rows) / max(size, 1) - len(before) / max(counted[baseline].sum(), 1)
        return found._replace(change=float(change), p=p)

    names = [FAILED, *filter(total, names)]
    return {system: [line(system, name) for name in names] for system in graded}
