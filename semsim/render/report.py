"""An audit as one self-contained HTML file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model
from semsim.render import excerpts
from semsim.render.html import document, macros
from semsim.render.picture import fitted
from semsim.render.profile_figure import chart
from semsim.render.prose import reading_view
from semsim.render.scene import Scene
from semsim.workflows.evaluation import summary
from semsim.workflows.evaluation.audit import Audit, ReferenceAudit
from semsim.workflows.evaluation.findings import Finding
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks
from semsim.workflows.evaluation.rows import worst_first

_ROWS_SHOWN, _PICTURE_WIDTH, _LONGEST_EXAMPLE = 15, 1350, 5000


class _Section(NamedTuple):
    """The first few of `size` rows, under a heading."""

    title: str
    head: list[str]
    lines: list[list[Markup | str]]
    size: int
    example: str = ""
    """Its first row, in the reading view and the picture."""


def report(audit: Audit, model: Model, marks: Marks, failures: Sequence[Finding] = ()) -> str:
    """The rows of `failures` are in the order to show."""
    writer = _Writer(audit, model, marks)
    everything = [
        Finding(f"The worst rows of {s.name}", s.name, s.worst_first) for s in audit.audited
    ]
    return document(
        "report",
        name=audit.table.name,
        size=len(audit.records),
        failures=[writer.explained(failure) for failure in failures],
        warnings=[writer.section(warning) for warning in audit.warnings],
        findings=[writer.explained(writer.ordered(finding)) for finding in audit.findings],
        listings=summary.all_listings(audit, marks.sample),
        chart=Markup(chart(audit.profiles)) if isinstance(audit, ReferenceAudit) else "",
        others=[*map(writer.explained, everything), *writer.marked()],
        signature=audit.signature,
    )


@dataclass
class _Writer:
    audit: Audit
    model: Model
    marks: Marks
    _explained: set[tuple[int, int]] = field(default_factory=set)

    def ordered(self, finding: Finding) -> Finding:
        rows = worst_first(self.audit.systems[finding.system], finding.rows)
        return Finding(finding.text, finding.system, rows, finding.rival)

    def section(
        self, finding: Finding, most: int = _ROWS_SHOWN, owner: str | None = None
    ) -> _Section:
        """With the marks of its system, unless they are to be another `owner`'s."""
        owner = finding.system if owner is None else owner
        audit, system = self.audit, self.audit.systems[finding.system]
        rival = audit.systems.get(finding.rival or audit.rival_of(system.name) or "")
        head, rows = excerpts.head(audit, system, rival), finding.rows[:most].tolist()
        lines = [excerpts.line(audit, system, rival, row) for row in rows]
        if any(noted := [self.marks.text(row, owner) for row in rows]):
            head.append(f"Marks on {owner or 'the row'}")
            lines = [[*line, text] for line, text in zip(lines, noted, strict=True)]
        return _Section(finding.text, head, lines, len(finding.rows))

    def explained(self, finding: Finding) -> _Section:
        section, pair = self.section(finding), self.audit.systems[finding.system].pair
        for row in finding.rows[:_ROWS_SHOWN].tolist():
            _, a, b, question = self.audit.texts(row, pair)
            is_scored = self.audit.records[row].pairs[pair].result.score is not None
            if is_scored and len(a + b) <= _LONGEST_EXAMPLE and (row, pair) not in self._explained:
                self._explained.add((row, pair))
                return section._replace(
                    example=_example(row, Comparison.of(a, b, self.model, question))
                )
        return section

    def marked(self) -> Iterator[_Section]:
        """All of them, each beside the system that it was made on."""
        for name in self.audit.systems:
            if rows := [row for row, system in self.marks.noted if system == name]:
                finding = Finding(f"Marked rows of {name}", name, np.array(rows))
                yield self.section(finding, len(rows))
        whole = {row for row, system in self.marks.noted if system == EVERY_SYSTEM}
        if rows := sorted(whole | set(self.marks.gold)):
            finding = Finding("Rows marked as a whole", self.audit.audited[0].name, np.array(rows))
            yield self.section(finding, len(rows), EVERY_SYSTEM)


def _example(row: int, comparison: Comparison) -> str:
    scene, headline = Scene.of(comparison), f"Row {row + 1}: {comparison.headline}"
    picture = Markup(fitted(scene, _PICTURE_WIDTH))
    return macros("reading").answer(headline, reading_view(scene), picture)
