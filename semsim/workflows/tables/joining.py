"""Two tables as one, with their rows matched by a column."""

from collections import defaultdict
from itertools import product
from pathlib import PurePath

from semsim.errors import InputError
from semsim.workflows.tables import limits, paths
from semsim.workflows.tables.cells import cell_of
from semsim.workflows.tables.columns import find_column
from semsim.workflows.tables.table import Row, Table, counted, unique_names

USUAL_KEY = "custom_id"  # as in OpenAI's and Anthropic's batches

Partners = tuple[Row | None, Row | None]


def _by_key(table: Table, key: str) -> tuple[str, dict[str, list[Row | None]]]:
    """Return the key as the table spells it, and the rows that have each of its values."""
    keyed = paths.with_paths(table, [key])
    key = find_column(keyed, key, "join")
    place = keyed.columns.index(key)
    rows: dict[str, list[Row | None]] = defaultdict(list)
    size = 0
    for number, row in enumerate(keyed.rows(), 1):
        value = row.cells[place].strip()
        if not value:
            raise InputError(
                f'Row {number} of {table.name} has no "{key}" to be joined by. Add it.'
            )
        rows[value].append(row._replace(cells=row.cells[: len(table.columns)]))
        size += limits.weight(row.cells)
        limits.check_size(table.name, size)
    return key, dict(rows)


def joined(first: Table, second: Table, key: str) -> Table:
    """Return the outer join: a row without a partner has empty cells for the other file."""
    keys, both = matched(first, second, key)
    return _side_by_side(first, second, both, keys)


def matched(first: Table, second: Table, key: str) -> tuple[set[str], list[Partners]]:
    """Return the key as the two tables spell it, and each row with its partner."""
    key_a, of_a = _by_key(first, key)
    key_b, of_b = _by_key(second, key)
    if of_a.keys().isdisjoint(of_b):
        raise InputError(
            f'{first.name} and {second.name} have no "{key}" in common. Name another with `join=`'
        )
    both: list[Partners] = []
    for value in of_a | of_b:
        left = of_a.get(value, [None])
        right = of_b.get(value, [None])
        if len(left) > 1 and len(right) > 1:
            raise InputError(
                f'Both files have several rows whose "{key}" is "{value[:40]}". '
                "Name a column that tells the rows apart with `join=`"
            )
        both += product(left, right)
    return {key_a, key_b}, both


def _side_by_side(first: Table, second: Table, both: list[Partners], keys: set[str]) -> Table:
    """Return a row for each two partners.

    A column that is the same in both tables stands once. If it differs, each has its file's name.
    """
    merged: dict[int, int] = {}  # from a place in the second table to that in the first
    clashing = set()
    for in_second, name in enumerate(second.columns):
        if name not in first.columns:
            continue
        in_first = first.columns.index(name)
        if name in keys or all(a.cells[in_first] == b.cells[in_second] for a, b in both if a and b):
            merged[in_second] = in_first
        else:
            clashing.add(name)
    appended = [place for place in range(len(second.columns)) if place not in merged]

    def joined_row(a: Row | None, b: Row | None) -> Row:
        left = list(a.cells) if a else [cell_of(None)] * len(first.columns)
        right = b.cells if b else [cell_of(None)] * len(second.columns)
        if a is None:
            for in_second, in_first in merged.items():
                left[in_first] = right[in_second]
        fault = next((row.fault for row in (a, b) if row and row.fault), "")
        return Row(left + [right[place] for place in appended], fault)

    def named(table: Table, name: str) -> str:
        return f"{PurePath(table.name).stem} {name}" if name in clashing else name

    columns = [named(first, name) for name in first.columns]
    columns += [named(second, second.columns[place]) for place in appended]
    notes = [*first.notes, *second.notes]
    if lone := sum(b is None for _, b in both):
        notes.append(f"{counted(lone, 'row')} of {first.name} found no partner in {second.name}.")
    if lone := sum(a is None for a, _ in both):
        notes.append(f"{counted(lone, 'row')} of {second.name} found no partner in {first.name}.")
    return Table(
        f"{first.name} and {second.name}",
        unique_names(columns),
        lambda: (joined_row(a, b) for a, b in both),
        tuple(notes),
        (f'joined on "{min(keys)}"',),
    )
