"""The one way in for tables."""

import atexit
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from semsim.errors import InputError
from semsim.runtime.files import cannot_read
from semsim.tables import records
from semsim.tables.cells import cell_of
from semsim.tables.decoding import TextFile
from semsim.tables.delimited import read_delimited
from semsim.tables.header import Header, from_grid
from semsim.tables.table import Row, Table
from semsim.tables.workbook import read_workbook

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | os.PathLike[str]
Source: TypeAlias = "FilePath | pd.DataFrame | Table | Iterable[Any]"
"""A file, a data frame, or rows: pairs, triples with their gold, or dictionaries."""

WORKBOOK, PARQUET, _OLD_WORKBOOK = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\[\s*"')


def read_table(
    source: Source,
    second: FilePath | None = None,
    header: bool | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    named: Iterable[object] = (),
) -> Table:
    """`second` makes two parallel files of one text a line. The other arguments overrule guesses.

    `named` are the columns that the user asked for, singly or in lists; they show up the header.
    """
    if isinstance(source, Table):
        return source
    if not isinstance(header, bool | None):
        raise InputError("Say whether there is a header with `header=True` or `header=False`")
    pandas = sys.modules.get("pandas")  # slow to import, and whoever has a frame has done so
    if pandas and isinstance(source, pandas.DataFrame):
        return records.from_frame(source)
    if not isinstance(source, str | os.PathLike):
        return _from_rows(source)
    path = _on_disk(source)
    start = _signature(path)
    if sheet and start != WORKBOOK:
        raise InputError(f"{path.name} is no workbook, so it has no sheets. Leave out `sheet=`")
    if second is not None:
        return _parallel(TextFile(path, encoding), TextFile(_on_disk(second), encoding))
    names = [str(name) for one in named if one for name in np.ravel(np.array(one, object))]
    wanted = Header(header, header_row, names)
    if start == WORKBOOK:
        return read_workbook(path, sheet, wanted)
    if start == PARQUET:
        return records.read_parquet(path)
    if start == _OLD_WORKBOOK:
        raise InputError(f"{path.name} is an old or locked Excel file. Save it as plain XLSX.")
    file = TextFile(path, encoding)
    suffixes = {suffix.lower() for suffix in path.suffixes}
    if _JSON.match(file.start) or suffixes & {".json", ".jsonl", ".ndjson"}:
        table = records.read_json(file, wanted)
    else:
        table = from_grid(path.name, read_delimited(file), wanted)
    return replace(table, notes=file.notes + table.notes)


def _on_disk(name: FilePath) -> Path:
    """A table is read more than once, so what comes through a pipe is kept in a file."""
    path, is_standard_input = Path(os.path.expanduser(name)), os.fspath(name) == "-"  # noqa: PTH111
    if not is_standard_input:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"There is no file {name}. Check the path.")
        if path.is_file():
            return path
        if not path.is_fifo():
            raise InputError(f"{name} is a folder or a device. Name a file.")
    folder = tempfile.mkdtemp(prefix="semsim-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(folder, "standard input" if is_standard_input else path.name)
    with copy.open("wb") as file:
        if is_standard_input:
            shutil.copyfileobj(sys.stdin.buffer, file)
        else:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, file)
    return copy


def _signature(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(4)
    except OSError as error:
        raise cannot_read(path, error) from error


def _from_rows(source: Iterable[Any]) -> Table:
    rows = list(source) if isinstance(source, Iterable) else [source]
    if rows and all(isinstance(row, Mapping) for row in rows):
        return records.from_records("The list", lambda: map(dict, rows), Header())
    rows = [row.tolist() if isinstance(row, np.ndarray) else row for row in rows]
    widths = {len(row) if isinstance(row, list | tuple) else 0 for row in rows} or {2}
    if widths not in ({2}, {3}):
        raise InputError(
            "Give a data frame, a file's path, or a list in which every item is (text_a, text_b) "
            "or every item is (text_a, text_b, gold)."
        )
    cells = [Row(list(map(cell_of, row))) for row in rows]
    return Table("The list", ["text_a", "text_b", "gold"][: widths.pop()], lambda: iter(cells))


def _parallel(first: TextFile, second: TextFile) -> Table:
    counts = [sum(1 for _ in file.lines()) for file in (first, second)]
    filled = (n for f in (first, second) for n, line in enumerate(f.lines(), 1) if line.strip())
    used = max(filled, default=0)
    if min(counts) < used:  # blank lines at the very end do not count
        raise InputError(
            f"{first.name} has {counts[0]:,} lines and {second.name} has {counts[1]:,}. "
            "Parallel files need one line each for every pair."
        )

    def rows() -> Iterator[Row]:
        for _, a, b in zip(range(used), first.lines(), second.lines(), strict=False):
            yield Row([a.rstrip("\r\n"), b.rstrip("\r\n")])

    name = f"{first.name} and {second.name}"
    return Table(name, ["text_a", "text_b"], rows, first.notes + second.notes)
