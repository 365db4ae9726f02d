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

MOST_ROWS = 500_000
_LINES_PER_ROW = 10  # a cell, or a record in JSON, may take several
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl")
NO_HEADER = 0

Files = Sequence[tuple[str, bytes]]
"""Each one's name and content."""


class ReadOptions(NamedTuple):
    """The visitor's overrides of the inferred sheet, header row, encoding and join."""

    sheet: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    join: str | None = None


_GUESSED = ReadOptions()


@contextmanager
def _on_disk(files: Files) -> Iterator[list[Path]]:
    check_size("The upload", sum(len(content) for _, content in files))
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (name, content) in enumerate(files, 1):
            paths.append(
                Path(folder, f"file {number}", Path(name).name[-60:].lstrip(".") or "upload")
            )
            paths[-1].parent.mkdir()
            paths[-1].write_bytes(content)
            _check_unpacked(paths[-1])
        yield paths


def sheets_in(files: Files) -> list[str]:
    if len(files) > 1 or not files[0][1].startswith(WORKBOOK):
        return []
    with _on_disk(files) as paths:
        return sheet_names(paths[0])


def read_upload(files: Files, reading: ReadOptions = _GUESSED, is_audit: bool = False) -> Table:
    with _on_disk(files) as paths:
        tables = [path.name for path in paths if path.suffix.lower() in _TABLE_SUFFIXES]
        if len(paths) == 1 or (tables and len(paths) == 2):
            header = False if reading.header_row == NO_HEADER else None
            second = next(iter(paths[1:]), None)
            audited = Named() if is_audit else None
            table = read_table(paths[0], second, header, audited=audited, **reading._asdict())
            table = with_paths(table, leaf_paths(table))  # so that the form can offer them
            rows = list(_within_limits(table))
            return replace(table, rows=lambda: iter(rows))
        if tables:
            raise InputError(f"{tables[0]} is a table. Upload one table, or two to be joined.")
        sides = [read_table(paths[0], path, encoding=reading.encoding) for path in paths[1:]]
        columns = [sides[0].column("text_a"), *(side.column("text_b") for side in sides)]
        rows = [Row(list(cells)) for cells in zip_longest(*columns, fillvalue="")]
        _check_rows(paths[0].name, len(rows))
        names = unique_names([path.stem for path in paths])
        notes = tuple(dict.fromkeys(note for side in sides for note in side.notes))
        return Table(", ".join(path.name for path in paths), names, lambda: iter(rows), notes)


def _check_unpacked(path: Path) -> None:
    """Count bytes and lines at the speed of unpacking, before any of them is read as a table."""
    size = lines = 0
    with open_unpacked(path) as file, suppress(OSError, EOFError, zlib.error):  # the reader tells
        is_text = file.read(4) not in (WORKBOOK, PARQUET)
        while is_text and (block := file.read(1 << 20)):
            size, lines = size + len(block), lines + max(block.count(b"\n"), block.count(b"\r"))
            check_size(path.name, size)
            _check_rows(path.name, lines // _LINES_PER_ROW)


def _within_limits(table: Table) -> Iterator[Row]:
    size = 0
    for number, row in enumerate(table.rows(), 1):
        size += weight(row.cells) + 100 * sum(isinstance(cell, Typed) for cell in row.cells)
        check_size(table.name, size)
        _check_rows(table.name, number)
        yield row


def _check_rows(name: str, count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(
            f"{name} has more than {MOST_ROWS:,} rows, which is the limit for an upload. "
            "Split it, or use `semsim score` or `semsim evaluate`."
        )
