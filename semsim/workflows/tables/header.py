"""Turns a grid of cells into a table: finds the header, or recognises a layout without one."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from semsim.errors import InputError
from semsim.workflows.tables.cells import listed
from semsim.workflows.tables.limits import check_filled, check_width, first_few
from semsim.workflows.tables.names import is_plural, is_telling, is_usual, plain
from semsim.workflows.tables.numbers import is_missing, is_numeric, parse_number
from semsim.workflows.tables.table import Row, Table, counted, unique_names

Grid = Callable[[], Iterator[list[str]]]
LAST_HEADER_ROW = 30  # how far down a header is looked for

# The columns of the benchmarks whose files come without a header.
_STSB = ["genre", "source", "year", "id", "gold", "text_a", "text_b"]
_SICK = ["id", "text_a", "text_b", "gold", "label"]
_MULTIMWA = ["id", "text_a", "", "text_b", "", "", "", "sure_links", "possible_links"]


@dataclass(frozen=True)
class Header:
    """What the user said about the header."""

    exists: bool | None = None
    row: int | None = None
    """Counted from 1, as a spreadsheet does."""
    names: Collection[str] = ()
    """Columns that were asked for by name."""
    keeps_blank_rows: bool = False
    """Whether every blank row is a pair, since something else goes by the rows' numbers."""


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """Return the row's width without the empty cells at its end."""
    reach = len(cells)
    while reach and not cells[reach - 1].strip():
        reach -= 1
    return reach


def from_grid(name: str, grid: Grid, header: Header, keeps_places: bool = False) -> Table:
    """Return the grid's table. With `keeps_places`, blank rows above its first pair count too."""
    widest, blank_rows = _width_and_blank_rows(name, grid)
    leading_blanks = next(number for number, cells in enumerate(grid()) if _reach(cells))
    top = first_few(islice(grid(), leading_blanks, None))
    place = header.row - 1 - leading_blanks if header.row else _header_place(top, header)
    notes = []
    if place is None:
        body = list(filter(_reach, top))
        header_cells = _names_by_layout(body, widest)
        names = header_cells if any(header_cells) else header_cells[:widest]
        skipped = 0 if keeps_places or header.keeps_blank_rows else leading_blanks
        layout = ["no header"]
        if not any(header_cells) and header.exists is None and all(map(_is_terse, body[0])):
            notes.append(
                f'The first row of {name}, with "{body[0][0][:40]}", is read as a pair. '
                "If it is the header, say so with `header=True`"
            )
    elif 0 <= place < len(top):
        header_cells = top[place]
        names = header_cells[:widest]
        skipped = leading_blanks + place + 1
        layout = [f"header in row {skipped}"]
        if titles := sum(1 for cells in top[:place] if _reach(cells)):
            notes.append(f"Left out {counted(titles, 'title row')} above the header.")
    else:
        raise InputError(f"Row {header.row} of {name} is empty. Choose another with `header=`")
    if blank_rows > leading_blanks and len(names) > 2 and not header.keeps_blank_rows:
        layout.append(f"{counted(blank_rows - leading_blanks, 'blank row')} left out")

    def rows() -> Iterator[Row]:
        return _rows(islice(grid(), skipped, None), header_cells, names, header.keeps_blank_rows)

    numbered = enumerate(top[:LAST_HEADER_ROW], leading_blanks + 1)
    first_rows = {number: cells for number, cells in numbered if _reach(cells)}
    return Table(name, unique_names(names), rows, tuple(notes), tuple(layout), first_rows)


def _width_and_blank_rows(name: str, grid: Grid) -> tuple[int, int]:
    """Return the widest row's width and the number of blank rows, and check the size limits."""
    widest = blank_rows = given_cells = 0
    for number, cells in enumerate(grid(), 1):
        reach = _reach(cells)
        widest = max(widest, reach)
        given_cells += reach
        if not reach:
            blank_rows += 1
        check_width(name, len(cells))
        check_filled(name, widest * (number - blank_rows), given_cells)
    if not widest:
        raise InputError(f"{name} is empty. It needs a row for each pair of texts.")
    return widest, blank_rows


def _rows(
    body: Iterator[list[str]], header_cells: list[str], names: list[str], keeps_blank: bool
) -> Iterator[Row]:
    plurals = [place for place, name in enumerate(names) if is_plural(name)]
    for cells in body:
        # A blank row is padding, except that with two columns it is a pair of empty texts.
        if keeps_blank or _reach(cells) or len(cells) == len(names) == 2:
            row = _row(cells, header_cells, len(names))
            for place in plurals:
                row.cells[place] = listed(row.cells[place])
            yield row


def _row(cells: list[str], header: list[str], width: int) -> Row:
    """Return the cells at the table's width, with a fault if they seem to be out of place."""
    if len(cells) > len(header):
        # If the extra cell is empty, only a space after the delimiter shows that a text was split.
        is_split = any(cell.startswith(" ") and cell.strip() for cell in cells[1:])
        if is_split or _reach(cells) > (_reach(header) or width):
            fault = (
                f"The row has {len(cells)} cells, not {len(header)}: a text may lack its quotes."
            )
            return Row([*cells[: width - 1], " | ".join(cells[width - 1 : _reach(cells)])], fault)
    fault = "The row repeats the header." if cells == header and any(header) else ""
    return Row(cells[:width] + [""] * (width - len(cells)), fault)


def _header_place(top: list[list[str]], header: Header) -> int | None:
    """Return the header's place among the top rows, or None if there is no header.

    It is the first row that fills most of the table's width, unless a later one has usual names.
    """
    if header.exists is False:
        return None
    usual_width = Counter(filter(None, map(_filled, top))).most_common(1)[0][0]
    first = next(place for place, cells in enumerate(top) if _filled(cells) > usual_width / 2)
    asked = set(map(plain, header.names))
    for place, cells in enumerate(top[:LAST_HEADER_ROW]):
        below = [other for other in top[place + 1 :] if other != cells]
        known = [
            cell for cell in cells if is_usual(cell) or (cell.strip() and plain(cell) in asked)
        ]
        recurring = {cell for other in below[:5] for cell in other}
        is_named = len(set(known) - recurring) > 1 and _filled(cells) > min(usual_width / 2, 2)
        is_first = place <= first and all(parse_number(cell) is None for cell in cells)
        if is_named and (is_first or any(map(_is_unlike, cells, _columns(below)))):
            return place
    cells, below = top[first], top[first + 1 :]
    is_asked_for = any(cell.strip() and plain(cell) in asked for cell in cells)
    return first if header.exists or is_asked_for or _looks_like_names(cells, below) else None


def _columns(rows: list[list[str]]) -> Iterator[list[str]]:
    """Yield each column's cells, without the blank ones."""
    for place in range(max(map(len, rows), default=0)):
        yield [cells[place] for cells in rows if len(cells) > place and cells[place].strip()]


def _is_terse(cell: str) -> bool:
    """Return whether the cell is short enough to be a column's name, and is no sentence."""
    return len(cell) < 60 and len(cell.split()) <= 5 and not cell.rstrip().endswith((".", "!"))


def _are_sentences(cells: list[str]) -> bool:
    return sum(not _is_terse(cell) or len(cell.split()) > 3 for cell in cells) > len(cells) / 2


def _is_unlike(cell: str, below: list[str]) -> bool:
    """Return whether the cell is a word that stands above numbers or sentences."""
    is_word = _is_terse(cell) and parse_number(cell) is None and not is_missing(cell)
    return is_word and (is_numeric(below) or _are_sentences(below))


def _looks_like_names(cells: list[str], below: list[list[str]]) -> bool:
    """Return whether the cells name the columns below them.

    Short cells alone prove nothing, since "Hello" and "Hi" are a pair too.
    """
    names = [cell.strip() for cell in cells if cell.strip()]
    columns = list(_columns(below))
    if names == list(map(str, range(len(names)))):  # as pandas writes a frame without names
        return len(names) > 1 and not all(map(is_numeric, columns))
    if not all(_is_terse(name) and parse_number(name) is None for name in names):
        return False
    if all(map(is_usual, names)):
        return True
    headed = [
        (cell.strip(), column) for cell, column in zip(cells, columns, strict=False) if cell.strip()
    ]
    if any(is_numeric(column) and not is_missing(name) for name, column in headed):
        return True
    if any(is_telling(name) and name not in column for name, column in headed):
        return True
    above_sentences = [(name, column) for name, column in headed if _are_sentences(column)]
    if not above_sentences or any(len(name.split()) > 2 for name in names):
        return False
    return len(names) > 2 or all(
        re.search(r"[_\d]", name) or (name.islower() and not column[0].islower())
        for name, column in above_sentences
    )


def _names_by_layout(top: list[list[str]], widest: int) -> list[str]:
    """Return a known benchmark's names, or else a blank one for each usual cell."""

    def all_match(width: int, place: int, pattern: str) -> bool:
        return all(len(row) >= width and re.fullmatch(pattern, row[place].strip()) for row in top)

    if all_match(7, 4, r"[\d.,]*") and all_match(7, 2, r"\d{4}\S*"):
        return _STSB + [""] * (widest - len(_STSB))  # some rows name their sources in two more
    if all_match(5, 4, r"(?i)entailment|neutral|contradiction"):
        return _SICK
    if all_match(8, 2, "N/A") and all_match(8, 7, r"[\d -]*"):
        return _MULTIMWA
    return [""] * Counter(map(len, top)).most_common(1)[0][0]
