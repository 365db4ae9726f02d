"""Which column of people's judgements belongs to which column of outputs."""

import re
from collections.abc import Sequence

from semsim.workflows.tables import judgements, names
from semsim.workflows.tables.names import is_id
from semsim.workflows.tables.table import Table


def rating_columns(table: Table) -> list[str]:
    """Return the columns that could hold people's judgements: numbers, or yes and no."""
    columns = []
    for name in table.columns:
        if is_id(name):
            continue
        # People may have judged none of the first rows.
        cells = table.filled[name] or list(filter(str.strip, table.column(name)))
        if cells and judgements.could_judge(cells):
            columns.append(name)
    return columns


def _words(name: str) -> str:
    """Return the name's words with a space around each, so that `in` finds whole words."""
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", name.casefold())))


def owner(column: str, systems: Sequence[str]) -> str | None:
    """Return the system that the column is named after, and of several the longest.

    “GPT-4 ok” judges “GPT-4”, and “GPT-4 mini ok” does not if there is a “GPT-4 mini”.
    """
    return max((name for name in systems if _words(name) in _words(column)), key=len, default=None)


def guess_ratings(table: Table, systems: Sequence[str]) -> dict[str, str]:
    """Return each system's column that is named after it and like a judgement."""
    ratings: dict[str, str] = {}
    for column in table.columns:
        if column not in systems and (system := owner(column, systems)):
            rest = set(_words(column).replace(_words(system), " ").split())
            if rest and rest <= names.JUDGING and column in rating_columns(table):
                ratings.setdefault(system, column)
    return ratings


def match_ratings(named: Sequence[str], systems: Sequence[str]) -> dict[str, str]:
    """Return each system's column among those named, or nothing if that is unclear.

    They are matched by name, and the rest in their order if as many systems are left.
    """
    by_name = {system: column for column in named if (system := owner(column, systems))}
    columns = [column for column in named if column not in by_name.values()]
    others = [name for name in systems if name not in by_name]
    if columns and len(columns) != len(others):
        return {}
    return by_name | dict(zip(others, columns, strict=False))
