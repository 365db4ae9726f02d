"""Writes rows as they come, in the format of a file name's extension."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from semsim.errors import InputError

FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")

Rows = Iterable[Sequence[Any]]
"""Cells are strings, floats, or None for a missing number."""

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_CANONICAL_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{1,17})?", re.ASCII)
_WORKBOOK_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_WORKBOOK_ROWS, _WORKBOOK_CELL = 1_048_575, 32_767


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
) -> None:
    """In the `numeric` columns, typed formats get a number wherever that loses nothing."""
    if kind == "parquet":
        return _write_parquet(file, columns, rows)
    if kind not in ("csv", "tsv"):
        typed = [name in numeric for name in columns]
        rows = (
            [_as_number(c) if t else c for c, t in zip(row, typed, strict=True)] for row in rows
        )
    if kind == "xlsx":
        return _write_workbook(file, columns, rows)
    text = io.TextIOWrapper(file, "utf-8", errors="replace", newline="", write_through=True)
    try:
        if kind in ("csv", "tsv"):
            writer = csv.writer(text, delimiter="," if kind == "csv" else "\t")
            writer.writerow(columns if raw else map(defuse, columns))
            writer.writerows(row if raw else map(defuse, row) for row in rows)
        else:
            records = (
                json.dumps(dict(zip(columns, r, strict=True)), ensure_ascii=False) for r in rows
            )
            is_list = kind == "json"
            text.write("[\n" * is_list)
            text.writelines(
                f"{',' * (is_list and n > 0)}{line}\n" for n, line in enumerate(records)
            )
            text.write("]\n" * is_list)
    finally:
        text.detach()
    return None


def defuse(cell: Any) -> Any:
    """An apostrophe before text that a spreadsheet would run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula and not _NUMBER.fullmatch(cell.strip()) else cell


def _as_number(cell: Any) -> Any:
    if not isinstance(cell, str) or not _CANONICAL_NUMBER.fullmatch(cell):
        return cell
    return float(cell) if "." in cell else int(cell)


def _write_workbook(file: BinaryIO, columns: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("semsim")
    sheet.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        escaped = _WORKBOOK_ESCAPES.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        if len(escaped) > _WORKBOOK_CELL:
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


def _write_parquet(file: BinaryIO, columns: Sequence[str], rows: Rows) -> None:
    import pyarrow
    from pyarrow import parquet

    remaining = iter(rows)
    block = list(islice(remaining, 5000))
    first = block[0] if block else [""] * len(columns)
    types = [pyarrow.string() if isinstance(cell, str) else pyarrow.float64() for cell in first]
    schema = pyarrow.schema(zip(columns, types, strict=True))
    with parquet.ParquetWriter(file, schema) as writer:
        while block:
            writer.write_table(pyarrow.table(list(zip(*block, strict=True)), schema=schema))
            block = list(islice(remaining, 5000))
