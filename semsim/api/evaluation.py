"""The result of `semsim.evaluate`."""

from typing import Any

import pandas as pd

from semsim.evaluation import gates, rows, summary
from semsim.evaluation.audit import Audit, ReferenceAudit
from semsim.evaluation.findings import Finding
from semsim.evaluation.marks import Marks
from semsim.evaluation.significance import PairedTest
from semsim.evaluation.slices import Slice
from semsim.models import Model
from semsim.render.report import report
from semsim.tables.table import unique_names


class Evaluation:
    """Metrics, weak slices and findings for each system, as returned by `semsim.evaluate`.

    `passed` says whether every gate passed, and `failures` describes each that did not, with its
    worst rows. Row numbers count from 0 in data, and from 1 in messages.

    >>> import semsim
    >>> len(semsim.evaluate([("It runs.", "It does not run.")], fail_under=4.5).failures)
    1
    """

    def __init__(self, audit: Audit, model: Model, checks: gates.Gates) -> None:
        self._audit, self._model, self._failures = audit, model, list(checks.failures(audit))
        self.failures = [gates.failure_report(audit, failure) for failure in self._failures]
        self.passed = not self.failures
        self.agreement = [found.to_dict() for found in audit.agreements]
        self.systems = {name: found.to_dict() for name, found in audit.metrics.items()}
        self.findings = [finding.text for finding in audit.findings]
        self.warnings = [warning.text for warning in audit.warnings] + gates.doubts(audit)
        self.signature = audit.signature

    def below(self, least: float) -> list[str]:
        """Name the systems whose Pearson's r, accuracy or mean score is too low, or undefined.

        Args:
            least: The lowest acceptable value.
        """
        return [s.name for s in self._audit.audited if gates.is_under(self._audit, s, least)]

    def to_dict(self) -> dict[str, Any]:
        """Return what `semsim evaluate --json` prints."""
        audit, words = self._audit, {}
        for column, fates in zip(audit.roles.compared, audit.words, strict=True):
            words[column] = {fate: {w: len(r) for w, r in fates[fate].items()} for fate in fates}
        profiles = audit.profiles(audit.baseline) if isinstance(audit, ReferenceAudit) else {}
        return {
            "rows": len(audit.records),
            "systems": self.systems,
            "findings": list(map(_finding, audit.findings)),
            "passed": self.passed,
            "failures": list(map(_finding, self._failures)),
            "profiles": {name: [own.to_dict() for own in profiles[name]] for name in profiles},
            "agreement": self.agreement,
            "slices": {name: list(map(_slice, found)) for name, found in audit.slices.items()},
            "comparisons": list(map(_comparison, audit.paired_tests)),
            "words": words,
            "warnings": self.warnings,
            "signature": self.signature,
        }

    def to_frame(self) -> pd.DataFrame:
        """Return every row, with semsim's score and differences, and each system's error."""
        audit, added = self._audit, rows.results(self._audit)
        lines = ([*row.cells, *own] for row, *own in zip(audit.rows, *added.values(), strict=True))
        return pd.DataFrame(lines, columns=unique_names([*audit.table.columns, *added]))

    def to_html(self) -> str:
        """Return the report as one self-contained HTML page."""
        return report(self._audit, self._model, Marks(), self._failures)

    def __str__(self) -> str:
        blocks = ["\n".join(f"* {finding}" for finding in self.findings)]
        for listing in summary.all_listings(self._audit):
            if listing.head[0] == "Word":
                common = ", ".join(f"{word} ({count})" for word, count in listing.lines[:6])
                if common:
                    blocks.append(f"{listing.title}: {common}")
                continue
            grid = [listing.head, *listing.lines] if listing.lines else []
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            lines = ["  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in grid]
            blocks.append("\n".join(filter(None, [listing.title, *lines, listing.remark])))
        return "\n\n".join([*blocks, self.signature])

    __repr__ = __str__


def _finding(finding: Finding) -> dict[str, Any]:
    return {"text": finding.text, "system": finding.system, "rows": finding.rows.tolist()}


def _slice(weak: Slice) -> dict[str, Any]:
    found = {"name": weak.name, "n": len(weak.rows)} | weak.loss.to_dict("loss")
    return found | {"loss_elsewhere": weak.elsewhere, "p": weak.p}


def _comparison(test: PairedTest) -> dict[str, Any]:
    names = {"first": test.first, "second": test.second, "metric": test.metric}
    return names | test.difference.to_dict("difference") | {"p": test.p, "winner": test.winner}
