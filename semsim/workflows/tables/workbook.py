"""A sheet of an Excel workbook, with its cells as Excel shows them."""

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from semsim.errors import InputError
from semsim.workflows.tables.cells import cell_of, unusable
from semsim.workflows.tables.header import LAST_HEADER_ROW, Header, from_grid
from semsim.workflows.tables.limits import check_filled, check_size, weight
from semsim.workflows.tables.names import is_usual
from semsim.workflows.tables.table import Table, Unusable, counted

_LAST_ROW = 1_048_576  # Excel's limit
_BYTES_BESIDE_A_CELL = 40  # roughly what Python takes for a string, beside its characters
_UNCOMPUTED = "a formula with no stored value. Open the workbook in a spreadsheet and save it."


@contextmanager
def _opened(path: Path, has_values: bool) -> Iterator[Any]:
    """Open the workbook with its formulas or their stored values: openpyxl cannot give both."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            check_size(path.name, sum(member.file_size for member in archive.infolist()))
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield openpyxl.load_workbook(file, read_only=True, data_only=has_values)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(
            f"{path.name} is not a readable workbook. Save it again as XLSX."
        ) from error


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs record them wrongly
    return islice(sheet.rows, _LAST_ROW)


def sheet_names(path: Path) -> list[str]:
    with _opened(path, True) as workbook:
        return [sheet.title for sheet in workbook.worksheets]


def read_workbook(path: Path, sheet: str | None, header: Header) -> Table:
    """Return the table on the named sheet, or else on the one that is likeliest to hold pairs."""
    with _opened(path, has_values=False) as workbook:
        chosen = _named(path.name, workbook, sheet) if sheet else _likeliest(path.name, workbook)
        grid, filled = _read_cells(path.name, chosen)
        others = [name for name in workbook.sheetnames if name != chosen.title]
    notes = _fill_in_formulas(path, chosen.title, grid)
    width = max(map(len, grid), default=0)
    check_filled(path.name, width * sum(map(any, grid)), filled)

    def padded() -> Iterator[list[str]]:
        return (row + [""] * (width - len(row)) if any(row) else [] for row in grid)

    table = from_grid(path.name, padded, header)
    where = f'sheet "{chosen.title}"'
    if others:
        where += f" (not {', '.join(others[:10])})"
    return replace(table, notes=table.notes + notes, layout=(where, *table.layout))


def _read_cells(name: str, sheet: Any) -> tuple[list[list[str]], int]:
    """Return the sheet's rows and the number of filled cells, and check the size limits."""
    grid = []
    size = cells = filled = 0
    for row in _rows(sheet):
        shown = [_shown(cell) for cell in row]
        grid.append(shown)
        size += weight(shown) + _BYTES_BESIDE_A_CELL * len(row)
        cells += len(row)
        filled += sum(map(bool, shown))
        check_size(name, size)
        check_filled(name, cells, filled)
    return grid, filled


def _named(name: str, workbook: Any, title: str) -> Any:
    for sheet in workbook.worksheets:
        if sheet.title.strip().casefold() == str(title).strip().casefold():
            return sheet
    raise InputError(
        f'{name} has no sheet "{title}". Its sheets are: {", ".join(workbook.sheetnames)}.\n'
        "Name one of them with `sheet=`"
    )


def _likeliest(name: str, workbook: Any) -> Any:
    """Return the sheet that looks most like a table of pairs, or ask if several do."""

    def promise(sheet: Any) -> tuple[bool, ...]:
        rows = islice(_rows(sheet), LAST_HEADER_ROW)
        top = [[str(cell.value) for cell in row if cell.value is not None] for row in rows]
        is_named = any(sum(map(is_usual, cells)) > 1 for cells in top)
        is_wide = any(len(cells) > 1 for cells in top)
        has_sentences = any(sum(cell.count(" ") > 1 for cell in cells) > 1 for cells in top)
        return is_wide, sheet.sheet_state == "visible", is_named, has_sentences, any(top)

    promises = {sheet.title: promise(sheet) for sheet in workbook.worksheets}
    highest = max(promises.values())
    best = [title for title, signs in promises.items() if signs == highest]
    if len(best) > 1 and highest[0]:
        raise InputError(
            f"{name} has a table on each of these sheets: {', '.join(best)}.\n"
            f'Choose one with `sheet="{best[0]}"`'
        )
    return workbook[best[0]]


def _is_formula(cell: str) -> bool:
    return isinstance(cell, Unusable) and cell.what == _UNCOMPUTED


def _fill_in_formulas(path: Path, title: str, grid: list[list[str]]) -> tuple[str, ...]:
    """Put each formula's stored value in the grid. Return a note on any without one."""
    if not any(_is_formula(cell) for row in grid for cell in row):
        return ()
    lacking = []
    with _opened(path, True) as workbook:
        for row, stored in zip(grid, _rows(workbook[title]), strict=True):
            for place, cell in enumerate(row):
                if not _is_formula(cell):
                    continue
                if stored[place].value is None and stored[place].data_type != "str":
                    lacking.append(stored[place].coordinate)
                else:
                    row[place] = _shown(stored[place])
    if not lacking:
        return ()
    return (f"{counted(len(lacking), 'cell')} from {lacking[0]} on: each holds {_UNCOMPUTED}",)


def _shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    from semsim.workflows.tables.number_formats import shown_date, shown_number

    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        formula = value if isinstance(value, str) else getattr(value, "text", None) or "="
        return unusable(formula, _UNCOMPUTED, formula)
    if cell.data_type == "e":
        return unusable(value, f"the error {value}. Mend its formula.", value)
    if isinstance(value, str):
        return cell_of(unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format)
    if isinstance(value, datetime.datetime | datetime.time):
        return shown_date(value, cell.number_format) or str(cell_of(value))
    return str(cell_of(value))
