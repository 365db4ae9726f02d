"""The rows of a table that a model can learn from, and why it cannot learn from the others."""

from typing import NamedTuple

import numpy as np

from semsim.core.pipeline import Pipeline
from semsim.pipeline.intake import fault_in
from semsim.workflows.tables import Roles, Table, numbers
from semsim.workflows.tables.table import TextList, fault_of


class Examples(NamedTuple):
    """The usable pairs of a table with their gold scores or labels, and the rows left out."""

    texts: list[tuple[str, str]]
    gold: np.ndarray
    left_out: dict[int, str]
    """The reason, by the row's number from 1."""

    @property
    def rows(self) -> int:
        """The number of rows that the table has."""
        return len(self.texts) + len(self.left_out)


def read_examples(table: Table, roles: Roles, labels: bool, pipeline: Pipeline) -> Examples:
    """Return a table's training examples. With `labels`, numeric gold is read as labels too."""
    assert roles.b and roles.gold
    pairs = list(zip(table.column(roles.a), table.column(roles.b), strict=True))
    gold_cells = table.column(roles.gold)
    if labels or not numbers.is_numeric(gold_cells):
        gold = numbers.parse_labels(gold_cells)
        has_gold = gold != ""
    else:
        gold = numbers.parse_scores(gold_cells, roles.gold)
        has_gold = ~np.isnan(gold)

    usable = []
    left_out = {}
    for index, (row, pair) in enumerate(zip(table.rows(), pairs, strict=True)):
        fault = row.fault or _fault_in_cells(pair) or fault_in(pair, pipeline)
        if not fault and not has_gold[index]:
            fault = "It has no gold."
        if fault:
            left_out[index + 1] = fault
        else:
            usable.append(index)
    return Examples([pairs[index] for index in usable], gold[usable], left_out)


def _fault_in_cells(pair: tuple[str, str]) -> str:
    """Return why two cells are not two texts, or the empty string if they are."""
    if any(isinstance(cell, TextList) for cell in pair):
        return "A cell holds a list of texts. Training needs one text on each side."
    return fault_of(pair[0]) or fault_of(pair[1])
