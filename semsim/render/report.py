"""An audit as one self-contained HTML file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model, routing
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

_ROWS_SHOWN = 15  # in each section
_PICTURE_WIDTH = 1350
_LONGEST_EXAMPLE = 5000  # in characters of both texts; a longer row is not drawn


class _Section(NamedTuple):
    """The first few of `size` rows, under a heading."""

    title: str
    head: list[str]
    lines: list[list[Markup | str]]
    size: int
    example: str = ""
    """Its first row, in the reading view and the picture."""


def report(audit: Audit, model: Model, marks: Marks, failures: Sequence[Finding] = ()) -> str:
    """Return the report as HTML. The rows of `failures` must be in the order to show."""
    writer = _Writer(audit, model, marks)
    worst_rows = [
        Finding(f"The worst rows of {system.name}", system.name, system.worst_first)
        for system in audit.audited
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
        others=[*map(writer.explained, worst_rows), *writer.marked()],
        signature=_signature(audit, model),
    )


def _signature(audit: Audit, model: Model) -> str:
    """Return the stored signature, or that of all the models if languages were detected."""
    if any(audit.languages):
        return routing.signature_of(model, audit.languages)
    return audit.signature


@dataclass
class _Writer:
    """Makes the sections of one report, and draws no row twice."""

    audit: Audit
    model: Model
    marks: Marks
    _explained: set[tuple[int, int]] = field(default_factory=set)
    """Each row that has been drawn, with the number of its pair."""

    def ordered(self, finding: Finding) -> Finding:
        """Return the finding with its worst rows first."""
        rows = worst_first(self.audit.systems[finding.system], finding.rows)
        return Finding(finding.text, finding.system, rows, finding.rival)

    def section(
        self, finding: Finding, most: int = _ROWS_SHOWN, owner: str | None = None
    ) -> _Section:
        """Return a finding's first rows, with the user's marks on `owner`, or else its system."""
        if owner is None:
            owner = finding.system
        audit = self.audit
        system = audit.systems[finding.system]
        rival = audit.systems.get(finding.rival or audit.rival_of(system.name) or "")
        rows = finding.rows[:most].tolist()
        head = excerpts.head(audit, system, rival)
        lines = [excerpts.line(audit, system, rival, row) for row in rows]
        notes = [self.marks.text(row, owner) for row in rows]
        if any(notes):
            head.append(f"Marks on {owner or 'the row'}")
            lines = [[*line, note] for line, note in zip(lines, notes, strict=True)]
        return _Section(finding.text, head, lines, len(finding.rows))

    def explained(self, finding: Finding) -> _Section:
        """Return a finding's section, with a picture of its first row that can have one."""
        section = self.section(finding)
        pair = self.audit.systems[finding.system].pair
        for row in finding.rows[:_ROWS_SHOWN].tolist():
            _, a, b, question = self.audit.texts(row, pair)
            result = self.audit.records[row].pairs[pair].result
            is_scored = result.score is not None
            if is_scored and len(a + b) <= _LONGEST_EXAMPLE and (row, pair) not in self._explained:
                self._explained.add((row, pair))
                model = routing.for_languages(self.model, result.language)
                comparison = Comparison.of(a, b, model, question)
                return section._replace(example=_example(row, comparison))
        return section

    def marked(self) -> Iterator[_Section]:
        """Yield all the rows that the user marked: for each system, and then for whole rows."""
        for name in self.audit.systems:
            rows = [row for row, system in self.marks.noted if system == name]
            if rows:
                finding = Finding(f"Marked rows of {name}", name, np.array(rows))
                yield self.section(finding, len(rows))
        noted_as_a_whole = {row for row, system in self.marks.noted if system == EVERY_SYSTEM}
        rows = sorted(noted_as_a_whole | set(self.marks.gold))
        if rows:
            finding = Finding("Rows marked as a whole", self.audit.audited[0].name, np.array(rows))
            yield self.section(finding, len(rows), EVERY_SYSTEM)


def _example(row: int, comparison: Comparison) -> str:
    scene = Scene.of(comparison)
    headline = f"Row {row + 1}: {comparison.headline}"
    picture = Markup(fitted(scene, _PICTURE_WIDTH))
    return macros("reading").answer(headline, reading_view(scene), picture)
