"""From uploaded files to a table in memory."""

import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from semsim.errors import InputError
from semsim.runtime.files import open_unpacked
from semsim.tables import Row, Table, read_table
from semsim.tables.structured import check_size
from semsim.tables.table import unique_names

MOST_ROWS = 500_000
_LINES_PER_ROW = 10  # a cell, or a record in JSON, may take several
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")


def read_upload(files: Sequence[tuple[str, bytes]], header: bool | None = None) -> Table:
    check_size("The upload", sum(len(content) for _, content in files))
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (name, content) in enumerate(files):
            paths.append(Path(folder, str(number), Path(name).name[-100:].lstrip(".") or "upload"))
            paths[-1].parent.mkdir()
            paths[-1].write_bytes(content)
            _check_unpacked(paths[-1])
        if len(paths) == 1:
            table = read_table(paths[0], header=header)
            rows = list(_within_limits(table))
            return Table(table.name, table.columns, lambda: iter(rows), table.notes)
        if tables := [path.name for path in paths if path.suffix.lower() in _TABLE_SUFFIXES]:
            raise InputError(
                f"{tables[0]} is a table. Upload one table at a time; remove the rest."
            )
        sides = [read_table(paths[0], path) for path in paths[1:]]
        columns = [sides[0].column("text_a"), *(side.column("text_b") for side in sides)]
        rows = [Row(list(cells)) for cells in zip_longest(*columns, fillvalue="")]
        _check_rows(paths[0].name, len(rows))
        names = unique_names([path.stem for path in paths])
        return Table(", ".join(path.name for path in paths), names, lambda: iter(rows))


def _check_unpacked(path: Path) -> None:
    """Count bytes and lines at the speed of unpacking, before any of them is read as a table."""
    size = lines = 0
    with open_unpacked(path) as file, suppress(OSError, EOFError, zlib.error):  # the reader tells
        is_text = file.read(4) not in (b"PK\x03\x04", b"PAR1")
        while is_text and (block := file.read(1 << 20)):
            size, lines = size + len(block), lines + max(block.count(b"\n"), block.count(b"\r"))
            check_size(path.name, size)
            _check_rows(path.name, lines // _LINES_PER_ROW)


def _within_limits(table: Table) -> Iterator[Row]:
    size = 0
    for number, row in enumerate(table.rows(), 1):
        size += sum(map(len, row.cells)) + 8 * len(row.cells)
        check_size(table.name, size)
        _check_rows(table.name, number)
        yield row


def _check_rows(name: str, count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(
            f"{name} has more than {MOST_ROWS:,} rows, which is the limit for an upload. "
            "Split it, or use `semsim score` or `semsim evaluate`."
        )
