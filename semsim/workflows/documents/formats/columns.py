"""Finds the tables of a plain text, whose columns are set with spaces or tabs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semsim.workflows.documents.document import Paragraph, table_row

_FEWEST_COLUMNS = 3
"""Two may be a list with hanging numbers or terms, and their words read the same without cells."""
_TAB = 8
"""In characters, as terminals and Notepad show it."""

# Two spaces part cells, unless they follow a sentence's end.
_CELL = re.compile(r"\S+(?:(?: |(?<=[.?!:])  )\S+)*")
_WIDE_GAP = re.compile(r"\S(?: {3}| ?\t)\s*\S")
_MARKER = re.compile(r"[^\w\s]|\(?\w{1,4}[.)]|\d+(?:\.\d+)+\.?")
_RULE = re.compile(r"\s*[-=─]{3}[-=─+\s]*")
_WALL = re.compile("[|│║]")


class _Cell(NamedTuple):
    """Some words, and where in their line they are shown."""

    text: str
    start: int
    end: int

    def overlap(self, other: "_Cell") -> int:
        """Return how much width it shares with another, or else minus the gap between them."""
        return min(self.end, other.end) - max(self.start, other.start)


def tables_among(lines: Sequence[str]) -> Iterator[tuple[range, list[Paragraph]]]:
    """Yield the numbers of the lines of each table, and its rows."""
    done = 0
    for place, line in enumerate(lines):
        if place < done or not _may_set_columns(line):
            continue
        start, end = place, place + 1
        while start > done and len(_cells(lines[start - 1])) > 1 and _fits(lines[start - 1], line):
            start -= 1
        while end < len(lines) and _fits(lines[end], line):
            end += 1
        if rows := _rows([each for each in lines[start:end] if not _is_a_rule(each)]):
            yield range(start, end), rows
        done = end


def _cells(line: str) -> list[_Cell]:
    # Tabs stay tabs, since one parts cells even where it is as narrow as a space.
    shown = "".join(field + "\t" * (_TAB - len(field) % _TAB) for field in line.split("\t"))
    return [_Cell(found[0], *found.span()) for found in _CELL.finditer(shown)]


def _is_a_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def _may_set_columns(line: str) -> bool:
    """Return whether a line has enough cells for a table. Its corner may be empty."""
    cells = _cells(line)
    if not cells or _WALL.search(line) or _is_a_rule(line):
        return False
    if _MARKER.fullmatch(cells[0].text):
        return len(cells) > _FEWEST_COLUMNS
    return len(cells) + (cells[0].start > 0) >= _FEWEST_COLUMNS


def _fits(line: str, model: str) -> bool:
    """Return whether a line may be of the same table as another."""
    cells = _cells(line)
    if not cells:
        return False
    return _is_a_rule(line) or len(cells) == len(_cells(model)) or _is_aligned(line, model)


def _is_aligned(line: str, model: str) -> bool:
    """Return whether none of a line's cells reaches into two columns of another line."""
    if "\t" in line.strip() and "\t" in model.strip():
        return True
    columns = _cells(model)
    return all(sum(cell.overlap(each) > 0 for each in columns) < 2 for cell in _cells(line))


def _rows(lines: Sequence[str]) -> list[Paragraph]:
    """Return some lines as rows, or nothing if they are prose with wide spaces in it."""
    model = max(lines, key=lambda line: len(_cells(line)))
    columns = _cells(model)
    first = min((_cells(line)[0] for line in lines), key=lambda cell: cell.end)
    if first.end < columns[0].start:  # the corner is empty
        columns.insert(0, first)
    aligned = sum(len(_cells(line)) > 1 and _is_aligned(line, model) for line in lines)
    is_a_table = len(columns) >= _FEWEST_COLUMNS and aligned >= max(2, len(lines) / 2)
    if not is_a_table or not any(map(_WIDE_GAP.search, lines)):
        return []

    tabs = len(columns) - 1
    if model.count("\t") == tabs and all(line.count("\t") <= tabs for line in lines):
        # One tab follows each cell, as in what is copied from a spreadsheet.
        rows = [(line + "\t" * (tabs - line.count("\t"))).split("\t") for line in lines]
    else:
        rows = [_in_columns(_cells(line), columns) for line in lines]
    return [table_row(row, number) for number, row in enumerate(rows, 1)]


def _in_columns(cells: Sequence[_Cell], columns: Sequence[_Cell]) -> list[str]:
    if len(cells) == len(columns):
        return [cell.text for cell in cells]
    texts = [""] * len(columns)
    place = 0
    for cell in cells:
        # It belongs to the first column that it reaches into, or else to the nearest.
        overlaps = [min(cell.overlap(column), 1) for column in columns]
        place = max(range(place, len(columns)), key=overlaps.__getitem__)
        texts[place] += f" {cell.text}"
    return texts
