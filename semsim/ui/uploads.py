"""From uploaded files to a table in memory."""

import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked
from semsim.workflows.tables import Named, Row, Table, read_table
from semsim.workflows.tables.limits import check_size, weight
from semsim.workflows.tables.paths import leaf_paths, with_paths
from semsim.workflows.tables.reading import PARQUET, WORKBOOK
from semsim.workflows.tables.table import Typed, unique_names
from semsim.workflows.tables.workbook import sheet_names

# An upload is held in memory whole, so its rows are limited. The commands stream larger files.
MOST_ROWS = 500_000
# The header row that stands for a table without one.
NO_HEADER = 0

# Lines allowed for a row before the file is parsed. A cell, or a record in JSON, may take several.
_LINES_PER_ROW = 10
# A rough allowance for the memory that a typed cell takes beyond its text.
_BYTES_PER_TYPED_CELL = 100
# How much is unpacked between two checks of the size.
_BLOCK_BYTES = 1 << 20
# Characters kept of an upload's name, since file systems limit a name's length.
_LONGEST_NAME = 60
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")

# Each file's name and content.
Files = Sequence[tuple[str, bytes]]


class ReadOptions(NamedTuple):
    """The visitor's overrides of the inferred sheet, header row, encoding and join."""

    sheet: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    join: str | None = None


_GUESSED = ReadOptions()


@contextmanager
def on_disk(files: Files) -> Iterator[list[Path]]:
    """Write the files into a temporary folder, check their sizes, and yield their paths."""
    check_size("The upload", sum(len(content) for _, content in files))
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (name, content) in enumerate(files, 1):
            safe_name = Path(name).name[-_LONGEST_NAME:].lstrip(".") or "upload"
            path = Path(folder, f"file {number}", safe_name)
            path.parent.mkdir()
            path.write_bytes(content)
            _check_unpacked(path)
            paths.append(path)
        yield paths


def sheets_in(files: Files) -> list[str]:
    """Return the names of the sheets if the upload is one workbook, or else none."""
    _, content = files[0]
    if len(files) > 1 or not content.startswith(WORKBOOK):
        return []
    with on_disk(files) as paths:
        return sheet_names(paths[0])


def read_upload(files: Files, reading: ReadOptions = _GUESSED, is_audit: bool = False) -> Table:
    """Return the table that one file, two joined tables or several text files make."""
    with on_disk(files) as paths:
        table_names = [path.name for path in paths if path.suffix.lower() in _TABLE_SUFFIXES]
        if len(paths) == 1 or (table_names and len(paths) == 2):
            return _read_tables(paths, reading, is_audit)
        if table_names:
            raise InputError(f"{table_names[0]} is a table. Upload one table, or two to be joined.")
        return _read_text_files(paths, reading.encoding)


def _read_tables(paths: list[Path], reading: ReadOptions, is_audit: bool) -> Table:
    """Return one table, or two joined, with the rows in memory."""
    second = paths[1] if len(paths) == 2 else None
    header = False if reading.header_row == NO_HEADER else None
    audited = Named() if is_audit else None
    table = read_table(paths[0], second, header, audited=audited, **reading._asdict())
    table = with_paths(table, leaf_paths(table))  # so that the form can offer them
    rows = list(_within_limits(table))
    return replace(table, rows=lambda: iter(rows))


def _read_text_files(paths: list[Path], encoding: str | None) -> Table:
    """Return a table with a column for each file, and a row for each line."""
    reference, *outputs = paths
    pairings = [read_table(reference, output, encoding=encoding) for output in outputs]
    columns = [pairings[0].column("text_a")]
    columns += [pairing.column("text_b") for pairing in pairings]
    rows = [Row(list(cells)) for cells in zip_longest(*columns, fillvalue="")]
    _check_rows(reference.name, len(rows))
    names = unique_names([path.stem for path in paths])
    notes = tuple(dict.fromkeys(note for pairing in pairings for note in pairing.notes))
    return Table(", ".join(path.name for path in paths), names, lambda: iter(rows), notes)


def _check_unpacked(path: Path) -> None:
    """Count bytes and lines at the speed of unpacking, before any of them is read as a table."""
    size = 0
    lines = 0
    # A damaged file is left to the reader, which says what is wrong with it.
    with open_unpacked(path) as file, suppress(OSError, EOFError, zlib.error):
        if file.read(4) in (WORKBOOK, PARQUET):
            return
        while block := file.read(_BLOCK_BYTES):
            size += len(block)
            lines += max(block.count(b"\n"), block.count(b"\r"))
            check_size(path.name, size)
            _check_rows(path.name, lines // _LINES_PER_ROW)


def _within_limits(table: Table) -> Iterator[Row]:
    """Yield the table's rows, and raise an error as soon as they are too many or too large."""
    size = 0
    for number, row in enumerate(table.rows(), 1):
        typed_cells = sum(isinstance(cell, Typed) for cell in row.cells)
        size += weight(row.cells) + _BYTES_PER_TYPED_CELL * typed_cells
        check_size(table.name, size)
        _check_rows(table.name, number)
        yield row


def _check_rows(name: str, count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(
            f"{name} has more than {MOST_ROWS:,} rows, which is the limit for an upload. "
            "Split it, or use `semsim score` or `semsim evaluate`."
        )
