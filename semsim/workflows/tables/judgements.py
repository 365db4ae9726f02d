"""Reads columns of gold, and of what systems said, as numbers or as labels."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semsim.core.checks import is_blank
from semsim.errors import InputError
from semsim.workflows.tables import numbers
from semsim.workflows.tables.table import Table

# fmt: off
_NO = (
    "0", "0.0", "0,0", "false", "no", "n", "f", "incorrect", "wrong", "unsupported",
    "fail", "failed", "rejected", "✗", "❌",
)
_YES = (
    "1", "1.0", "1,0", "true", "yes", "y", "t", "correct", "right", "supported",
    "pass", "passed", "accepted", "ok", "✓", "✅",
)
# fmt: on
_TRUTH = dict.fromkeys(_NO, 0.0) | dict.fromkeys(_YES, 1.0)
_USUAL_SCALES = ((0, 1), (-1, 1), (0, 5), (0, 10), (0, 100))
_LABELS_LISTED = 12  # in a message
_MOST_LABELS = 50  # a column with more is taken for text


def labels(cells: Sequence[str]) -> np.ndarray:
    """Return each cell's label, which is empty if it is missing. "none" counts as a label."""
    read = numbers.parse_labels(cells).tolist()
    missing = {label for label in set(read) if numbers.is_missing(label)} - {"none"}
    return np.array(["" if label in missing else label for label in read], str)


def yes_or_no(cells: Sequence[str]) -> np.ndarray | None:
    """Return 1, 0 or NaN for each cell, or None unless all say yes or no or are missing."""
    read = [cell.strip().lower() for cell in cells]
    if all(label in _TRUTH or numbers.is_missing(label) for label in set(read)):
        return np.array([_TRUTH.get(label, np.nan) for label in read])
    return None


def holds_ratings(cells: Sequence[str]) -> bool:
    return numbers.is_numeric(cells) or yes_or_no(cells) is not None


def as_numbers(cells: Sequence[str], column: str) -> np.ndarray | None:
    """Return the scores, with yes as 1 and no as 0, or None for other labels."""
    if (truth := yes_or_no(cells)) is not None:
        return truth
    return numbers.parse_scores(cells, column) if numbers.is_numeric(cells) else None


def is_binary(values: np.ndarray) -> bool:
    return bool(np.isin(values[~np.isnan(values)], (0, 1)).all())


class Gold(NamedTuple):
    """People's scores or labels for all rows, and how to read a correction of one."""

    values: np.ndarray
    """Numbers with NaN for none, or labels with an empty one."""
    words: list[str]
    """The labels that there are. Of a gold of yes and no, its word for no, then that for yes."""

    @classmethod
    def of_numbers(cls, values: np.ndarray, cells: Sequence[str]) -> "Gold":
        if not is_binary(values):
            return cls(values, [])
        if numbers.is_numeric(cells):
            return cls(values, ["0", "1"])
        commonest = [word for word, _ in Counter(labels(cells).tolist()).most_common()]
        no = next((word for word in commonest if word in _NO), "no")
        yes = next((word for word in commonest if word in _YES), "yes")
        return cls(values, [no, yes])

    @property
    def has_labels(self) -> bool:
        return self.values.dtype.kind == "U"

    @property
    def scale(self) -> tuple[int, int]:
        """Return the narrowest usual scale that holds the gold, or else the gold's range."""
        given = self.values[~np.isnan(self.values)]
        if not len(given):
            return 0, 5
        low, high = math.floor(given.min()), math.ceil(given.max())
        for bottom, top in _USUAL_SCALES:
            if bottom <= low and high <= top:
                return bottom, top
        return low, high

    def read(self, typed: str) -> float | str:
        """Return the value of a typed correction. A dash takes the row's gold away."""
        label = str(labels([typed])[0])
        if self.has_labels:
            label = spelt_as(label, self.words)
            if label and label not in self.words:
                listed = ", ".join(self.words[:_LABELS_LISTED])
                raise InputError(f'"{typed}" is not a label of this file. Type one of: {listed}.')
            return label
        if not label:
            return np.nan
        if self.words:
            if label not in _TRUTH:
                raise InputError(f'"{typed}" is no gold here. Type {" or ".join(self.words)}.')
            return _TRUTH[label]
        low, high = self.scale
        value = numbers.parse_number(typed)
        if value is None or not low <= value <= high:
            raise InputError(f'"{typed}" is not a number from {low} to {high}, as the gold is.')
        if high >= 1000 and numbers.GROUPED.fullmatch(label):
            raise InputError(f'"{typed}" could be read in two ways. Type it without the comma.')
        return value

    def corrected(self, corrections: Mapping[int, str]) -> tuple[np.ndarray, list[int]]:
        """Return the corrected values, and the rows whose corrections cannot be used."""
        values = self.values.astype(object if self.has_labels else float)
        refused = []
        for row, typed in corrections.items():
            try:
                values[row] = self.read(typed)
            except InputError:
                refused.append(row)
        return values.astype(str) if self.has_labels else values, refused


def spelt_as(label: str, words: Sequence[str]) -> str:
    """Return a yes or a no as the gold's `words` spell it, and any other label as it is."""
    if label not in _TRUTH or label in words:
        return label
    return next((word for word in words if _TRUTH.get(word) == _TRUTH[label]), label)


def _verdicts(cells: Sequence[str]) -> np.ndarray | None:
    """Return 1 and 0 if most cells say yes or no. A stray word, such as “unsure”, is NaN."""
    read = [cell.strip().lower() for cell in cells]
    strays = [word for word in read if word not in _TRUTH and not numbers.is_missing(word)]
    has_scores = any(numbers.parse_number(word) is not None for word in set(strays))
    if has_scores or len(strays) > sum(word in _TRUTH for word in read) / 2:
        return None
    return np.array([_TRUTH.get(word, np.nan) for word in read])


def could_judge(cells: Sequence[str]) -> bool:
    return numbers.is_numeric(cells) or _verdicts(cells) is not None


def ratings(cells: Sequence[str], column: str) -> np.ndarray:
    """Return people's judgements as numbers, or raise if the column holds none."""
    values = _verdicts(cells)
    if values is None:
        values = as_numbers(cells, column)
    if values is None:
        raise InputError(f'"{column}" holds neither ratings nor yes and no. Name another column.')
    return values


def check_scores(
    table: Table, text: str, gold: str, systems: Sequence[str], has_neural: bool
) -> None:
    """Raise if the gold or a system's column is of no use, before the long scoring."""
    text_place = table.columns.index(text)
    rows = [  # a row of totals has no texts
        [""] * len(row.cells) if row.fault or is_blank(row.cells[text_place]) else row.cells
        for row in table.rows()
    ]
    places = {name: table.columns.index(name) for name in [gold, *systems]}
    cells = {name: [row[place] for row in rows] for name, place in places.items()}
    if len({cell.strip() for cell in cells[gold] if not numbers.is_missing(cell)}) < 2:
        raise InputError(f'The gold in "{gold}" does not vary. Name another column with `gold=`')
    truth = as_numbers(cells[gold], gold)
    if truth is not None:
        for name, column in cells.items():
            if as_numbers(column, name) is None and not is_binary(truth):
                numbers.parse_scores(column, name)  # which names the cell
    elif len(set(numbers.parse_labels(cells[gold]))) > _MOST_LABELS:
        raise InputError(f'"{gold}" holds neither scores nor labels. Name the gold with `gold=`')
    elif has_neural:
        raise InputError(f'Neural models give scores, and "{gold}" holds labels. Leave them out.')
