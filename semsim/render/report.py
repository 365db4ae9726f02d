"""An audit as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from semsim.comparison import Comparison
from semsim.evaluation import summary
from semsim.evaluation.audit import Audit
from semsim.evaluation.rows import Filter, Mark, select
from semsim.evaluation.systems import System
from semsim.models import Model
from semsim.render.html import document, macros
from semsim.render.picture import fitted
from semsim.render.prose import reading_view
from semsim.render.scene import Scene

_ROWS_SHOWN, _PICTURE_WIDTH = 15, 1350


class _Excerpt(NamedTuple):
    """The first few of `size` rows, under a heading."""

    title: str
    head: list[str]
    lines: list[list[object]]
    size: int
    anchor: str = ""
    example: str = ""
    """Its first row, in the reading view and the picture."""


def report(audit: Audit, model: Model, marks: Mapping[int, Mark]) -> str:
    excerpts = []
    for k, finding in enumerate(audit.findings):
        system = audit.systems[finding.system]
        rows = select(audit, system, Filter(within=[finding.rows]))
        excerpt = _excerpt(finding.text, audit, system, rows, marks)
        example = _example(audit, system, rows, model)
        excerpts.append(excerpt._replace(anchor=f"finding-{k}", example=example))
    first = audit.audited[0]
    for system in audit.audited:
        rows = select(audit, system, Filter())
        excerpt = _excerpt(f"The worst rows of {system.name}", audit, system, rows, marks)
        excerpts.append(excerpt._replace(example=_example(audit, system, rows, model)))
    if marks:
        excerpts.append(_excerpt("Marked rows", audit, first, sorted(marks), marks, len(marks)))
    if len(unscored := np.flatnonzero(audit.pairs[first.pair]["note"] != "")):
        excerpts.append(_excerpt("Rows without a score", audit, first, unscored, marks))
    return document(
        "report",
        name=audit.table.name,
        size=len(audit.records),
        warnings=audit.warnings,
        listings=list(summary.all_listings(audit)),
        excerpts=excerpts,
        signature=audit.signature,
    )


def _excerpt(
    title: str,
    audit: Audit,
    system: System,
    rows: Sequence[int] | np.ndarray,
    marks: Mapping[int, Mark],
    most: int = _ROWS_SHOWN,
) -> _Excerpt:
    plan, pairs = audit.plan, audit.pairs[system.pair]
    columns = [plan.a, plan.compared[system.pair], *filter(None, [plan.gold])]
    lines = []
    for row in rows[:most]:
        value, mark = system.values[row], marks.get(row, Mark())
        shown = value if isinstance(value, str) else f"{value:.2f}".replace("nan", "")
        noted = [*mark.tags, mark.note, mark.gold and f"gold corrected to {mark.gold}"]
        remarks = "; ".join(filter(None, [*pairs["kinds"][row], pairs["note"][row]]))
        texts = audit.cells.loc[row, columns]
        lines.append([row + 1, *texts, shown, remarks, "; ".join(filter(None, noted))])
    head = ["Row", *columns, system.name if plan.gold else "Score", "Differences", "Marks"]
    return _Excerpt(title, head, lines, len(rows))


def _example(audit: Audit, system: System, rows: np.ndarray, model: Model) -> str:
    if not len(rows) or audit.pairs[system.pair]["note"][rows[0]]:
        return ""
    a, b = audit.cells.loc[rows[0], [audit.plan.a, audit.plan.compared[system.pair]]]
    comparison = Comparison.of(a, b, model)
    scene, headline = Scene.of(comparison), f"Row {rows[0] + 1}: {comparison.headline}"
    picture = Markup(fitted(scene, _PICTURE_WIDTH))
    return macros("reading").answer(headline, reading_view(scene), picture)
