"""Which column of people's judgements belongs to which column of outputs."""

import re
from collections.abc import Sequence

from semsim.workflows.tables import judgements, names
from semsim.workflows.tables.names import is_id
from semsim.workflows.tables.table import Table


def rating_columns(table: Table) -> list[str]:
    """Those that could hold people's judgements: numbers, or yes and no."""

    def filled(name: str) -> list[str]:  # a sample may have judged none of the first rows
        return table.filled[name] or list(filter(str.strip, table.column(name)))

    return [
        name
        for name in table.columns
        if not is_id(name) and (cells := filled(name)) and judgements.could_judge(cells)
    ]


def _words(name: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", name.casefold())))


def owner(column: str, systems: Sequence[str]) -> str | None:
    """“GPT-4 ok” judges “GPT-4”, and “GPT-4 mini ok” does not if there is a “GPT-4 mini”."""
    return max((name for name in systems if _words(name) in _words(column)), key=len, default=None)


def guess_ratings(table: Table, systems: Sequence[str]) -> dict[str, str]:
    """The columns that are named after a system, and otherwise like a judgement."""
    found: dict[str, str] = {}
    for column in table.columns:
        if column not in systems and (system := owner(column, systems)):
            rest = set(_words(column).replace(_words(system), " ").split())
            if rest and rest <= names.JUDGING and column in rating_columns(table):
                found.setdefault(system, column)
    return found


def match_ratings(named: Sequence[str], systems: Sequence[str]) -> dict[str, str]:
    """By name, and the rest in their order if as many systems are left. Empty if that fails."""
    by_name = {system: column for column in named if (system := owner(column, systems))}
    columns = [column for column in named if column not in by_name.values()]
    others = [name for name in systems if name not in by_name]
    if columns and len(columns) != len(others):
        return {}
    return by_name | dict(zip(others, columns, strict=False))
