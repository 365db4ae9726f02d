"""A table through a model: the columns that scoring adds, and each row's cells in them."""

import math
from collections.abc import Iterator
from itertools import tee, zip_longest
from typing import Any

from semsim.core.difference import SEVERITIES
from semsim.lang import registry
from semsim.workflows.batch.items import has_several_references, items_in, named_references
from semsim.workflows.batch.output import RunSummary
from semsim.workflows.batch.running import Execution, run
from semsim.workflows.batch.work import Scored, Work
from semsim.workflows.tables import Roles, Row, Table
from semsim.workflows.tables.table import unique_names


class TableScoring:
    """Scores a table's rows, and counts in `summary` what the user should be told."""

    def __init__(self, work: Work, table: Table, roles: Roles, is_flat: bool = False) -> None:
        """`is_flat` says that the output's cells cannot hold records."""
        self._work = work
        self._table = table
        self._roles = roles
        self._is_flat = is_flat
        has_rivals = not work.model.task.joins_references
        self._names_reference = has_rivals and has_several_references(table, roles.references)
        self._names_language = bool(work.model.detection) and any(
            map(work.language_of, items_in(table, table.rows(), roles))
        )
        self.summary = RunSummary()

    @property
    def columns(self) -> list[str]:
        """Return the input's columns and then ours. A clashing input is renamed."""
        added = list(self._added(Scored()))
        given = [f"input_{name}" if name in added else name for name in self._table.given_columns]
        return unique_names(given + added)

    def rows(self, execution: Execution) -> Iterator[tuple[Row, list[Any]]]:
        """Yield each row, with the cells to add to it."""
        table = self._table
        rows, ahead = tee(table.rows())  # the scoring reads ahead of the rows that are handed on
        items = items_in(table, ahead, self._roles)
        results = run(self._work, items, execution, table.size)
        for row, result in zip(rows, results, strict=True):
            self.summary.count(result)
            reference = ""
            if self._names_reference and result.score is not None:
                names = list(named_references(table, row, self._roles.references))
                reference = names[result.reference or 0]
            yield row, list(self._added(result, reference).values())

    def _added(self, result: Scored, reference: str = "") -> dict[str, Any]:
        """Return the cells that a result adds to its row, by their columns."""
        added: dict[str, Any] = {"semsim_score": result.score}
        if self._work.differences:
            added["semsim_differences"] = ";".join(result.kinds)
        added["semsim_note"] = result.note
        if self._work.model.scale is None:
            added["semsim_label"] = result.label or ""
        if self._names_reference:
            added["semsim_reference"] = reference
        if self._work.details:
            severities = [difference["severity"] for difference in result.details]
            added["semsim_severity"] = min(severities, key=SEVERITIES.index, default="")
            added["semsim_explanation"] = "; ".join(
                difference["text"] for difference in result.details
            )
            added["semsim_confidence"] = result.confidence
            if not self._is_flat:
                added["semsim_details"] = result.details
        for name, value in zip_longest(self._work.measures, result.features):
            added[name] = None if value is None or math.isnan(value) else value
        if self._work.differences:
            added["semsim_passed"] = None if result.score is None else not result.kinds
        if self._names_language:
            language = result.language or registry.DEFAULT.code
            added["semsim_language"] = "" if result.score is None else language
        return added
