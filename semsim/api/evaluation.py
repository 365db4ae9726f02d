"""The result of `semsim.evaluate`."""

from typing import Any

import pandas as pd

from semsim.evaluation import rows, summary
from semsim.evaluation.audit import Audit
from semsim.evaluation.slices import Duel, Slice
from semsim.models import Model
from semsim.render.report import report


class Evaluation:
    """Metrics, weak slices and findings for each system. Row numbers count from 0."""

    def __init__(self, audit: Audit, model: Model) -> None:
        self._audit, self._model = audit, model
        self.systems = {name: found.to_dict() for name, found in audit.metrics.items()}
        self.findings = [finding.text for finding in audit.findings]
        self.warnings = list(audit.warnings)
        self.signature = audit.signature

    def below(self, least: float) -> list[str]:
        """The audited systems whose Pearson's r, accuracy or mean score is lower, or undefined."""
        found = {s.name: self.systems[s.name][s.headline] for s in self._audit.audited}
        return [name for name, value in found.items() if value is None or not value >= least]

    def to_dict(self) -> dict[str, Any]:
        audit, words = self._audit, {}
        for column, fates in zip(audit.plan.compared, audit.words, strict=True):
            words[column] = {fate: {w: len(r) for w, r in fates[fate].items()} for fate in fates}
        return {
            "rows": len(audit.records),
            "systems": self.systems,
            "findings": [
                {"text": f.text, "system": f.system, "rows": f.rows.tolist()}
                for f in audit.findings
            ],
            "slices": {name: list(map(_slice, found)) for name, found in audit.slices.items()},
            "comparisons": list(map(_comparison, audit.duels)),
            "words": words,
            "warnings": self.warnings,
            "signature": self.signature,
        }

    def to_frame(self) -> pd.DataFrame:
        """Every row, with semsim's score and differences, and each system's error."""
        columns, lines = rows.export(self._audit, range(len(self._audit.records)), {})
        return pd.DataFrame(lines, columns=columns).iloc[:, :-3]

    def to_html(self) -> str:
        """The report, as one self-contained page."""
        return report(self._audit, self._model, {})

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


def _slice(weak: Slice) -> dict[str, Any]:
    found = {"name": weak.name, "n": len(weak.rows)} | weak.loss.to_dict("loss")
    return found | {"loss_elsewhere": weak.elsewhere, "p": weak.p}


def _comparison(duel: Duel) -> dict[str, Any]:
    names = {"first": duel.first.name, "second": duel.second.name, "metric": duel.metric}
    return names | duel.test.difference.to_dict("difference") | {"p": duel.test.p}
