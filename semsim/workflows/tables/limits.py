"""How much a file may hold, since a small packed one can unfold to any size."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from semsim.errors import InputError

MOST_COLUMNS = 16_384  # Excel's limit

# Chosen to bound the memory that one file takes. docs/installing.md lists them.
MAX_UNPACKED_BYTES = 500_000_000
LONGEST_LINE = 5_000_000  # characters
LONGEST_JSON = 100_000_000  # bytes of a file that is parsed as a whole
MOST_JSON_VALUES = 4_000_000

_SAMPLE_ROWS = 200  # the rows that guesses are made from
_BYTES_OF_A_POINTER = 8

Cells = TypeVar("Cells", bound=Sequence[str])


def check_size(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than {MAX_UNPACKED_BYTES / 1e6:.0f} MB, which is the limit. "
            "Split it, or give it to the semsim command as CSV, which may have any size."
        )


def check_width(name: str, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"{name} has more than {MOST_COLUMNS:,} columns, which is the limit. "
            "Give each pair of texts a row of its own."
        )


def check_row(name: str, size: int) -> None:
    if size > LONGEST_LINE:
        raise InputError(
            f"A row of {name} has more than {LONGEST_LINE:,} characters, which is the limit. "
            "Give each pair of texts a row of its own."
        )


def check_filled(name: str, cells: int, filled: int) -> None:
    """Raise if a few stray cells or keys have made a small file a vast, empty table."""
    if cells > 1_000_000 + 500 * filled:
        raise InputError(
            f"{name} has over a million cells, nearly all empty. Remove its stray columns."
        )


def weight(cells: Sequence[str]) -> int:
    """Return roughly the bytes that a row takes in memory."""
    return (
        len(cells)
        if isinstance(cells, str)
        else sum(map(len, cells)) + _BYTES_OF_A_POINTER * len(cells)
    )


def first_few(rows: Iterable[Cells]) -> list[Cells]:
    """Return the rows or lines that guesses are made from."""
    sample = []
    size = 0
    for row in islice(rows, _SAMPLE_ROWS):
        sample.append(row)
        size += weight(row)
        if size > LONGEST_LINE:
            break
    return sample
