"""Tables from formats that have cells of their own: JSON, workbooks, Parquet and data frames."""

import datetime
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semsim.errors import InputError
from semsim.tables.columns import is_known_name
from semsim.tables.decoding import Lines
from semsim.tables.header import from_grid
from semsim.tables.table import Row, Table, unique_names

if TYPE_CHECKING:
    import pandas as pd

MAX_UNPACKED_BYTES = 500_000_000


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if value is None or str(value) in ("nan", "NaT", "<NA>", "NaN"):
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def from_frame(frame: "pd.DataFrame") -> Table:
    def rows() -> Iterator[Row]:
        return (Row(list(map(cell_text, row))) for row in frame.itertuples(index=False, name=None))

    return Table("The table", unique_names(list(map(str, frame.columns))), rows)


def from_records(name: str, records: Callable[[], Iterable[Any]], header: bool | None) -> Table:
    """From objects with named fields, or from lists of cells."""
    kinds = {dict if isinstance(r, dict) else isinstance(r, list | tuple) for r in records()}
    if kinds <= {True}:
        return from_grid(name, lambda: (list(map(cell_text, r)) for r in records()), header)
    if kinds != {dict}:
        raise InputError(f'{name} must hold one record for each pair: {{"text_a": …, "text_b": …}}')
    keys = list(dict.fromkeys(key for record in records() for key in record))

    def rows() -> Iterator[Row]:
        return (Row([cell_text(record.get(key)) for key in keys]) for record in records())

    return Table(name, unique_names(list(map(str, keys))), rows)


def read_json(name: str, lines: Lines, header: bool | None) -> Table:
    def line_records() -> Iterator[Any]:
        for number, line in enumerate(lines(), 1):
            if line.strip():
                yield _parse(name, line, number)

    first_two = list(islice(filter(str.strip, lines()), 2))
    try:
        is_lines = len(first_two) == 2 and isinstance(json.loads(first_two[0]), dict | list)
    except (ValueError, RecursionError):
        is_lines = False
    if is_lines:
        return from_records(name, line_records, header)
    content = _parse(name, "".join(lines()), 1)
    if isinstance(content, dict):
        content = _unwrap(content)
    return from_records(name, lambda: content if isinstance(content, list) else [content], header)


def _parse(name: str, text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1 if text.count("\n") > 1 else 0
        reason = getattr(error, "msg", "nested too deeply")
        raise InputError(f"{name} is not valid JSON at line {line}: {reason}. Mend it.") from error


def _unwrap(content: dict[str, Any]) -> list[Any]:
    """The records of an object that holds them in one list, by column or by id."""
    values = list(content.values())
    if set(content) >= {"columns", "data"}:
        return [dict(zip(content["columns"], row, strict=False)) for row in content["data"]]
    nested = [v for v in values if isinstance(v, list) and v and isinstance(v[0], dict | list)]
    if len(nested) == 1:
        return nested[0]
    if all(isinstance(v, list) for v in values) and len(set(map(len, values))) == 1:
        return [dict(zip(content, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(value, dict) for value in values):
        if any(map(is_known_name, content)):
            ids = dict.fromkeys(key for column in values for key in column)
            return [{name: column.get(key) for name, column in content.items()} for key in ids]
        return [{"id": key, **record} for key, record in content.items()]
    return [content]


def check_size(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than {MAX_UNPACKED_BYTES / 1e6:.0f} MB, which is the limit. "
            "Split it, or give it to the semsim command as CSV, which may have any size."
        )


def read_workbook(path: Path, header: bool | None) -> Table:
    import openpyxl
    from openpyxl.utils.escape import unescape

    try:
        with zipfile.ZipFile(path) as archive:
            check_size(path.name, sum(member.file_size for member in archive.infolist()))
        sheets = {}
        with path.open("rb") as file:
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs record them wrongly
                cells = ([unescape(cell_text(v)) for v in row] for row in sheet.values)
                sheets[sheet.title] = [row for row in cells if any(row)]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{path.name} is not a readable workbook. Save it again as XLSX."
        ) from error

    def promise(title: str) -> tuple[bool, bool]:
        rows = sheets[title][:20]
        return any(sum(map(is_known_name, r)) > 1 for r in rows), any(len(r) > 1 for r in rows)

    title = max(sheets, key=promise)
    width = max(map(len, sheets[title]), default=0)
    check_size(path.name, 8 * width * len(sheets[title]))  # one stray cell far right widens all
    grid = [row + [""] * (width - len(row)) for row in sheets[title]]
    table = from_grid(path.name, lambda: iter(grid), header)
    others = [other for other, rows in sheets.items() if rows and other != title]
    note = (f'Read the sheet "{title}", and not: {", ".join(others)}.',) * bool(others)
    return Table(table.name, table.columns, table.rows, table.notes + note)


def read_parquet(path: Path) -> Table:
    import pyarrow
    from pyarrow import parquet

    def batches() -> Iterator[Any]:
        try:
            with parquet.ParquetFile(path) as file:
                for group in range(file.num_row_groups):
                    check_size(path.name, file.metadata.row_group(group).total_byte_size)
                yield file.schema_arrow.names
                yield from file.iter_batches(100)
        except (pyarrow.ArrowException, OSError) as error:
            raise InputError(f"{path.name} is not readable Parquet. Write it again.") from error

    def rows() -> Iterator[Row]:
        for batch in islice(batches(), 1, None):
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield Row(list(map(cell_text, cells)))

    return Table(path.name, unique_names(next(batches())), rows)
