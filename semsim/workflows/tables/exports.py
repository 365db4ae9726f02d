"""Recognises the files of other evaluation tools, which `exports.toml` describes."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from semsim.errors import InputError
from semsim.workflows.tables import names, paths
from semsim.workflows.tables.cells import extracted, listed
from semsim.workflows.tables.table import Table, TextList
from semsim.workflows.tables.unwrapping import unwrapped

Tool = dict[str, Any]

TOOLS: dict[str, Tool] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
RECORD_PATHS = [path for tool in TOOLS.values() for path in tool.get("records", ())]
_USUAL = {
    "output": [*names.OUTPUTS, *names.EITHER, names.CHATS],
    "reference": [*names.REFERENCES, *names.EITHER, *names.OUTPUTS, names.CHATS],
    "source": names.SOURCES,
    "question": [*names.QUESTION_RANKS, names.CHATS],
}


def recognised(table: Table, has_named_columns: bool = False) -> Table:
    """Return the table with the columns and roles that its tool gives it, if that is known."""
    for title, tool in TOOLS.items():
        if "sign" in tool and not any(_matching(table, sign) for sign in tool["sign"]):
            continue
        roles = {role: _find(table, role, tool.get(role, ())) for role in _USUAL}
        if not roles["output"]:
            continue
        if not has_named_columns:
            _check_for_text(table, title, tool)
        used = [name for columns in roles.values() for name in columns]
        table = paths.with_paths(table, used)
        patterns = tool.get("others", ["*"])
        others = [
            name
            for name in table.columns
            if any(fnmatchcase(name, pattern) for pattern in patterns)
        ]
        layout = (*table.layout, f"as from {title}")
        table = replace(table, hints=roles | {"other": others}, layout=layout, tool=title)
        return _without_repeats(unwrapped(table, _readers(table, tool)), tool)
    return table


def _matching(table: Table, pattern: str) -> list[str]:
    """Return the columns, and the paths into their cells, that fit the pattern."""
    first, *rest = re.split("[*?]", pattern)
    expression = ".+".join(map(re.escape, [first, *rest]))
    columns = [name for name in table.columns if re.fullmatch(expression, name, re.DOTALL)]
    if rest and first.endswith("."):
        return columns + paths.leaves_under(table, first.removesuffix("."))
    if not columns and any(paths.sampled(table, pattern)):
        return [pattern]
    return columns


def _find(table: Table, role: str, patterns: Sequence[str]) -> list[str]:
    """Return the columns for a role. An output counts even if it is empty, and nothing else."""
    for pattern in patterns:
        fitting = _matching(table, pattern)
        if role != "output":
            fitting = [name for name in fitting if table.filled.get(name, True)]
        if "." in pattern:
            last_steps = {name: names.plain(name.rpartition(".")[2]) for name in fitting}
            for rank in _USUAL[role]:
                if usual := [name for name in fitting if last_steps[name] in rank]:
                    return usual
        if fitting and "?" not in pattern:
            return fitting
    return []


def _check_for_text(table: Table, title: str, tool: Tool) -> None:
    """Raise if the tool's file holds no generated text."""
    for path, pattern in tool.get("textless", {}).items():
        if all(re.fullmatch(pattern, cell) for cell in paths.sampled(table, path)):
            raise InputError(
                f"{table.name} is from {title}, and holds log-likelihoods and no generated text. "
                "Give the samples of a task that generates its answers."
            )


def _readers(table: Table, tool: Tool) -> dict[str, Callable[[str], str]]:
    """Return, for each column with a role, the function that takes the texts from a cell."""
    readers: dict[str, Callable[[str], str]] = {}
    for role in ("source", "reference", "output"):
        wrapping = tool.get("wrapping", {}).get(role)
        separator = tool.get("separator") if role == "source" and table.is_flat else None
        read = partial(_texts_in, wrapping, separator, role != "output")
        readers |= dict.fromkeys(table.hints[role], read)
    return readers


def _texts_in(wrapping: str | None, separator: str | None, may_be_list: bool, cell: str) -> str:
    if isinstance(cell, TextList):
        return cell
    if may_be_list and isinstance(texts := listed(cell), TextList):
        return extracted(texts.texts, cell)
    if wrapping and (wrapped := re.fullmatch(wrapping, cell, re.DOTALL)):
        return extracted(wrapped[1] or "", cell)
    if separator and separator in cell:
        return extracted(cell.split(separator), cell)
    return cell


def _without_repeats(table: Table, tool: Tool) -> Table:
    """Keep the rows of the one filter that most often found an answer."""
    column = tool.get("repeats", {}).get("column")
    if column not in table.columns:
        return table
    place = table.columns.index(column)
    output = table.columns.index(table.hints["output"][0])
    answers = Counter[str]()
    for row in table.rows():
        answers[row.cells[place]] += row.cells[output] != tool["repeats"]["miss"]
    if len(answers) < 2:
        return table
    kept, *others = (name for name, _ in answers.most_common())
    note = (
        f'Each question is logged once for each {column}. Read the rows of "{kept}", which finds '
        f"an answer most often, and left out those of {', '.join(others)}."
    )
    return replace(
        table,
        rows=lambda: (row for row in table.rows() if row.cells[place] == kept),
        notes=(*table.notes, note),
    )
