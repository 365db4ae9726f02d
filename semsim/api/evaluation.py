"""The result of `semsim.evaluate`."""

from typing import Any

import pandas as pd

from semsim.errors import InputError
from semsim.pipeline.scoring.models import Model, routing
from semsim.render import profile_figure
from semsim.render.report import report
from semsim.workflows.evaluation import gates, rows, sampling, summary
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import Marks
from semsim.workflows.evaluation.profiles import ProfileRow
from semsim.workflows.evaluation.significance import PairedTest
from semsim.workflows.evaluation.slices import Slice
from semsim.workflows.metrics import Estimate
from semsim.workflows.tables.cells import as_given
from semsim.workflows.tables.table import unique_names

_WORDS_SHOWN = 6
"""How many of the commonest words of a listing the printed summary names."""


class Evaluation:
    """Metrics, weak slices and findings for each system, as returned by `semsim.evaluate`.

    `passed` says whether every gate passed, and `failures` describes each that did not, with its
    worst rows. Row numbers count from 0 in data, and from 1 in messages.

    >>> import semsim
    >>> len(semsim.evaluate([("It runs.", "It does not run.")], fail_under=4.5).failures)
    1
    """

    def __init__(self, audit: Audit, model: Model, checks: gates.Gates) -> None:
        self._audit = audit
        self._model = model
        self._failures = list(checks.failures(audit))
        self.failures = [gates.failure_report(audit, failure) for failure in self._failures]
        self.passed = not self.failures
        self.agreement = [agreement.to_dict() for agreement in audit.agreements]
        self.systems = {name: metrics.to_dict() for name, metrics in audit.metrics.items()}
        self.findings = [finding.text for finding in audit.findings]
        self.warnings = [warning.text for warning in audit.warnings] + checks.advice(audit)
        self.languages = routing.by_language(model, audit.languages)
        self.signature = routing.signature_of(model, audit.languages)

        self._corrected_gaps: dict[tuple[str, str], Estimate] = {}
        if isinstance(audit, ReferenceAudit):
            self._add_corrected_rates(audit)

    def _add_corrected_rates(self, audit: ReferenceAudit) -> None:
        """Add the failure rates that are corrected by people's judgements of some rows."""
        corrected = sampling.corrected_rates(audit, {})
        for name, estimate in corrected.rates.items():
            self.systems[name] |= estimate.rate.to_dict("corrected_fail_rate")
            self.systems[name]["judged"] = estimate.labels
            self.systems[name]["more_to_halve"] = estimate.more_to_halve
        self.warnings += corrected.remarks
        self._corrected_gaps = corrected.differences

    def below(self, least: float) -> list[str]:
        """Name the systems whose Pearson's r, accuracy or mean score is too low, or undefined.

        Args:
            least: The lowest acceptable value.
        """
        audit = self._audit
        return [system.name for system in audit.audited if gates.is_under(audit, system, least)]

    def to_dict(self) -> dict[str, Any]:
        """Return what `semsim evaluate --json` prints."""
        audit = self._audit
        profiles = audit.profiles if isinstance(audit, ReferenceAudit) else {}
        return {
            "rows": len(audit.records),
            "systems": self.systems,
            "findings": [_finding_as_dict(finding) for finding in audit.findings],
            "passed": self.passed,
            "failures": [_finding_as_dict(failure) for failure in self._failures],
            "profiles": {
                name: [row.to_dict() for row in profile[1:]] for name, profile in profiles.items()
            },
            "agreement": self.agreement,
            "slices": {
                name: [_slice_as_dict(weak) for weak in slices]
                for name, slices in audit.slices.items()
            },
            "comparisons": [
                _test_as_dict(test, self._corrected_gaps) for test in audit.paired_tests
            ],
            "words": _word_counts(audit),
            "languages": self.languages,
            "warnings": self.warnings,
            "signature": self.signature,
        }

    def to_frame(self) -> pd.DataFrame:
        """Return every row, with semsim's score and differences, and each system's error."""
        added = rows.results(self._audit)
        given_columns = self._audit.table.given_columns
        lines = []
        for row, *results in zip(self._audit.rows, *added.values(), strict=True):
            given = [as_given(cell) for cell in row.cells[: len(given_columns)]]
            lines.append(given + results)
        return pd.DataFrame(lines, columns=unique_names([*given_columns, *added]))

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
            if listing.head[0] != "Word":
                blocks.append(listing.as_text())
            elif listing.lines:
                commonest = [f"{word} ({count})" for word, count in listing.lines[:_WORDS_SHOWN]]
                blocks.append(f"{listing.title}: {', '.join(commonest)}")
        return "\n\n".join([*blocks, self.signature])

    __repr__ = __str__


def _word_counts(audit: Audit) -> dict[str, dict[str, dict[str, int]]]:
    """Return the number of rows for each compared column, fate of a word, and word."""
    counts: dict[str, dict[str, dict[str, int]]] = {}
    for column, fates in zip(audit.roles.compared, audit.words, strict=True):
        counts[column] = {}
        for fate, rows_by_word in fates.items():
            counts[column][fate] = {word: len(numbers) for word, numbers in rows_by_word.items()}
    return counts


def _finding_as_dict(finding: Finding) -> dict[str, Any]:
    return {"text": finding.text, "system": finding.system, "rows": finding.rows.tolist()}


def _slice_as_dict(weak: Slice) -> dict[str, Any]:
    return {
        "name": weak.name,
        "n": len(weak.rows),
        **weak.loss.to_dict("loss"),
        "loss_elsewhere": weak.elsewhere,
        "p": weak.p,
    }


def _test_as_dict(test: PairedTest, gaps: dict[tuple[str, str], Estimate]) -> dict[str, Any]:
    """Return a test of two systems, with the gap between their corrected failure rates."""
    record = {"first": test.first, "second": test.second, "metric": test.metric}
    record |= test.difference.to_dict("difference")
    gap = gaps.get((test.second, test.first))
    if gap:  # it is kept for the other order of the two
        turned = Estimate(-gap.value, -gap.high, -gap.low)
        record |= turned.to_dict("corrected_fail_rate_difference")
    return record | {"p": test.p, "winner": test.winner}
