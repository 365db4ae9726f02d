"""CSV and TSV: finds the delimiter, and whether quotation marks are syntax or text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from semsim.errors import InputError
from semsim.workflows.tables.cells import without_guard
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.header import Grid
from semsim.workflows.tables.limits import LONGEST_LINE, first_few
from semsim.workflows.tables.names import is_usual

Lines = Callable[[], Iterator[str]]

_DELIMITERS = "\t;|,"  # of two that fit equally, the rarer in prose is meant
_HINT = re.compile(r'"?sep=([^"\r\n\0])"?\s*')  # Excel's first line that names the delimiter
_BARS = re.compile(r"(?:^|\s)\|\|\|(?:\s|$)")
_FENCE = re.compile(r"```\w*\s*")

# Chosen by reading outputs.
_ROWS_SEARCHED_FOR_NAMES = 20
_TAB_BONUS = 0.3  # prose has no tabs, so a tab wins even if it fits fewer rows
_LEAST_AGREEMENT_OF_TABS = 0.4
_CLEAN_SHARE = 0.9  # of the rows, those that must have several cells if quotes are only text

csv.field_size_limit(max(csv.field_size_limit(), 3 * LONGEST_LINE))


def read_delimited(file: TextFile) -> Grid:
    """Return a function that reads the file's rows of cells."""

    def all_lines() -> Iterator[str]:
        return map(_hide_breaks, _unfenced(file.lines()))

    sample = first_few(all_lines())
    hint = _HINT.fullmatch(sample[0]) if sample else None

    def lines() -> Iterator[str]:
        return islice(all_lines(), 1 if hint else 0, None)

    if is_for_aligners(file):
        return lambda: map(_aligners_cells, file.lines())
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda mark: _fit(sample, mark))
    first = next((line for line in lines() if delimiter in line), "")
    spaced = delimiter not in "\t " and first.count(delimiter) == first.count(f"{delimiter} ")
    options: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": spaced, "strict": True}
    if not _is_quoted(file.name, lines, options):
        options["quoting"] = csv.QUOTE_NONE
    return lambda: map(_restored, csv.reader(lines(), **options))


def is_for_aligners(file: TextFile) -> bool:
    """Whether its lines are pairs as word aligners write them: source ||| target"""
    lines = first_few(filter(str.strip, file.lines()))
    return sum(bool(_BARS.search(line)) for line in lines) > len(lines) / 2


def _aligners_cells(line: str) -> list[str]:
    """Split a line at |||. A blank one is an empty pair, since links go by line number."""
    return [cell.strip() for cell in line.split("|||")] if line.strip() else ["", ""]


def _unfenced(lines: Iterator[str]) -> Iterator[str]:
    """Yield the lines without a chat's code fence. Any fence but the last is in a cell."""
    first = next(lines, "")
    if not _FENCE.fullmatch(first):
        if first:
            yield first
        yield from lines
        return
    yield "\n"  # rows keep their numbers
    held: list[str] = []
    for line in lines:
        if line.strip():
            yield from held
            held = []
        if held or line.strip() == "```":
            held.append(line)
        else:
            yield line


def _hide_breaks(line: str) -> str:
    """Escape the line breaks inside a line, at which the csv module would end the row.

    The escape is a NUL, which no line holds. `_restored` undoes it.
    """
    text = line.rstrip("\r\n")
    return text.replace("\r", "\0r").replace("\n", "\0n") + line[len(text) :]


def _restored(cells: list[str]) -> list[str]:
    return [without_guard(cell.replace("\0r", "\r").replace("\0n", "\n")) for cell in cells]


def _widths(rows: Iterable[list[str]]) -> Counter[int]:
    """Count the rows of each width, without the blank ones."""
    return Counter(len(row) for row in rows if len(row) > 1 or "".join(row).strip())


def _fit(sample: list[str], delimiter: str) -> tuple[bool, float]:
    """Return whether the delimiter yields a usual header, and the share of rows of one width."""
    quoted = list(csv.reader(sample, delimiter=delimiter))
    unquoted = list(csv.reader(sample, delimiter=delimiter, quoting=csv.QUOTE_NONE))
    has_header = any(sum(map(is_usual, row)) > 1 for row in quoted[:_ROWS_SEARCHED_FOR_NAMES])
    agreement = max(_agreement(_widths(quoted)), _agreement(_widths(unquoted)))
    if delimiter == "\t" and agreement > _LEAST_AGREEMENT_OF_TABS:
        agreement += _TAB_BONUS
    return has_header, agreement


def _agreement(widths: Counter[int]) -> float:
    """Return the share of the rows that have the commonest width above 1."""
    return max((rows / widths.total() for width, rows in widths.items() if width > 1), default=0)


def _misfits(widths: Counter[int]) -> int:
    """Return how many rows do not have the commonest width."""
    return widths.total() - max(widths.values(), default=0)


def _is_quoted(name: str, lines: Lines, options: dict[str, Any]) -> bool:
    """Return whether the file's quotation marks are syntax, rather than a part of its texts."""
    if not any('"' in line for line in lines()):
        return False
    has_tabs = options["delimiter"] == "\t"
    plain = _widths(csv.reader(lines(), **options, quoting=csv.QUOTE_NONE))
    reader = csv.reader(lines(), **options)
    try:
        quoted = _widths(reader)
    except csv.Error as error:
        split_rows = sum(rows for width, rows in plain.items() if width > 1)
        if split_rows >= _CLEAN_SHARE * plain.total() and (has_tabs or not _misfits(plain)):
            return False
        raise InputError(
            f"{name} has an unbalanced quotation mark at or before line {reader.line_num}. "
            'Put such cells in quotes and double the marks inside (""), or save as XLSX.'
        ) from error
    if quoted != plain:
        return _misfits(quoted) < _misfits(plain)
    return not has_tabs or _is_quoted_by_a_program(lines())


def _is_quoted_by_a_program(lines: Iterable[str]) -> bool:
    """Return whether a TSV file's cells are quoted for a reason, and none has a bare mark."""
    has_reason = False
    for line in lines:
        cells = line.rstrip("\r\n").split("\t")
        if any('"' in cell and cell[0] != '"' for cell in cells):
            return False
        wrapped = [cell[1:-1] for cell in cells if len(cell) > 1 and cell[0] == cell[-1] == '"']
        if len(wrapped) > 1 or any(re.search('[",]', cell) for cell in wrapped):
            has_reason = True
    return has_reason
