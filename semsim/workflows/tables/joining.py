"""Two tables as one, with their rows matched by a column."""

from collections import defaultdict
from itertools import product
from pathlib import PurePath

from semsim.errors import InputError
from semsim.workflows.tables import limits, paths
from semsim.workflows.tables.cells import cell_of
from semsim.workflows.tables.columns import find_column
from semsim.workflows.tables.table import Row, Table, counted, unique_names

USUAL_KEY = "custom_id"

Partners = tuple[Row | None, Row | None]


def _by_key(table: Table, key: str) -> tuple[str, dict[str, list[Row | None]]]:
    keyed = paths.with_paths(table, [key])
    key, found, size = find_column(keyed, key, "join"), defaultdict[str, list[Row | None]](list), 0
    for number, row in enumerate(keyed.rows(), 1):
        if not (value := row.cells[keyed.columns.index(key)].strip()):
            raise InputError(
                f'Row {number} of {table.name} has no "{key}" to be joined by. Add it.'
            )
        found[value].append(row._replace(cells=row.cells[: len(table.columns)]))
        limits.check_size(table.name, size := size + limits.weight(row.cells))
    return key, dict(found)


def joined(first: Table, second: Table, key: str) -> Table:
    """No row is lost: one without a partner has empty cells for the other file's columns."""
    keys, both = matched(first, second, key)
    return _side_by_side(first, second, both, keys)


def matched(first: Table, second: Table, key: str) -> tuple[set[str], list[Partners]]:
    """Return the key as the two tables spell it, and each row with its partner."""
    (key_a, of_a), (key_b, of_b) = _by_key(first, key), _by_key(second, key)
    if of_a.keys().isdisjoint(of_b):
        raise InputError(
            f'{first.name} and {second.name} have no "{key}" in common. Name another with `join=`'
        )
    both: list[Partners] = []
    for value in of_a | of_b:
        left, right = (own.get(value) or [None] for own in (of_a, of_b))
        if len(left) > 1 and len(right) > 1:
            raise InputError(
                f'Both files have several rows whose "{key}" is "{value[:40]}". '
                "Name a column that tells the rows apart with `join=`"
            )
        both += product(left, right)
    return {key_a, key_b}, both


def _side_by_side(first: Table, second: Table, both: list[Partners], keys: set[str]) -> Table:
    """A column that is the same in both stands once. If it differs, each has its file's name."""
    shared = {
        name: (first.columns.index(name), place)
        for place, name in enumerate(second.columns)
        if name in first.columns
    }
    same = {
        j: i
        for name, (i, j) in shared.items()
        if name in keys or all(a.cells[i] == b.cells[j] for a, b in both if a and b)
    }
    rest = [place for place in range(len(second.columns)) if place not in same]

    def row(a: Row | None, b: Row | None) -> Row:
        left, right = (
            list(own.cells) if own else [cell_of(None)] * len(table.columns)
            for own, table in ((a, first), (b, second))
        )
        for j, i in same.items() if a is None else ():
            left[i] = right[j]
        return Row(left + [right[j] for j in rest], (a and a.fault) or (b and b.fault) or "")

    def named(table: Table, name: str) -> str:
        clashes = name in shared and shared[name][1] not in same
        return f"{PurePath(table.name).stem} {name}" if clashes else name

    columns = [named(first, name) for name in first.columns]
    columns += [named(second, second.columns[place]) for place in rest]
    notes = [
        f"{counted(lone, 'row')} of {own.name} found no partner in {other.name}."
        for side, (own, other) in enumerate(((first, second), (second, first)))
        if (lone := sum(two[1 - side] is None for two in both))
    ]
    return Table(
        f"{first.name} and {second.name}",
        unique_names(columns),
        lambda: (row(*two) for two in both),
        (*first.notes, *second.notes, *notes),
        (f'joined on "{min(keys)}"',),
    )
