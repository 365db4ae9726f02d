"""The result of `semsim.evaluate`."""

from typing import Any

import pandas as pd

from semsim.errors import InputError
from semsim.pipeline.scoring.models import Model
from semsim.render import profile_figure
from semsim.render.report import report
from semsim.workflows.evaluation import gates, rows, sampling, summary
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.metrics import Estimate
from semsim.workflows.evaluation.profiles import ProfileRow
from semsim.workflows.evaluation.significance import PairedTest
from semsim.workflows.evaluation.slices import Slice
from semsim.workflows.tables.cells import as_given
from semsim.workflows.tables.table import unique_names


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
        self._corrected = None
        if isinstance(audit, ReferenceAudit):
            self._corrected = sampling.corrected_rates(audit, {})
            for name, own in self._corrected.rates.items():
                self.systems[name] |= own.rate.to_dict("corrected_fail_rate")
                self.systems[name] |= {"judged": own.labels, "more_to_halve": own.more_to_halve}
        self.findings = [finding.text for finding in audit.findings]
        self.warnings = [warning.text for warning in audit.warnings] + checks.advice(audit)
        self.warnings += self._corrected.remarks if self._corrected else []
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
        profiles = audit.profiles if isinstance(audit, ReferenceAudit) else {}
        gaps = self._corrected.differences if self._corrected else {}
        return {
            "rows": len(audit.records),
            "systems": self.systems,
            "findings": list(map(_finding, audit.findings)),
            "passed": self.passed,
            "failures": list(map(_finding, self._failures)),
            "profiles": {name: [own.to_dict() for own in profiles[name][1:]] for name in profiles},
            "agreement": self.agreement,
            "slices": {name: list(map(_slice, found)) for name, found in audit.slices.items()},
            "comparisons": [_comparison(test, gaps) for test in audit.paired_tests],
            "words": words,
            "warnings": self.warnings,
            "signature": self.signature,
        }

    def to_frame(self) -> pd.DataFrame:
        """Return every row, with semsim's score and differences, and each system's error."""
        audit, added = self._audit, rows.results(self._audit)
        given, results = audit.table.given_columns, zip(audit.rows, *added.values(), strict=True)
        lines = ([*map(as_given, row.cells[: len(given)]), *own] for row, *own in results)
        return pd.DataFrame(lines, columns=unique_names([*given, *added]))

    def to_html(self) -> str:
        """Return the report as one self-contained HTML page."""
        return report(self._audit, self._model, Marks(), self._failures)

    def to_svg(self) -> str:
        """Return the error profile of generated text as a chart."""
        return profile_figure.chart(self._profiles())

    def to_latex(self) -> str:
        """Return the error profile of generated text as a table."""
        return profile_figure.latex_table(self._profiles())

    def _profiles(self) -> dict[str, list[ProfileRow]]:
        if not isinstance(self._audit, ReferenceAudit):
            raise InputError("Only generated text has an error profile. Name it with `systems=`")
        return self._audit.profiles

    def __str__(self) -> str:
        blocks = ["\n".join(f"* {finding}" for finding in self.findings)]
        for listing in summary.all_listings(self._audit, {}):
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


def _comparison(test: PairedTest, gaps: dict[tuple[str, str], Estimate]) -> dict[str, Any]:
    found = {"first": test.first, "second": test.second, "metric": test.metric}
    found |= test.difference.to_dict("difference")
    if gap := gaps.get((test.second, test.first)):
        found |= Estimate(-gap.value, -gap.high, -gap.low).to_dict("corrected_fail_rate_difference")
    return found | {"p": test.p, "winner": test.winner}
