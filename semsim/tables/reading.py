"""The one way in for tables."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked
from semsim.tables import structured
from semsim.tables.decoding import read_lines
from semsim.tables.delimited import read_delimited
from semsim.tables.header import from_grid
from semsim.tables.table import Row, Table

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
Source: TypeAlias = "FilePath | pd.DataFrame | Table | Iterable[Any]"
"""A file, a data frame, or rows: pairs, triples with their gold, or dictionaries."""


def read_table(source: Source, second: FilePath | None = None, header: bool | None = None) -> Table:
    """`second` makes two parallel files of one text a line. `header` overrules the guess."""
    if isinstance(source, Table):
        return source
    pandas = sys.modules.get("pandas")  # slow to import, and whoever has a frame has done so
    if pandas and isinstance(source, pandas.DataFrame):
        return structured.from_frame(source)
    if not isinstance(source, str | os.PathLike):
        return _from_rows(source)
    path = _existing(source)
    if second is not None:
        return _parallel(path, _existing(second))
    with open_unpacked(path) as file:
        start = file.read(4) if path.suffix not in (".gz", ".bz2") else b""
    if start == b"PK\x03\x04":
        return structured.read_workbook(path, header)
    if start == b"PAR1":
        return structured.read_parquet(path)
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{path.name} is an old or locked Excel file. Save it as plain XLSX.")
    lines = read_lines(path)
    first = next(filter(str.strip, lines()), "").strip()
    suffixes = {suffix.lower() for suffix in path.suffixes}
    if first.startswith('{"') or suffixes & {".json", ".jsonl", ".ndjson"}:
        return structured.read_json(path.name, lines, header)
    return from_grid(path.name, read_delimited(path.name, lines), header)


def _existing(name: FilePath) -> Path:
    path = Path(name).expanduser()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError(f"There is no file {name}. Check the path.")
    if not path.is_file():
        raise InputError(f"{name} is a folder or a pipe. Name a file.")
    return path


def _from_rows(source: Iterable[Any]) -> Table:
    rows = list(source) if isinstance(source, Iterable) else [source]
    if rows and all(isinstance(row, dict) for row in rows):
        return structured.from_records("The list", lambda: rows, None)
    widths = {len(row) if isinstance(row, list | tuple) else 0 for row in rows} or {2}
    if widths not in ({2}, {3}):
        raise InputError(
            "Give a data frame, a file's path, or a list in which every item is (text_a, text_b) "
            "or every item is (text_a, text_b, gold)."
        )
    cells = [Row(list(map(structured.cell_text, row))) for row in rows]
    return Table("The list", ["text_a", "text_b", "gold"][: widths.pop()], lambda: iter(cells))


def _parallel(first: Path, second: Path) -> Table:
    sides = [read_lines(path) for path in (first, second)]
    counts = [sum(1 for _ in lines()) for lines in sides]
    used = max(
        (n for lines in sides for n, line in enumerate(lines(), 1) if line.strip()), default=0
    )
    if min(counts) < used:  # blank lines at the very end do not count
        raise InputError(
            f"{first.name} has {counts[0]:,} lines and {second.name} has {counts[1]:,}. "
            "Parallel files need one line each for every pair."
        )

    def rows() -> Iterator[Row]:
        for _, a, b in zip(range(used), sides[0](), sides[1](), strict=False):
            yield Row([a.rstrip("\r\n"), b.rstrip("\r\n")])

    return Table(f"{first.name} and {second.name}", ["text_a", "text_b"], rows)
