"""Adds a system to an analysis: from a column that it already has, or from another file."""

from collections import Counter
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from semsim.errors import InputError
from semsim.workflows.tables import Roles, Row, Table, judgements, names
from semsim.workflows.tables.cells import cell_of, unusable
from semsim.workflows.tables.columns import usable
from semsim.workflows.tables.roles import SEMSIM
from semsim.workflows.tables.table import counted, unique_names

# A column with such a name says nothing of its system, which is then named after its file.
_GENERIC_NAMES = set().union(*names.OUTPUTS, *names.EITHER, names.VAGUE_GOLD)


class Addition(NamedTuple):
    """An analysis's table and roles with one more system."""

    table: Table
    roles: Roles
    lacking: int = 0
    """How many rows found no partner in the other file."""


def unused_columns(table: Table, roles: Roles) -> list[str]:
    return [name for name in table.columns if name not in {*roles.used, roles.by}]


def from_column(table: Table, roles: Roles, column: str) -> Addition:
    """Return the analysis with one of its own columns as a system."""
    if column == SEMSIM and roles.gold:
        raise InputError(f'"{SEMSIM}" is the name of semsim\'s own scores. Rename that column.')
    if roles.gold:
        judgements.check_scores(table, str(roles.b), roles.gold, [column], bool(roles.neural))
    else:
        usable(table, column)
    return Addition(table, replace(roles, systems=[*roles.systems, column]))


def keys(table: Table, other: Table) -> list[str]:
    """Return the columns by which two tables' rows can be matched, the most complete first."""
    matches = {}
    for name in other.columns:
        if name in table.columns:
            theirs = Counter(filter(None, map(str.strip, other.column(name))))
            ours = [cell.strip() for cell in table.column(name)]
            if theirs and max(theirs.values()) == 1:
                matches[name] = sum(cell in theirs for cell in ours)
    return sorted(filter(matches.get, matches), key=lambda name: -matches[name])


def from_file(
    table: Table, roles: Roles, other: Table, column: str, key: str | None, source: str | None
) -> Addition:
    """Return the analysis with a column of another file as a system.

    Rows are matched by `key`, or else by their order. `source` is the column that the new outputs
    are checked against in place of the analysis's own.
    """
    if roles.has_references_by_run and not source:
        raise InputError("Each run here has its own sources. Choose the column of the new one's.")
    partners = _partners(table, other, key)
    if not source:
        _check_same_texts(table, roles, other, partners)
    is_generic = column in table.columns or names.plain(column) in _GENERIC_NAMES
    name = PurePath(other.name).stem if is_generic else column
    taken = [column, source] if source else [column]
    titles = unique_names([*table.columns, name, f"{name} {source}"])[-2:][: len(taken)]
    places = [other.columns.index(title) for title in taken]
    width = len(table.given_columns)  # the derived columns stay last

    rows = []
    for row, partner in zip(table.rows(), partners, strict=True):
        added = [_cell(partner, place, other.name) for place in places]
        rows.append(Row([*row.cells[:width], *added, *row.cells[width:]], row.fault))
    columns = [*table.columns[:width], *titles, *table.columns[width:]]
    wider = replace(table, columns=columns, rows=rows.__iter__)
    if source:
        its_sources = dict.fromkeys(roles.references, titles[1])
        roles = replace(roles, counterparts={**roles.counterparts, titles[0]: its_sources})
    return from_column(wider, roles, titles[0])._replace(lacking=partners.count(None))


def _partners(table: Table, other: Table, key: str | None) -> list[Row | None]:
    """Return, for each row of the analysis, the other file's row for the same case."""
    if key is None:
        if other.size != table.size:
            raise InputError(
                f"{other.name} has {counted(other.size, 'row')} and the analysis {table.size:,}, "
                "so they cannot be matched in order. Give both a column that names each row."
            )
        return list(other.rows())
    place = other.columns.index(key)
    by_key = {row.cells[place].strip(): row for row in other.rows() if row.cells[place].strip()}
    return [by_key.get(cell.strip()) for cell in table.column(key)]


def _check_same_texts(table: Table, roles: Roles, other: Table, partners: list[Row | None]) -> None:
    """Raise if the other file has the analysis's texts too, and matched rows differ in them."""
    for name in (*roles.references, roles.question, roles.b):
        if name is None or name not in other.columns:
            continue
        place = other.columns.index(name)
        for number, (cell, partner) in enumerate(zip(table.column(name), partners, strict=True), 1):
            if partner and not partner.fault and partner.cells[place].split() != cell.split():
                raise InputError(
                    f'Row {number} has another "{name}" than its partner in {other.name}. '
                    "Match the rows by another column, or start a new analysis."
                )


def _cell(partner: Row | None, place: int, file: str) -> str:
    if partner is None:
        return cell_of(None)
    cell = partner.cells[place]
    if partner.fault:
        return unusable(cell, f"a part of a broken row of {file}. {partner.fault}", str(cell))
    return cell
