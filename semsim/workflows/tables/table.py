"""A table whose rows are read on demand, so that a file need not fit in memory."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeGuard

from semsim.runtime.caching import cached_property
from semsim.workflows.tables.limits import first_few


class TextList(str):
    """A cell that holds several texts. As a string it is their JSON, which exports write."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextList":
        return cls(json.dumps(list(texts), ensure_ascii=False))

    @property
    def texts(self) -> list[str]:
        return json.loads(self)


class Extracted(str):
    """The text in a cell that another tool has wrapped in its own remarks."""


class Typed(str):
    """A cell that was no string in its file. Formats that have types get its value back."""

    __slots__ = ("value",)
    value: Any


class Unusable(Typed):
    """A cell that is kept for exports, but is neither a text nor a score."""

    __slots__ = ("what",)
    what: str
    """What it holds instead, and the remedy."""


def is_unusable(cell: str, takes_objects: bool = False) -> TypeGuard[Unusable]:
    """Return whether the cell cannot be read as a text.

    With `takes_objects`, an object or a list of them can: it is a source, and is read as its JSON.
    """
    if not isinstance(cell, Unusable):
        return False
    if not takes_objects:
        return True
    values = cell.value if isinstance(cell.value, list | tuple) else [cell.value]
    return not all(value and isinstance(value, dict) for value in values)


def fault_of(cell: str, takes_objects: bool = False) -> str:
    """Return why the cell cannot be read as a text, or an empty string."""
    return f"A cell holds {cell.what}" if is_unusable(cell, takes_objects) else ""


class Row(NamedTuple):
    cells: list[str]
    fault: str = ""
    """Why the cells cannot be trusted to be in the right columns."""


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns and a function that reads the rows, with what was learnt from the file."""

    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    notes: tuple[str, ...] = ()
    """Guesses and omissions that the user should check."""
    layout: tuple[str, ...] = ()
    """Where in the file the table was found, in phrases such as "header in row 2"."""
    first_rows: Mapping[int, list[str]] = field(default_factory=dict)
    """The rows of the file that could be its header, by their numbers."""
    types: Sequence[Any] = ()
    """From Parquet, an empty Arrow array for each column, which has its type and categories."""
    derived: int = 0
    """How many of the last columns are paths into others. Exports leave them out."""
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """From a known tool, its columns for `output`, `reference`, `source` and `question`.

    Its `other` columns are known to hold no outputs.
    """
    tool: str = ""
    """That tool's name in `exports.toml`."""
    runs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Of several runs side by side, the name that each run's columns have here."""

    @property
    def given_columns(self) -> list[str]:
        """Return the columns that the file itself has."""
        return self.columns[: len(self.columns) - self.derived]

    @property
    def is_flat(self) -> bool:
        """Whether it comes from a grid of cells, which cannot hold lists."""
        return bool(self.first_rows)

    @cached_property
    def sample(self) -> list[list[str]]:
        """Return the first rows, from which guesses are made."""
        return first_few(row.cells for row in self.rows())

    @cached_property
    def filled(self) -> dict[str, list[str]]:
        """Return each column's cells in the sample, without the blank ones."""
        return {
            name: [row[place] for row in self.sample if row[place].strip()]
            for place, name in enumerate(self.columns)
        }

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in self.rows())

    @property
    def summary(self) -> str:
        facts = ", ".join([counted(self.size, "row"), *self.layout])
        return f"Read {self.name}: {facts}."

    def copies_of(self, name: str) -> dict[str, str]:
        """Return each run's column that matches this one; none unless runs stand side by side."""
        for renamed in self.runs.values():
            for old, new in renamed.items():
                if new == name:
                    return {run: columns[old] for run, columns in self.runs.items()}
        return {}

    def column(self, name: str) -> list[str]:
        position = self.columns.index(name)
        return [row.cells[position] for row in self.rows()]


def counted(number: int, noun: str) -> str:
    """Return a phrase such as "1 row" or "1,200 rows"."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def unique_names(names: Sequence[str]) -> list[str]:
    """Return the names with a number after each repeat, and "column_3" for a blank."""
    unique: dict[str, int] = {}  # with the number of each name's last copy
    for number, name in enumerate(names, 1):
        base = name = name.strip() or f"column_{number}"
        while name in unique:
            unique[base] += 1
            name = f"{base}_{unique[base]}"
        unique[name] = 1
    return list(unique)
