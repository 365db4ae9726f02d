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

# Bounds on the search for paths, which keep a form's list short enough to choose from.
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
    """Return the list's item that a step such as `0` or `type=message` names, or None."""
    if _INDEX.fullmatch(step):
        return items[int(step)] if -len(items) <= int(step) < len(items) else None
    field, equals, wanted = step.partition("=")
    for item in reversed(items):
        if equals and isinstance(item, dict) and cell_of(item.get(field)) in wanted.split("|"):
            return item
    return None


def _leaves(path: str, value: Any, depth: int = 0) -> Iterator[str]:
    """Yield the paths to the plain values, the lists of texts and the chats inside a value."""
    children: Iterable[tuple[Any, Any]] = ()
    if chats.speakers(value):
        is_leaf = True
    elif isinstance(value, dict):
        is_leaf = False
        children = value.items()
    elif isinstance(value, list | tuple):
        is_leaf = bool(value) and all(isinstance(child, str) for child in value)
        children = enumerate(value[:_MOST_ITEMS])
    else:
        is_leaf = value is not None
    if is_leaf and depth:
        yield path
    if depth < _DEEPEST:
        for key, child in children:
            yield from _leaves(f"{path}.{key}", child, depth + 1)


def leaves_under(table: Table, column: str) -> list[str]:
    """Return the paths to the values, lists of texts and chats in a column's first cells."""
    cells = table.filled.get(column, [])[:_CELLS_SEARCHED]
    leaves = (path for cell in cells for path in _leaves(column, content_of(cell)))
    return [path for path in dict.fromkeys(leaves) if path not in table.columns]


def leaf_paths(table: Table) -> list[str]:
    """Return the paths that a form can offer; of too many, the shortest."""
    leaves = [path for column in table.columns for path in leaves_under(table, column)]
    return sorted(leaves, key=lambda path: path.count("."))[:_MOST_PATHS]


def reader(table: Table, path: str) -> Callable[[list[str]], str] | None:
    """Return a function from a row's cells to its cell for a column or a path into one."""
    if path in table.columns:
        return itemgetter(table.columns.index(path))
    owners = [name for name in table.columns if path.startswith(f"{name}.")]
    if not owners:
        return None
    owner = max(owners, key=len)
    place = table.columns.index(owner)
    rest = path.removeprefix(f"{owner}.")
    may_be_in_parts = path.endswith((".content", ".parts"))

    def read(cells: list[str]) -> str:
        value = at(cells[place], rest)
        if may_be_in_parts:
            value = chats.spoken_text(value) or value
        return cell_of(value)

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
