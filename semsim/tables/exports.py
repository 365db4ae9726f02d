"""Recognises the files of other evaluation tools, which `exports.toml` describes."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from semsim.tables import names, paths
from semsim.tables.cells import extracted
from semsim.tables.table import Row, Table, TextList

_TOOLS: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
RECORD_PATHS = [tool["records"] for tool in _TOOLS.values() if "records" in tool]
_USUAL = {
    "output": [*names.OUTPUTS, *names.EITHER],
    "reference": [*names.REFERENCES, *names.EITHER, *names.OUTPUTS],
    "source": names.SOURCES,
    "question": names.QUESTION_RANKS,
}


def _matching(pattern: str, offered: Sequence[str]) -> list[str]:
    expression = ".+".join(map(re.escape, re.split("[*?]", pattern)))
    return [name for name in offered if re.fullmatch(expression, name, re.DOTALL)]


def _find(role: str, patterns: Sequence[str], offered: Sequence[str]) -> list[str]:
    for pattern in patterns:
        fitting = _matching(pattern, offered)
        last = {name: names.plain(name.rpartition(".")[2]) for name in fitting}
        usual = ([name for name in fitting if last[name] in rank] for rank in _USUAL[role])
        if found := next(filter(None, usual), []) or fitting * ("?" not in pattern):
            return found
    return []


def recognised(table: Table) -> Table:
    """With the columns and the roles that its tool gives it, if it is from one that is known."""
    offered = [name for name, cells in table.filled.items() if cells] + paths.leaf_paths(table)
    for title, tool in _TOOLS.items():
        roles = {role: _find(role, tool.get(role, ()), offered) for role in _USUAL}
        if roles["output"] and _matching(tool.get("sign", "*"), [*table.columns, *offered]):
            table = paths.with_paths(table, (name for own in roles.values() for name in own))
            table = replace(table, hints=roles, layout=(*table.layout, f"as from {title}"))
            return _unpacked(table, tool)
    return table


def _unpacked(table: Table, tool: dict[str, Any]) -> Table:
    outputs, sources = (
        list(map(table.columns.index, table.hints[k])) for k in ("output", "source")
    )

    def rows() -> Iterator[Row]:
        for row in table.rows():
            cells = list(row.cells)
            for place in outputs if "wrapping" in tool else ():
                if wrapped := re.fullmatch(tool["wrapping"], cells[place], re.DOTALL):
                    cells[place] = extracted(wrapped[1] or "", cells[place])
            for place in sources if "separator" in tool and table.is_flat else ():
                if tool["separator"] in cells[place] and not isinstance(cells[place], TextList):
                    cells[place] = extracted(cells[place].split(tool["separator"]), cells[place])
            yield row._replace(cells=cells)

    return replace(table, rows=rows)
