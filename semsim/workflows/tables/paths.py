"""Columns that are dotted paths into cells which hold objects and lists: run.outputs.0.text

In a list, `-1` is the last item, and `type=message` the last whose type is that; `|` separates
several values. In a chat, `user` and `assistant` are the text of that speaker's last turn.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import Any

from semsim.workflows.tables import chats
from semsim.workflows.tables.cells import cell_of, value_of
from semsim.workflows.tables.table import Row, Table

_MOST_PATHS = 60
_DEEPEST = 7
_MOST_ITEMS = 3
_CELLS_SEARCHED = 20
_INDEX = re.compile(r"-?\d{1,9}")


def content_of(cell: Any) -> Any:
    """Return the cell's value. A flat file holds an object as its JSON."""
    value = value_of(cell)
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def at(value: Any, path: str) -> Any:
    """Return the value at the end of the path, or None where it leads nowhere."""
    for step in path.split("."):
        value = content_of(value)
        if step in (chats.USER, chats.ASSISTANT) and chats.speakers(value):
            value = chats.last_turn(value, step)
        elif isinstance(value, list | tuple):
            value = _item(value, step)
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _item(items: Sequence[Any], step: str) -> Any:
    if _INDEX.fullmatch(step):
        return items[int(step)] if -len(items) <= int(step) < len(items) else None
    field, equals, wanted = step.partition("=")
    for item in reversed(items):
        if equals and isinstance(item, dict) and cell_of(item.get(field)) in wanted.split("|"):
            return item
    return None


def _leaves(path: str, value: Any, depth: int = 0) -> Iterator[str]:
    items: Iterable[tuple[Any, Any]] = ()
    if chats.speakers(value):
        if depth:
            yield path
    elif isinstance(value, dict):
        items = value.items()
    elif isinstance(value, list | tuple):
        items = enumerate(value[:_MOST_ITEMS])
        if depth and value and all(isinstance(item, str) for item in value):
            yield path
    elif depth and value is not None:
        yield path
    for key, item in items if depth < _DEEPEST else ():
        yield from _leaves(f"{path}.{key}", item, depth + 1)


def leaves_under(table: Table, column: str) -> list[str]:
    """Return the paths to the values, lists of texts and chats in a column's first cells."""
    cells = table.filled.get(column, [])[:_CELLS_SEARCHED]
    found = (path for cell in cells for path in _leaves(column, content_of(cell)))
    return [path for path in dict.fromkeys(found) if path not in table.columns]


def leaf_paths(table: Table) -> list[str]:
    """Return the paths that a form can offer; of too many, the shortest."""
    found = [path for column in table.columns for path in leaves_under(table, column)]
    return sorted(found, key=lambda path: path.count("."))[:_MOST_PATHS]


def reader(table: Table, path: str) -> Callable[[list[str]], str] | None:
    """Return a function from a row's cells to its cell for a column or a path into one."""
    if path in table.columns:
        return itemgetter(table.columns.index(path))
    owners = [name for name in table.columns if path.startswith(f"{name}.")]
    if not owners:
        return None
    owner = max(owners, key=len)
    place, rest = table.columns.index(owner), path[len(owner) + 1 :]

    def read(cells: list[str]) -> str:
        value = at(cells[place], rest)
        is_in_parts = path.endswith((".content", ".parts"))
        return cell_of((is_in_parts and chats.spoken_text(value)) or value)

    return read


def sampled(table: Table, path: str) -> list[str]:
    """Return the cell for a column or a path in each row of the table's sample."""
    read = reader(table, path)
    return [read(cells) if read else "" for cells in table.sample]


def with_paths(table: Table, paths: Iterable[str]) -> Table:
    """Return the table with a column for each of those paths that leads somewhere."""
    made = {}
    for path in paths:
        read = None if path in table.columns else reader(table, path)
        if read and any(read(row.cells) for row in table.rows()):
            made[path] = read
    return _extended(table, made) if made else table


def _extended(table: Table, made: Mapping[str, Callable[[list[str]], str]]) -> Table:
    def rows() -> Iterator[Row]:
        for cells, fault in table.rows():
            yield Row([*cells, *(read(cells) for read in made.values())], fault)

    return replace(
        table, columns=[*table.columns, *made], rows=rows, derived=table.derived + len(made)
    )
