"""The rows of an audit: filtered, worst first, and ready for export."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semsim.evaluation.audit import Audit
from semsim.evaluation.systems import System
from semsim.tables.table import unique_names


class Mark(NamedTuple):
    """What a user has noted on a row."""

    tags: Sequence[str] = ()
    note: str = ""
    gold: str = ""


@dataclass(frozen=True)
class Filter:
    search: str = ""
    kinds: Sequence[str] = ()
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Allowed cells in the user's own columns."""
    within: Sequence[np.ndarray] = ()


def quantities(audit: Audit, system: System) -> dict[str, np.ndarray]:
    pairs = audit.pairs[system.pair]
    found = {name: pairs[name].to_numpy() for name in ("length", "overlap")}
    return found | {name: system.axes[name] for name in ("score", "gold") if name in system.axes}


def select(audit: Audit, system: System, chosen: Filter) -> np.ndarray:
    """Row numbers, the worst first and those that cannot be judged last."""
    keep = np.ones(len(system.loss), bool)
    for rows in chosen.within:
        keep &= np.bincount(rows, minlength=len(keep)) > 0
    if chosen.kinds:
        of_kinds = [audit.kinds[system.pair].get(kind, np.zeros(0, int)) for kind in chosen.kinds]
        keep &= np.bincount(np.concatenate(of_kinds), minlength=len(keep)) > 0
    for column, allowed in chosen.values.items():
        keep &= audit.cells[column].isin(allowed).to_numpy()
    if chosen.search:
        keep &= audit.searchable.str.contains(chosen.search.lower(), regex=False).to_numpy(bool)
    return system.worst_first[keep[system.worst_first]]


def export(
    audit: Audit, rows: Sequence[int] | np.ndarray, marks: Mapping[int, Mark]
) -> tuple[list[str], Iterator[list[Any]]]:
    """The input's columns as typed, what was worked out, and the user's marks."""
    added: dict[str, Sequence[Any]] = {}
    for column, pairs in zip(audit.plan.compared, audit.pairs, strict=True):
        prefix = f"{column}_" if len(audit.pairs) > 1 else ""
        added[f"{prefix}semsim_score"] = pairs["score"].tolist()
        added[f"{prefix}semsim_differences"] = list(map(";".join, pairs["kinds"]))
        added[f"{prefix}semsim_note"] = pairs["note"].tolist()
    added |= {name: values.tolist() for name, values in audit.exported().items()}
    cells = audit.cells.to_numpy()

    def lines() -> Iterator[list[Any]]:
        for row in rows:
            mark = marks.get(row, Mark())
            found = [None if pd.isna(values[row]) else values[row] for values in added.values()]
            yield [*cells[row], *found, ";".join(mark.tags), mark.note, mark.gold]

    return unique_names([*audit.table.columns, *added, "tags", "note", "corrected_gold"]), lines()
