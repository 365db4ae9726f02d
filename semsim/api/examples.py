"""The rows of a table that a model can learn from, and why it cannot learn from the others."""

from typing import NamedTuple

import numpy as np

from semsim.core.pipeline import Pipeline
from semsim.pipeline.intake import fault_in
from semsim.workflows.tables import Roles, Table, numbers
from semsim.workflows.tables.table import TextList, fault_of


class Examples(NamedTuple):
    texts: list[tuple[str, str]]
    gold: np.ndarray
    left_out: dict[int, str]
    """The reason, by the row's number from 1."""

    @property
    def rows(self) -> int:
        return len(self.texts) + len(self.left_out)


def _no_text_in(pair: tuple[str, str]) -> str:
    if any(isinstance(cell, TextList) for cell in pair):
        return "A cell holds a list of texts. Training needs one text on each side."
    return fault_of(pair[0]) or fault_of(pair[1])


def read_examples(table: Table, roles: Roles, labels: bool, pipeline: Pipeline) -> Examples:
    a, b, gold = roles.a, roles.b, roles.gold
    assert b and gold
    texts, cells = list(zip(table.column(a), table.column(b), strict=True)), table.column(gold)
    if labels or not numbers.is_numeric(cells):
        values = numbers.parse_labels(cells)
        given = values != ""
    else:
        values = numbers.parse_scores(cells, gold)
        given = ~np.isnan(values)
    faults = [
        row.fault
        or _no_text_in(pair)
        or fault_in(pair, pipeline)
        or ("" if has_gold else "It has no gold.")
        for row, pair, has_gold in zip(table.rows(), texts, given, strict=True)
    ]
    usable = [row for row, fault in enumerate(faults) if not fault]
    left_out = {row: fault for row, fault in enumerate(faults, 1) if fault}
    return Examples([texts[row] for row in usable], values[usable], left_out)
