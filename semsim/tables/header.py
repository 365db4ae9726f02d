"""Turns a grid of cells into a table: finds the header, or recognises a layout without one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from semsim.errors import InputError
from semsim.tables.columns import is_known_name
from semsim.tables.delimited import Grid
from semsim.tables.numbers import parse_number
from semsim.tables.table import Row, Table, unique_names

_STSB = ["genre", "source", "year", "id", "gold", "text_a", "text_b"]
_SICK = ["id", "text_a", "text_b", "gold", "label"]
_MULTIMWA = ["id", "text_a", "", "text_b", "", "", "", "sure_links", "possible_links"]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """The width without the empty cells at the end."""
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def from_grid(name: str, grid: Grid, header: bool | None = None) -> Table:
    def filled_rows() -> Iterator[list[str]]:
        return filter(_filled, grid())

    top = list(islice(filled_rows(), 200))
    if not top:
        raise InputError(f"{name} is empty. It needs a row for each pair of texts.")
    start = _header_row(top, header)
    notes = []
    if start is None:
        names = _layout(top) or [""] * max(map(_reach, top))
        if _layout(top) == _STSB:  # some of its rows name their sources in two more cells
            names = names + [""] * (max(map(_reach, filled_rows())) - len(names))
        elif not any(names):
            names = [""] * Counter(map(len, top)).most_common(1)[0][0]
            names = names[: max(map(_reach, filled_rows()))]
            notes.append(f"{name} seems to have no header, so its first row is read as a pair.")
    else:
        names = top[start][: max(map(_reach, filled_rows()))]
        if start:
            notes.append(f"Left out {start} title row{'s' * (start > 1)} above the header.")
    width, skipped = len(names), 0 if start is None else start + 1

    def rows() -> Iterator[Row]:
        seen = 0
        for cells in grid():
            seen += (is_filled := bool(_filled(cells)))
            # A blank row is padding, except that with two columns it is a pair of empty texts.
            if seen <= skipped - (not is_filled) or not (is_filled or len(cells) == width == 2):
                continue
            if (reach := _reach(cells) if len(cells) > width else 0) > width:
                fault = f"The row has {reach} cells, not {width}: a text may lack its quotes."
                yield Row([*cells[: width - 1], " | ".join(cells[width - 1 : reach])], fault)
            else:
                yield Row(cells[:width] + [""] * (width - len(cells)))

    return Table(name, unique_names(names), rows, tuple(notes))


def _header_row(top: list[list[str]], header: bool | None) -> int | None:
    if header is False:
        return None
    for number, cells in enumerate(top[:20]):
        if sum(map(is_known_name, cells)) > 1 and all(map(_could_be_name, cells)):
            return number
    usual = Counter(map(_filled, top)).most_common(1)[0][0]
    first = next(k for k, cells in enumerate(top) if _filled(cells) >= min(usual, 2))
    return first if header or _stands_out(top[first], top[first + 1 :]) else None


def _could_be_name(cell: str) -> bool:
    return len(cell.split()) <= 5 and not cell.rstrip().endswith((".", "!"))


def _stands_out(first: list[str], body: list[list[str]]) -> bool:
    """Whether a row is names above numbers, or short names above sentences."""
    if not all(_could_be_name(cell) and parse_number(cell) is None for cell in first):
        return False
    for place, cell in enumerate(first):
        below = [cells[place] for cells in body if len(cells) > place and cells[place].strip()]
        if below and cell.strip():
            numbers = sum(parse_number(other) is not None for other in below)
            sentences = sum(len(other.split()) > 3 for other in below)
            terse = all(len(name.split()) <= 2 for name in first)
            if numbers > 0.8 * len(below) or (terse and sentences > 0.8 * len(below)):
                return True
    return False


def _layout(top: list[list[str]]) -> list[str] | None:
    def all_match(width: int, place: int, pattern: str) -> bool:
        return all(len(cells) >= width and re.fullmatch(pattern, cells[place]) for cells in top)

    if all_match(7, 4, r"\s*[\d.,]*\s*") and all_match(7, 2, r"\s*\d{4}\S*\s*"):
        return _STSB
    if all_match(5, 4, r"(?i)\s*(entailment|neutral|contradiction)\s*"):
        return _SICK
    if all_match(8, 2, "N/A") and all_match(8, 7, r"[\d -]*"):
        return _MULTIMWA
    return None
