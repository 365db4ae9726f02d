"""A table whose rows are read on demand, so that a file need not fit in memory."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from semsim.runtime.caching import cached_property


class TextList(str):
    """A cell that holds several texts. As a string it is their JSON, which exports write."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextList":
        return cls(json.dumps(list(texts), ensure_ascii=False))

    @property
    def texts(self) -> list[str]:
        return json.loads(self)


class Row(NamedTuple):
    cells: list[str]
    fault: str = ""
    """Why the cells cannot be trusted to be in the right columns."""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    notes: tuple[str, ...] = ()
    """What the reader assumed or left out."""

    @cached_property
    def sample(self) -> list[list[str]]:
        return [row.cells for row in islice(self.rows(), 200)]

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in self.rows())

    def column(self, name: str) -> list[str]:
        position = self.columns.index(name)
        return [row.cells[position] for row in self.rows()]


def unique_names(names: Sequence[str]) -> list[str]:
    unique: list[str] = []
    for number, name in enumerate(names, 1):
        base = name = name.strip() or f"column_{number}"
        copy = 1
        while name in unique:
            copy += 1
            name = f"{base}_{copy}"
        unique.append(name)
    return unique
