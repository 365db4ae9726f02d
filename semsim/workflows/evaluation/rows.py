"""The rows of an audit: filtered, worst first, and ready for export."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from semsim.workflows.evaluation.audit import Audit
from semsim.workflows.evaluation.marks import EVERY_SYSTEM, Marks
from semsim.workflows.evaluation.significance import lead
from semsim.workflows.evaluation.systems import System, TextSystem
from semsim.workflows.tables.table import unique_names


@dataclass(frozen=True)
class Filter:
    search: str = ""
    kinds: Sequence[str] = ()
    tags: Sequence[str] = ()
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Allowed cells in the user's own columns."""
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """By the names that `quantities` gives."""
    own_ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """In the user's own columns."""
    behind: str | None = None
    """The rival whose lead orders the rows, in place of the loss."""
    unsure_first: bool = False
    verdicts: Sequence[str] = ()


def quantities(audit: Audit, system: System) -> dict[str, np.ndarray]:
    pairs = audit.pairs[system.pair]
    found = {name: pairs[name].to_numpy() for name in ("length", "overlap")}
    return found | {name: system.axes[name] for name in ("score", "gold") if name in system.axes}


def worst_first(system: System, rows: np.ndarray) -> np.ndarray:
    return system.worst_first[np.isin(system.worst_first, rows)]


def select(audit: Audit, system: System, chosen: Filter, marks: Marks) -> np.ndarray:
    """Row numbers, the worst first and those that cannot be judged last."""
    keep = np.ones(len(system.loss), bool)

    def flags(rows: np.ndarray) -> np.ndarray:
        return np.bincount(rows, minlength=len(keep)) > 0

    if chosen.kinds:
        of_kinds = [audit.kinds[system.pair].get(kind, np.zeros(0, int)) for kind in chosen.kinds]
        keep &= flags(np.concatenate(of_kinds))
    if chosen.verdicts and isinstance(system, TextSystem):
        keep &= np.any([system.verdicts[name] for name in chosen.verdicts], axis=0)
    if chosen.tags:
        keep &= flags(marks.rows(system.name, lambda mark: set(chosen.tags) & set(mark.tags)))
    for column, allowed in chosen.values.items():
        keep &= audit.cells[column].isin(allowed).to_numpy(bool)
    ranges = [(quantities(audit, system)[name], ends) for name, ends in chosen.ranges.items()]
    ranges += [(np.asarray(audit.choices[name]), ends) for name, ends in chosen.own_ranges.items()]
    for values, (low, high) in ranges:
        keep &= (low <= values) & (values <= high)
    if wanted := chosen.search.lower():
        in_marks = flags(marks.rows(system.name, lambda mark: wanted in mark.text.lower()))
        keep &= in_marks | audit.searchable.str.contains(wanted, regex=False).to_numpy(bool)
    order = system.worst_first
    if chosen.behind:
        order = np.argsort(lead(system, audit.systems[chosen.behind]), kind="stable")
    if chosen.unsure_first:
        order = np.argsort(audit.pairs[system.pair]["confidence"].to_numpy(), kind="stable")
    return order[keep[order]]


def results(audit: Audit, with_explanations: bool = False) -> dict[str, list[Any]]:
    """The columns that were worked out, with None for a missing number."""
    added: dict[str, list[Any]] = {}
    for pair, (column, found) in enumerate(zip(audit.roles.compared, audit.pairs, strict=True)):
        prefix = f"{column}_" if len(audit.pairs) > 1 else ""
        added[f"{prefix}semsim_score"] = found["score"].tolist()
        added[f"{prefix}semsim_differences"] = list(map(";".join, found["kinds"].tolist()))
        added[f"{prefix}semsim_note"] = found["note"].tolist()
        if any(names := audit.counted_references(pair)):
            added[f"{prefix}semsim_reference"] = names
        if isinstance(system := audit.systems.get(column), TextSystem):
            added[f"{prefix}semsim_passed"] = np.where(
                system.known, ~system.failed, np.array(None)
            ).tolist()
            added[f"{prefix}semsim_confidence"] = found["confidence"].tolist()
        if with_explanations:
            added[f"{prefix}semsim_explanation"] = found["explanation"].tolist()
    added |= {name: values.tolist() for name, values in audit.exported().items()}
    return {name: [None if pd.isna(v) else v for v in values] for name, values in added.items()}


def export(
    audit: Audit, rows: Sequence[int] | np.ndarray, marks: Marks
) -> tuple[list[str], Iterator[list[Any]]]:
    """The input's columns as typed, each row's number, what was worked out, and the marks."""
    added, given = results(audit, with_explanations=True), list(audit.rows)
    audited = [system.name for system in audit.audited]
    marked = list(dict.fromkeys([*audited, *(system for _, system in marks.noted)]))
    plain = audited[0] if len(audited) == 1 else EVERY_SYSTEM
    mark_columns = [
        name if system == plain else f"{name}_{system}"
        for system in marked
        for name in ("tags", "note")
    ]

    judged = [name for name in audited if any(own == name for _, own in marks.sample)]
    width = len(audit.table.given_columns)

    def lines() -> Iterator[list[Any]]:
        for row in map(int, rows):
            line = [*given[row].cells[:width], row + 1, *(values[row] for values in added.values())]
            for system in marked:
                line += [";".join(marks.of(row, system).tags), marks.of(row, system).note]
            yield [*line, *(marks.sample.get((row, n)) for n in judged), marks.gold.get(row, "")]

    columns = [*audit.table.given_columns, "semsim_row", *added, *mark_columns]
    return unique_names(
        [*columns, *(f"{n}_judged_right" for n in judged), "corrected_gold"]
    ), lines()
