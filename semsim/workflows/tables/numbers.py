"""Scores as people type them."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from semsim.errors import InputError
from semsim.workflows.tables.table import Unusable

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,2})?")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")  # its comma may separate thousands
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "?"}


def parse_number(cell: str) -> float | None:
    """Return the cell's number, or None. A comma is a decimal comma, and 80% is 80."""
    if len(cell) > 100:
        return None
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").strip()
    text = text.removeprefix("'").removesuffix("%").strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def is_missing(cell: str) -> bool:
    return isinstance(cell, Unusable) or cell.strip().lower() in _MISSING


def is_numeric(cells: Sequence[str]) -> bool:
    """Return whether most of the cells that are not missing are numbers."""
    given = [cell for cell in cells if not is_missing(cell)]
    return sum(parse_number(cell) is not None for cell in given) > len(given) / 2


def parse_scores(cells: Sequence[str], column: str) -> np.ndarray:
    """Return the numbers, with NaN where a cell is blank or says that there is none."""
    values = [parse_number(cell) for cell in cells]
    for row, (cell, value) in enumerate(zip(cells, values, strict=True), 1):
        if value is None and not is_missing(cell):
            raise InputError(
                f'Column "{column}" holds numbers, but row {row} has "{cell[:40]}". '
                "Correct that cell, or empty it."
            )
    scores = np.array(values, float)
    with_comma = [cell.strip() for cell in cells if "," in cell]
    others = [value for cell, value in zip(cells, values, strict=True) if value and "," not in cell]
    if with_comma and all(map(GROUPED.fullmatch, with_comma)) and max(others, default=0) >= 100:
        raise InputError(
            f'In column "{column}", "{with_comma[0]}" could have a decimal or a thousands comma. '
            "Save the numbers without thousands separators, or with decimal points."
        )
    return scores


def parse_labels(cells: Sequence[str]) -> np.ndarray:
    """Return the labels in lower case and without outer spaces."""
    return np.array([cell.strip().lower() for cell in cells], str)
