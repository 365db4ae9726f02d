"""The rows of an audit: filtered, worst first, and ready for export."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from semsim.lang import registry
from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.candidates import NO_ROWS
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks
from semsim.workflows.evaluation.significance import lead
from semsim.workflows.evaluation.systems import System, TextSystem
from semsim.workflows.tables.table import unique_names


@dataclass(frozen=True)
class Filter:
    """Which rows to show, and in which order. An empty field lets all rows through."""

    search: str = ""
    kinds: Sequence[str] = ()
    tags: Sequence[str] = ()
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Allowed cells in the user's own columns."""
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """By the names that `quantities` gives."""
    column_ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """In the user's own columns."""
    behind: str | None = None
    """The rival whose lead orders the rows, in place of the loss."""
    unsure_first: bool = False
    verdicts: Sequence[str] = ()


def quantities(audit: Audit, system: System) -> dict[str, np.ndarray]:
    """Return the numbers of each row that a filter's `ranges` can bound."""
    pairs = audit.pairs[system.pair]
    of_texts = {name: pairs[name].to_numpy() for name in ("length", "overlap")}
    return of_texts | {name: system.axes[name] for name in ("score", "gold") if name in system.axes}


def worst_first(system: System, rows: np.ndarray) -> np.ndarray:
    return system.worst_first[np.isin(system.worst_first, rows)]


def select(audit: Audit, system: System, chosen: Filter, marks: Marks) -> np.ndarray:
    """Return the rows that pass the filter, the worst first and those without a verdict last."""
    if chosen.unsure_first:
        order = np.argsort(audit.pairs[system.pair]["confidence"].to_numpy(), kind="stable")
    elif chosen.behind:
        order = np.argsort(lead(system, audit.systems[chosen.behind]), kind="stable")
    else:
        order = system.worst_first
    return order[_passing(audit, system, chosen, marks)[order]]


def _passing(audit: Audit, system: System, chosen: Filter, marks: Marks) -> np.ndarray:
    """Return a flag on each row that passes the filter."""
    keep = np.ones(len(system.loss), bool)

    def flags(rows: np.ndarray) -> np.ndarray:
        return np.bincount(rows, minlength=len(keep)) > 0

    if chosen.kinds:
        of_kinds = [audit.kinds[system.pair].get(kind, NO_ROWS) for kind in chosen.kinds]
        keep &= flags(np.concatenate(of_kinds))
    if chosen.verdicts and isinstance(system, TextSystem):
        keep &= np.any([system.verdicts[name] for name in chosen.verdicts], axis=0)
    if chosen.tags:
        keep &= flags(marks.rows(system.name, lambda mark: set(chosen.tags) & set(mark.tags)))
    for column, allowed in chosen.values.items():
        keep &= audit.cells[column].isin(allowed).to_numpy(bool)
    ranges = [(quantities(audit, system)[name], ends) for name, ends in chosen.ranges.items()]
    ranges += [
        (np.asarray(audit.choices[name]), ends) for name, ends in chosen.column_ranges.items()
    ]
    for values, (low, high) in ranges:
        keep &= (low <= values) & (values <= high)
    if wanted := chosen.search.lower():
        in_marks = flags(marks.rows(system.name, lambda mark: wanted in mark.text.lower()))
        keep &= in_marks | audit.searchable.str.contains(wanted, regex=False).to_numpy(bool)
    return keep


def results(audit: Audit, with_explanations: bool = False) -> dict[str, list[Any]]:
    """Return the columns that were worked out, with None for a missing number."""
    added: dict[str, list[Any]] = {}
    for pair, (column, frame) in enumerate(zip(audit.roles.compared, audit.pairs, strict=True)):
        prefix = f"{column}_" if len(audit.pairs) > 1 else ""
        added[f"{prefix}semsim_score"] = frame["score"].tolist()
        added[f"{prefix}semsim_differences"] = list(map(";".join, frame["kinds"].tolist()))
        added[f"{prefix}semsim_note"] = frame["note"].tolist()
        if any(names := audit.counted_references(pair)):
            added[f"{prefix}semsim_reference"] = names
        if any(audit.languages):
            languages = frame["language"].replace("", registry.DEFAULT.code)
            added[f"{prefix}semsim_language"] = languages.where(frame["score"].notna(), "").tolist()
        system = audit.systems.get(column)
        if isinstance(system, TextSystem):
            passed = np.where(system.known, ~system.failed, np.array(None))
            added[f"{prefix}semsim_passed"] = passed.tolist()
            added[f"{prefix}semsim_confidence"] = frame["confidence"].tolist()
        if with_explanations:
            added[f"{prefix}semsim_explanation"] = frame["explanation"].tolist()
    added |= {name: values.tolist() for name, values in audit.exported().items()}
    return {
        name: [None if pd.isna(value) else value for value in values]
        for name, values in added.items()
    }


def export(
    audit: Audit, rows: Sequence[int] | np.ndarray, marks: Marks
) -> tuple[list[str], Iterator[list[Any]]]:
    """Return the columns and the lines of an export of those rows.

    A line has the input's cells as typed, the row's number, what was worked out, and the marks.
    """
    added = results(audit, with_explanations=True)
    given = list(audit.rows)
    width = len(audit.table.given_columns)
    audited = [system.name for system in audit.audited]
    marked = list(dict.fromkeys([*audited, *(system for _, system in marks.noted)]))
    sampled = {system for _, system in marks.sample}
    judged = [name for name in audited if name in sampled]

    columns = [*audit.table.given_columns, "semsim_row", *added]
    without_suffix = audited[0] if len(audited) == 1 else EVERY_SYSTEM
    for system in marked:
        suffix = "" if system == without_suffix else f"_{system}"
        columns += [f"tags{suffix}", f"note{suffix}"]
    columns += [f"{system}_judged_right" for system in judged]
    columns.append("corrected_gold")

    def line(row: int) -> list[Any]:
        cells = [*given[row].cells[:width], row + 1, *(values[row] for values in added.values())]
        for system in marked:
            mark = marks.of(row, system)
            cells += [";".join(mark.tags), mark.note]
        cells += [marks.sample.get((row, system)) for system in judged]
        cells.append(marks.gold.get(row, ""))
        return cells

    return unique_names(columns), (line(int(row)) for row in rows)
