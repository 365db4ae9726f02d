"""Writes rows as they come, in the format of a file name's extension."""

import codecs
import csv
import io
import json
import math
import pickle
import re
import shutil
import tempfile
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from semsim.errors import InputError
from semsim.workflows.tables.cells import as_given, cell_of, defuse, value_of, whole_characters
from semsim.workflows.tables.numbers import is_missing, is_numeric
from semsim.workflows.tables.records import arrow_array
from semsim.workflows.tables.table import Table

FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")

Rows = Iterable[Sequence[Any]]
"""Cells are a table's, or floats, lists of records, or None for a missing number."""

_CANONICAL_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{1,17})?", re.ASCII)
_WORKBOOK_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WORKBOOK_ROWS, WORKBOOK_CELL = 1_048_575, 32_767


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
    """In the `numeric` columns, JSON and workbooks get a number wherever that loses nothing.

    `types` are those of the first columns, if they came from Parquet. `marks_unicode` gives CSV
    that is not all ASCII the byte-order mark by which a spreadsheet knows UTF-8.
    """
    rows = (list(map(as_given, row)) for row in rows)
    if kind == "parquet":
        return _write_parquet(file, columns, rows, types)
    if kind not in ("csv", "tsv"):
        typed = [name in numeric and place >= len(types) for place, name in enumerate(columns)]
        rows = (
            [_as_number(c) if t else c for c, t in zip(row, typed, strict=True)] for row in rows
        )
    if kind == "xlsx":
        return _write_workbook(file, columns, rows)
    if kind in ("csv", "tsv") and marks_unicode:
        with tempfile.TemporaryFile() as scratch:  # whether the mark is needed shows at the end
            write_table(scratch, kind, columns, rows, raw=raw)
            scratch.seek(0)
            is_ascii = all(map(bytes.isascii, scratch))
            scratch.seek(0)
            file.write(b"" if is_ascii else codecs.BOM_UTF8)
            return shutil.copyfileobj(scratch, file)
    text = io.TextIOWrapper(file, "utf-8", errors="replace", newline="", write_through=True)
    try:
        if kind in ("csv", "tsv"):
            writer = csv.writer(text, delimiter="," if kind == "csv" else "\t")
            for row in chain([columns], rows):
                cells = map(_flat, row)
                writer.writerow(cells if raw else map(defuse, cells))
        else:
            is_list = kind == "json"
            text.write("[\n" * is_list)
            for number, row in enumerate(rows):
                record = dict(zip(columns, map(for_json, row), strict=True))
                line = json.dumps(record, ensure_ascii=False, default=cell_of)
                text.write(f"{',' * (is_list and number > 0)}{whole_characters(line)}\n")
            text.write("]\n" * is_list)
    finally:
        text.detach()
    return None


def _flat(cell: Any) -> Any:
    """For formats whose cells hold no lists, and whose readers know no NaN."""
    if isinstance(cell, float) and not math.isfinite(cell):
        return None
    return cell_of(cell) if isinstance(cell, list | dict) else cell


def for_json(cell: Any) -> Any:
    value = value_of(cell)
    if isinstance(value, dict):
        return {str(key): for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(for_json, value))
    return _flat(value.item() if isinstance(value, np.generic) else value)


def exact_numbers(table: Table) -> set[str]:
    """The columns of which every cell, as a number, would be written just as it was typed."""
    places = {place for place, cells in enumerate(table.filled.values()) if is_numeric(cells)}
    for row in table.rows() if places else ():
        places -= {k for k in places if _is_inexact(row.cells[k])}
    return {table.columns[place] for place in places}


def _is_inexact(cell: str) -> bool:
    is_text = type(cell) is str and not is_missing(cell)
    return is_text and isinstance(_as_number(cell), str)


def _as_number(cell: Any) -> Any:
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
        if value is None or (isinstance(value, int | float) and abs(value) < 1e15):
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


def _write_parquet(
    file: BinaryIO, columns: Sequence[str], rows: Rows, given: Sequence[Any]
) -> None:
    """A column's type can depend on its last row, so the rows wait in a scratch file."""
    import pyarrow
    from pyarrow import parquet

    types = [*(own.type for own in given), *[pyarrow.null()] * (len(columns) - len(given))]
    as_text, blocks, remaining = set[int](), 0, iter(rows)
    with tempfile.TemporaryFile() as scratch:
        while block := list(zip(*islice(remaining, 2000), strict=True)):
            pickle.dump(block, scratch)
            blocks += 1
            for place in set(range(len(given), len(columns))) - as_text:
                types[place] = _widened(types[place], block[place])
                if types[place] is None:
                    types[place] = pyarrow.string()
                    as_text.add(place)
        known = [pyarrow.float64() if kind == pyarrow.null() else kind for kind in types]
        schema = pyarrow.schema(zip(columns, known, strict=True))
        scratch.seek(0)
        with parquet.ParquetWriter(file, schema) as writer:
            for _ in range(blocks):
                values = [
                    list(map(_as_text if place in as_text else value_of, cells))
                    for place, cells in enumerate(pickle.load(scratch))
                ]
                values[: len(given)] = map(arrow_array, values, given)
                writer.write_table(pyarrow.table(values, schema=schema))


def _as_text(cell: Any) -> str | None:
    return None if value_of(cell) is None else cell_of(cell)


def _widened(known: Any, cells: Sequence[Any]) -> Any:
    """The Arrow type that holds these cells too, or None if Parquet has none."""
    import pyarrow

    values = list(map(value_of, cells))
    if len({isinstance(value, str) for value in values if value is not None}) > 1:
        return None  # Arrow would take a string among lists for a list of letters
    try:
        schemas = [pyarrow.schema([("", kind)]) for kind in (known, pyarrow.array(values).type)]
        both = pyarrow.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pyarrow.ArrowException, ValueError, OverflowError):
        return None
    return None if "struct<>" in str(both) else both
