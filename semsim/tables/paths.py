"""Columns that are dotted paths into cells which hold objects and lists: run.outputs.0.text"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from semsim.tables.cells import cell_of, value_of
from semsim.tables.table import Row, Table

_MOST_PATHS, _DEEPEST, _MOST_ITEMS = 60, 7, 3


def _content(cell: Any) -> Any:
    """A flat file holds an object as its JSON."""
    value = value_of(cell)
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def at(value: Any, path: str) -> Any:
    """None where the path leads nowhere."""
    for key in path.split("."):
        value = _content(value)
        if isinstance(value, list | tuple) and key.isdecimal() and len(key) < 10:
            value = value[int(key)] if int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def _leaves(path: str, value: Any, depth: int = 0) -> Iterator[str]:
    items: Iterable[tuple[Any, Any]] = ()
    if isinstance(value, dict):
        items = value.items()
    elif isinstance(value, list | tuple):
        items = enumerate(value[:_MOST_ITEMS])
        if depth and value and all(isinstance(item, str) for item in value):
            yield path
    elif depth and value is not None:
        yield path
    for key, item in items if depth < _DEEPEST else ():
        yield from _leaves(f"{path}.{key}", item, depth + 1)


def leaf_paths(table: Table) -> list[str]:
    """The paths to the values, and to the lists of texts, that the first rows hold."""
    found = (
        path
        for name, cells in table.filled.items()
        for cell in cells[:20]
        for path in _leaves(name, _content(cell))
    )
    return [path for path in dict.fromkeys(found) if path not in table.columns][:_MOST_PATHS]


def with_paths(table: Table, paths: Iterable[str]) -> Table:
    """With a column for each of those paths that leads somewhere."""
    made: dict[str, Callable[[list[str]], str]] = {}
    for path in paths:
        owners = [name for name in table.columns if path.startswith(f"{name}.")]
        if owners and path not in table.columns:
            owner = max(owners, key=len)
            read = _reader(table.columns.index(owner), path[len(owner) + 1 :])
            if any(read(row.cells) for row in table.rows()):
                made[path] = read
    return _extended(table, made) if made else table


def _reader(place: int, path: str) -> Callable[[list[str]], str]:
    return lambda cells: cell_of(at(cells[place], path))


def _extended(table: Table, made: Mapping[str, Callable[[list[str]], str]]) -> Table:
    def rows() -> Iterator[Row]:
        for cells, fault in table.rows():
            yield Row([*cells, *(read(cells) for read in made.values())], fault)

    return replace(
        table, columns=[*table.columns, *made], rows=rows, derived=table.derived + len(made)
    )
