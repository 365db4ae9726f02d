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
LAST_HEADER_ROW = 30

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


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """The width without the empty cells at the end."""
    reach = len(cells)
    while reach and not cells[reach - 1].strip():
        reach -= 1
    return reach


def from_grid(name: str, grid: Grid, header: Header, keeps_places: bool = False) -> Table:
    """Return the grid's table. With `keeps_places`, blank rows above its first pair count too."""
    widest = blank = given_cells = 0
    for number, cells in enumerate(grid(), 1):
        reach = _reach(cells)
        widest, blank, given_cells = max(widest, reach), blank + (not reach), given_cells + reach
        check_width(name, len(cells))
        check_filled(name, widest * (number - blank), given_cells)
    if not widest:
        raise InputError(f"{name} is empty. It needs a row for each pair of texts.")
    leading = next(number for number, cells in enumerate(grid()) if _reach(cells))
    top = first_few(islice(grid(), leading, None))
    body, notes = list(filter(_reach, top)), []
    place = header.row - 1 - leading if header.row else _header_place(top, header)
    if place is None:
        given, layout = _names_by_layout(body, widest), ["no header"]
        skipped = 0 if keeps_places else leading
        if not any(given) and header.exists is None and all(map(_is_terse, body[0])):
            notes.append(
                f'The first row of {name}, with "{body[0][0][:40]}", is read as a pair. '
                "If it is the header, say so with `header=True`"
            )
    elif 0 <= place < len(top):
        given, skipped = top[place], leading + place + 1
        layout = [f"header in row {skipped}"]
        if titles := sum(map(bool, map(_reach, top[:place]))):
            notes.append(f"Left out {counted(titles, 'title row')} above the header.")
    else:
        raise InputError(f"Row {header.row} of {name} is empty. Choose another with `header=`")
    names = given if place is None and any(given) else given[:widest]
    if blank > leading and len(names) > 2:
        layout.append(f"{counted(blank - leading, 'blank row')} left out")

    plurals = [place for place, name in enumerate(names) if is_plural(name)]

    def rows() -> Iterator[Row]:
        for cells in islice(grid(), skipped, None):
            # A blank row is padding, except that with two columns it is a pair of empty texts.
            if _reach(cells) or len(cells) == len(names) == 2:
                row = _row(cells, given, len(names))
                for place in plurals:
                    row.cells[place] = listed(row.cells[place])
                yield row

    numbered = enumerate(top[:LAST_HEADER_ROW], leading + 1)
    first_rows = {number: cells for number, cells in numbered if _reach(cells)}
    return Table(name, unique_names(names), rows, tuple(notes), tuple(layout), first_rows)


def _row(cells: list[str], header: list[str], width: int) -> Row:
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
    """The first row that fills most of the table's width, unless a later one has usual names."""
    if header.exists is False:
        return None
    usual_width = Counter(filter(None, map(_filled, top))).most_common(1)[0][0]
    first = next(place for place, cells in enumerate(top) if _filled(cells) > usual_width / 2)
    asked = set(map(plain, header.names))
    for place, cells in enumerate(top[:LAST_HEADER_ROW]):
        below = [other for other in top[place + 1 :] if other != cells]
        known = [c for c in cells if is_usual(c) or (c.strip() and plain(c) in asked)]
        recurring = {cell for other in below[:5] for cell in other}
        is_named = len(set(known) - recurring) > 1 and _filled(cells) > min(usual_width / 2, 2)
        is_first = place <= first and all(parse_number(cell) is None for cell in cells)
        if is_named and (is_first or any(map(_is_unlike, cells, _columns(below)))):
            return place
    cells, below = top[first], top[first + 1 :]
    is_asked_for = any(cell.strip() and plain(cell) in asked for cell in cells)
    return first if header.exists or is_asked_for or _looks_like_names(cells, below) else None


def _columns(rows: list[list[str]]) -> Iterator[list[str]]:
    for place in range(max(map(len, rows), default=0)):
        yield [cells[place] for cells in rows if len(cells) > place and cells[place].strip()]


def _is_terse(cell: str) -> bool:
    return len(cell) < 60 and len(cell.split()) <= 5 and not cell.rstrip().endswith((".", "!"))


def _are_sentences(cells: list[str]) -> bool:
    return sum(not _is_terse(cell) or len(cell.split()) > 3 for cell in cells) > len(cells) / 2


def _is_unlike(cell: str, below: list[str]) -> bool:
    is_word = _is_terse(cell) and parse_number(cell) is None and not is_missing(cell)
    return is_word and (is_numeric(below) or _are_sentences(below))


def _looks_like_names(cells: list[str], below: list[list[str]]) -> bool:
    """Short cells alone prove nothing, since "Hello" and "Hi" are a pair too."""
    names, columns = [cell.strip() for cell in cells if cell.strip()], list(_columns(below))
    if names == list(map(str, range(len(names)))):  # as pandas writes a frame without names
        return len(names) > 1 and not all(map(is_numeric, columns))
    if not all(_is_terse(name) and parse_number(name) is None for name in names):
        return False
    pairs = [(c.strip(), column) for c, column in zip(cells, columns, strict=False) if c.strip()]
    if any(is_numeric(column) and not is_missing(name) for name, column in pairs):
        return True
    if all(map(is_usual, names)) or any(is_telling(n) and n not in column for n, column in pairs):
        return True
    above_sentences = [(name, column) for name, column in pairs if _are_sentences(column)]
    if not above_sentences or any(len(name.split()) > 2 for name in names):
        return False
    return len(names) > 2 or all(
        re.search(r"[_\d]", name) or (name.islower() and not column[0].islower())
        for name, column in above_sentences
    )


def _names_by_layout(top: list[list[str]], widest: int) -> list[str]:
    """Those of a known benchmark, or else none for as many cells as most rows have."""

    def all_match(width: int, place: int, pattern: str) -> bool:
        return all(len(row) >= width and re.fullmatch(pattern, row[place].strip()) for row in top)

    if all_match(7, 4, r"[\d.,]*") and all_match(7, 2, r"\d{4}\S*"):
        return _STSB + [""] * (widest - len(_STSB))  # some rows name their sources in two more
    if all_match(5, 4, r"(?i)entailment|neutral|contradiction"):
        return _SICK
    if all_match(8, 2, "N/A") and all_match(8, 7, r"[\d -]*"):
        return _MULTIMWA
    return [""] * Counter(map(len, top)).most_common(1)[0][0]
