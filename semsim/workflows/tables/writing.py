"""Writes rows as they come, in the format of a file name's extension."""

import codecs
import csv
import io
import json
import math
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from semsim.errors import InputError
from semsim.workflows.tables.cells import as_given, cell_of, defuse, value_of, whole_characters
from semsim.workflows.tables.numbers import is_missing, is_numeric
from semsim.workflows.tables.parquet_files import write_parquet
from semsim.workflows.tables.table import Table

FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")

Rows = Iterable[Sequence[Any]]
"""Cells are a table's, or floats, lists of records, or None for a missing number."""

_CANONICAL_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{1,17})?", re.ASCII)
_WORKBOOK_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

# Excel's limits.
_WORKBOOK_ROWS = 1_048_575  # below the header
WORKBOOK_CELL = 32_767  # characters
_WORKBOOK_NUMBER = 1e15  # a larger one would lose digits


def format_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".").replace("ndjson", "jsonl")
    if extension not in FORMATS:
        raise InputError(f"Cannot tell the format of {path.name}. End it in .{', .'.join(FORMATS)}")
    return extension


def write_table(
    file: BinaryIO,
    kind: str,
    columns: Sequence[str],
    rows: Rows,
    numeric: Collection[str] = (),
    raw: bool = False,
    types: Sequence[Any] = (),
    marks_unicode: bool = False,
) -> None:
    """Write the rows in the format `kind`, which is one of `FORMATS`.

    In the `numeric` columns, JSON and workbooks get a number wherever that loses nothing.
    `types` are those of the first columns, if they came from Parquet. `marks_unicode` gives CSV
    that is not all ASCII the byte-order mark by which a spreadsheet knows UTF-8.
    """
    rows = (list(map(as_given, row)) for row in rows)
    if kind == "parquet":
        write_parquet(file, columns, rows, types)
    elif kind in ("csv", "tsv"):
        with _with_byte_order_mark(file) if marks_unicode else nullcontext(file) as target:
            _write_delimited(target, "," if kind == "csv" else "\t", columns, rows, raw)
    else:
        are_numeric = [name in numeric and n >= len(types) for n, name in enumerate(columns)]
        rows = (_with_numbers(row, are_numeric) for row in rows)
        if kind == "xlsx":
            _write_workbook(file, columns, rows)
        else:
            _write_json(file, columns, rows, as_list=kind == "json")


@contextmanager
def _with_byte_order_mark(file: BinaryIO) -> Iterator[BinaryIO]:
    """Yield a scratch file. At the end it is copied to `file`, after a mark if it needs one."""
    with tempfile.TemporaryFile() as scratch:
        yield scratch
        scratch.seek(0)
        if not all(map(bytes.isascii, scratch)):
            file.write(codecs.BOM_UTF8)
        scratch.seek(0)
        shutil.copyfileobj(scratch, file)


@contextmanager
def _as_utf8(file: BinaryIO) -> Iterator[io.TextIOWrapper]:
    """Yield the file as text, and leave it open afterwards."""
    text = io.TextIOWrapper(file, "utf-8", errors="replace", newline="", write_through=True)
    try:
        yield text
    finally:
        text.detach()


def _write_delimited(
    file: BinaryIO, delimiter: str, columns: Sequence[str], rows: Rows, raw: bool
) -> None:
    with _as_utf8(file) as text:
        writer = csv.writer(text, delimiter=delimiter)
        for row in chain([columns], rows):
            cells = map(_flat, row)
            writer.writerow(cells if raw else map(defuse, cells))


def _write_json(file: BinaryIO, columns: Sequence[str], rows: Rows, as_list: bool) -> None:
    """Write a record on each line. With `as_list`, the lines together are one JSON list."""
    with _as_utf8(file) as text:
        if as_list:
            text.write("[\n")
        for number, row in enumerate(rows):
            record = dict(zip(columns, map(for_json, row), strict=True))
            line = json.dumps(record, ensure_ascii=False, default=cell_of)
            comma = "," if as_list and number > 0 else ""
            text.write(f"{comma}{whole_characters(line)}\n")
        if as_list:
            text.write("]\n")


def _with_numbers(row: Sequence[Any], are_numeric: Sequence[bool]) -> list[Any]:
    flagged = zip(row, are_numeric, strict=True)
    return [_as_number(cell) if is_number else cell for cell, is_number in flagged]


def _flat(cell: Any) -> Any:
    """Return the cell for a format whose cells hold no lists, and whose readers know no NaN."""
    if isinstance(cell, float) and not math.isfinite(cell):
        return None
    return cell_of(cell) if isinstance(cell, list | dict) else cell


def for_json(cell: Any) -> Any:
    value = value_of(cell)
    if isinstance(value, dict):
        return {str(key): for_json(child) for key, child in value.items()}
    if isinstance(value, list | tuple):
        return list(map(for_json, value))
    return _flat(value.item() if isinstance(value, np.generic) else value)


def exact_numbers(table: Table) -> set[str]:
    """Return the columns whose every cell, as a number, is written as it was typed."""
    places = {place for place, cells in enumerate(table.filled.values()) if is_numeric(cells)}
    for row in table.rows() if places else ():
        places -= {place for place in places if _is_inexact(row.cells[place])}
    return {table.columns[place] for place in places}


def _is_inexact(cell: str) -> bool:
    is_text = type(cell) is str and not is_missing(cell)
    return is_text and isinstance(_as_number(cell), str)


def _as_number(cell: Any) -> Any:
    """Return the cell as a number if that is written just the same, or else as it is."""
    if type(cell) is not str or not _CANONICAL_NUMBER.fullmatch(cell):
        return cell
    number = float(cell) if "." in cell else int(cell)
    return number if str(number) == cell else cell


def _write_workbook(file: BinaryIO, columns: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("semsim")
    sheet.freeze_panes = "A2"

    def cell(given: Any) -> Any:
        value = value_of(given)
        if value is None or (isinstance(value, int | float) and abs(value) < _WORKBOOK_NUMBER):
            return value
        text = cell_of(given)
        escaped = _WORKBOOK_ESCAPES.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        if len(escaped) > WORKBOOK_CELL:
            raise InputError("A text is longer than a workbook's cell can be. Write CSV instead.")
        made = WriteOnlyCell(sheet, escaped)
        made.data_type = "s"  # never a formula
        return made

    try:
        sheet.append(list(map(cell, columns)))
        for number, row in enumerate(rows):
            if number == _WORKBOOK_ROWS:
                raise InputError("There are more rows than a workbook can hold. Write CSV instead.")
            sheet.append(list(map(cell, row)))
    finally:
        workbook.save(file)
