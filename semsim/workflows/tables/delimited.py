"""CSV and TSV: finds the delimiter, and whether quotation marks are syntax or text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from semsim.errors import InputError
from semsim.workflows.tables.cells import without_guard
from semsim.workflows.tables.decoding import TextFile
from semsim.workflows.tables.header import Grid
from semsim.workflows.tables.limits import LONGEST_LINE, first_few
from semsim.workflows.tables.names import is_usual

Lines = Callable[[], Iterator[str]]

_DELIMITERS = "\t;|,"  # of two that fit equally, the rarer in prose is meant
_HINT = re.compile(r'"?sep=([^"\r\n\0])"?\s*')
_FENCE = re.compile(r"```\w*\s*")

csv.field_size_limit(max(csv.field_size_limit(), 3 * LONGEST_LINE))


def read_delimited(file: TextFile) -> Grid:
    def all_lines() -> Iterator[str]:
        return map(_hide_breaks, _unfenced(file.lines()))

    sample = first_few(all_lines())
    hint = _HINT.fullmatch(sample[0]) if sample else None

    def lines() -> Iterator[str]:
        return islice(all_lines(), bool(hint), None)

    if is_for_aligners(file):
        return lambda: map(_aligners_cells, file.lines())
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda d: _fit(sample, d))
    first = next((line for line in lines() if delimiter in line), "")
    spaced = delimiter not in "\t " and first.count(delimiter) == first.count(f"{delimiter} ")
    options: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": spaced, "strict": True}
    if not _is_quoted(file.name, lines, options):
        options["quoting"] = csv.QUOTE_NONE
    return lambda: map(_restored, csv.reader(lines(), **options))


def is_for_aligners(file: TextFile) -> bool:
    """Whether its lines are pairs as word aligners write them: source ||| target"""
    lines = first_few(filter(str.strip, file.lines()))
    return sum(" ||| " in line for line in lines) > len(lines) / 2


def _aligners_cells(line: str) -> list[str]:
    """A blank line is a pair of empty texts, since links are matched with lines by position."""
    return [cell.strip() for cell in line.split("|||")] if line.strip() else ["", ""]


def _unfenced(lines: Iterator[str]) -> Iterator[str]:
    """A table copied from a chat keeps its code fence. Any fence but the last is in a cell."""
    first = next(lines, "")
    if not _FENCE.fullmatch(first):
        yield from chain(filter(None, [first]), lines)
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
    """The csv module would end a row at a stray carriage return. No line holds a NUL."""
    text = line.rstrip("\r\n")
    return text.replace("\r", "\0r").replace("\n", "\0n") + line[len(text) :]


def _restored(cells: list[str]) -> list[str]:
    return [without_guard(cell.replace("\0r", "\r").replace("\0n", "\n")) for cell in cells]


def _widths(rows: Iterable[list[str]]) -> Counter[int]:
    return Counter(len(row) for row in rows if len(row) > 1 or "".join(row).strip())


def _fit(sample: list[str], delimiter: str) -> tuple[bool, float]:
    """Whether the delimiter yields a header that we know, and how many rows agree in width."""
    readings = [
        list(csv.reader(sample, delimiter=delimiter, quoting=quoting))
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE)
    ]
    named = any(sum(map(is_usual, row)) > 1 for row in readings[0][:20])
    counts = [_widths(rows) for rows in readings]
    agreement = max((n / c.total() for c in counts for w, n in c.items() if w > 1), default=0)
    return named, agreement + 0.3 * (delimiter == "\t" and agreement > 0.4)


def _is_quoted(name: str, lines: Lines, options: dict[str, Any]) -> bool:
    def misfits(widths: Counter[int]) -> int:
        return widths.total() - max(widths.values(), default=0)

    if not any('"' in line for line in lines()):
        return False
    plain = _widths(csv.reader(lines(), **options, quoting=csv.QUOTE_NONE))
    reader = csv.reader(lines(), **options)
    try:
        quoted = _widths(reader)
    except csv.Error as error:
        splits_cleanly = sum(n for width, n in plain.items() if width > 1) >= 0.9 * plain.total()
        if splits_cleanly and (options["delimiter"] == "\t" or not misfits(plain)):
            return False
        raise InputError(
            f"{name} has an unbalanced quotation mark at or before line {reader.line_num}. "
            'Put such cells in quotes and double the marks inside (""), or save as XLSX.'
        ) from error
    if quoted != plain:
        return misfits(quoted) < misfits(plain)
    if options["delimiter"] != "\t":
        return True
    # Both readings fit. A program that quotes cells leaves no bare marks, and has a reason.
    bare, reason = False, False
    for line in lines():
        cells = line.rstrip("\r\n").split("\t")
        wrapped = [cell[1:-1] for cell in cells if len(cell) > 1 and cell[0] == cell[-1] == '"']
        bare |= any('"' in cell and cell[0] != '"' for cell in cells)
        reason |= len(wrapped) > 1 or any(re.search('[",]', cell) for cell in wrapped)
    return reason and not bare
