"""Finds the rows of a PDF's tables, by their rules or else by the gaps between their cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from semsim.pipeline.parsing.punctuation import ENDS_A_THOUGHT
from semsim.workflows.documents.formats.pdf.evidence import Evidence
from semsim.workflows.documents.formats.pdf.page import Line

_MOST_LINES_OF_A_FIRST_CELL = 8
"""Without rules, more lines beside others are a column of text."""
_WIDE_STEP = 1.1
"""Without rules, a step of this many times the usual one from line to line leaves the cell."""


@dataclass(eq=False)
class TableRow:
    """The lines of each cell of a row."""

    cells: list[list[Line]]
    is_ruled: bool
    number: int = 0
    opens_a_page: bool = False

    @property
    def merged_columns(self) -> list[int]:
        """Its empty cells that the cell above reaches into."""
        place = self.lines[0].cell
        if not place or self.number == 1:
            return []
        return [column for column in place.open_columns if not self.cells[column]]

    @property
    def lines(self) -> list[Line]:
        return [line for cell in self.cells for line in cell]

    @property
    def texts(self) -> list[str]:
        return [" ".join(line.text for line in cell) for cell in self.cells]


def with_rows(lines: Sequence[Line], step: float, evidence: Evidence) -> list[Line | TableRow]:
    """Return a document's lines, with those of each table's row as one.

    `step` is the usual one from line to line, in ems.
    """
    blocks: list[Line | TableRow] = []
    for (_, is_ruled), run in groupby(lines, key=lambda line: (line.page, bool(line.cell))):
        of_page = list(run)
        blocks += _ruled_rows(of_page) if is_ruled else _with_open_rows(of_page, step)
    joined: list[Line | TableRow] = []
    for is_a_table, group in groupby(
        _with_lone_cells(blocks, step), key=lambda block: isinstance(block, TableRow)
    ):
        members = list(group)
        rows = [row for row in members if isinstance(row, TableRow)]
        joined += _table(rows, evidence) if is_a_table else members
    return joined


def _ruled_rows(lines: Sequence[Line]) -> list[TableRow]:
    rows: list[TableRow] = []
    before = None
    for line in lines:
        cell = line.cell
        assert cell
        if (
            before is None
            or abs(cell.top - before.top) > 2
            or cell.column < before.column
            or cell.columns != before.columns
        ):
            rows.append(TableRow([[] for _ in range(cell.columns)], is_ruled=True))
        rows[-1].cells[cell.column].append(line)
        before = cell
    return rows


def _with_open_rows(lines: Sequence[Line], step: float) -> list[Line | TableRow]:
    """Return the lines of one page, with those that stand side by side as rows."""
    blocks: list[Line | TableRow] = []
    for line in lines:
        last = blocks[-1] if blocks else None
        if isinstance(last, TableRow) and _is_beside(last.cells[-1], line):
            last.cells.append([line])
        elif isinstance(last, TableRow) and _is_in_the_last_cell(last, line, step):
            last.cells[-1].append(line)
        elif first_cell := _first_cell(blocks, line, step):
            del blocks[-len(first_cell) :]
            blocks.append(TableRow([first_cell, [line]], is_ruled=False))
        else:
            blocks.append(line)
    return blocks


def _is_beside(cell: Sequence[Line], line: Line) -> bool:
    is_to_the_right = line.left > max(each.right for each in cell)
    return is_to_the_right and line.baseline > cell[-1].baseline - line.size / 2


def _is_in_the_last_cell(row: TableRow, line: Line, step: float) -> bool:
    before = row.cells[-1][-1]
    is_below = 0 < before.baseline - line.baseline < _WIDE_STEP * step * line.size
    is_clear = line.left > max(each.right for each in row.cells[-2])
    return is_below and is_clear and line.overlap(before) > 0


def _first_cell(blocks: Sequence[Line | TableRow], line: Line, step: float) -> list[Line]:
    """Return the latest lines, if they are a cell to the left of a line."""
    cell: list[Line] = []
    for block in reversed(blocks):
        if not isinstance(block, Line) or block.right >= line.left or block.is_an_object:
            break
        if cell:
            # A cell may be centred on its neighbour, and so start above it.
            highest = line.baseline + (line.baseline - cell[-1].baseline)
            is_above = block.baseline > line.baseline + line.size / 2
            is_apart = block.baseline - cell[0].baseline > _WIDE_STEP * step * block.size
            if is_above and (is_apart or block.baseline > highest + line.size / 2):
                break
            if is_above and cell[0].is_level_with(line) and cell[0].text[0].isupper():
                break
        cell.insert(0, block)
    if not cell or len(cell) > _MOST_LINES_OF_A_FIRST_CELL or not _is_beside(cell, line):
        return []
    return cell if line.baseline < cell[0].baseline + 3 * line.size else []


def _with_lone_cells(blocks: Sequence[Line | TableRow], step: float) -> list[Line | TableRow]:
    """Return the blocks with the lines that stand in one column of the table above as a row."""
    found: list[Line | TableRow] = []
    widest = None
    lone = None
    for block in blocks:
        if isinstance(block, TableRow):
            if widest is None or block.is_ruled or len(block.cells) > len(widest.cells):
                widest = None if block.is_ruled else block
            lone = None
            found.append(block)
        elif widest and _is_in_a_column(widest, block):
            drop = lone.lines[-1].baseline - block.baseline if lone else 0
            if lone and 0 < drop < _WIDE_STEP * step * block.size:
                lone.cells[0].append(block)
            else:
                lone = TableRow([[block]], is_ruled=False)
                found.append(lone)
        else:
            widest = lone = None
            found.append(block)
    return found


def _is_in_a_column(row: TableRow, line: Line) -> bool:
    """Return whether a line is aligned with one cell of a row, and keeps clear of the others."""
    touched = [cell for cell in row.cells if any(line.overlap(each) > 0 for each in cell)]
    if len(touched) != 1 or line.is_an_object or line.cell:
        return False
    if touched[0] is row.cells[0] and not line.text[0].islower():  # it may be a heading
        return False
    return _misalignment(line, touched[0][0]) < 1


def _misalignment(line: Line, other: Line) -> float:
    """Return how far two lines are from being aligned at the left, the right or the centre."""
    left, right = line.left - other.left, line.right - other.right
    return min(abs(left), abs(right), abs(left + right))


def _table(rows: Sequence[TableRow], evidence: Evidence) -> list[TableRow]:
    """Return a table's rows as they would be on one page, with their numbers."""
    widest = max(rows, key=lambda row: (not row.is_ruled, len(row.cells)))
    kept: list[TableRow] = []
    page = rows[0].lines[0].page
    repeated = 0
    for row in rows:
        if not row.is_ruled:
            _add_empty_cells(row, widest)
        if row.lines[0].page != page:  # nothing of this page has been kept yet
            if repeated < len(kept) and _squeezed(row) == _squeezed(kept[repeated]):
                repeated += 1
                continue
            page = row.lines[0].page
            repeated = 0
            row.opens_a_page = True
            if _goes_on(kept[-1], row, evidence):
                for cell, rest in zip(kept[-1].cells, row.cells, strict=True):
                    cell += rest
                continue
        row.number = len(kept) + 1
        kept.append(row)
    return kept


def _squeezed(row: TableRow) -> str:
    return "".join(row.texts).replace(" ", "")


def _add_empty_cells(row: TableRow, widest: TableRow) -> None:
    """Put each cell of a row without rules into the column that it stands in."""
    if len(row.cells) == len(widest.cells):
        return
    places = range(len(widest.cells))
    columns = [
        min(places, key=lambda place: _misalignment(cell[0], widest.cells[place][0]))
        for cell in row.cells
    ]
    if len(set(columns)) == len(columns):
        cells = dict(zip(columns, row.cells, strict=True))
        row.cells = [cells.get(place, []) for place in places]


def _goes_on(above: TableRow, row: TableRow, evidence: Evidence) -> bool:
    """Return whether the first row of a page is the rest of the last row of the page before."""
    if len(above.cells) != len(row.cells):
        return False
    cells = [(start, rest) for start, rest in zip(above.texts, row.texts, strict=True) if rest]
    if not all(start for start, _ in cells):
        return False
    if any(evidence.runs_on(start, rest) for start, rest in cells):
        return True
    if len(cells) >= sum(map(bool, above.texts)):
        return False
    is_wrapped = all(
        len(start) > 1 for start, rest in zip(above.cells, row.cells, strict=True) if rest
    )
    return all(
        not ENDS_A_THOUGHT.search(start)
        and ((rest[0].islower() and not start[0].islower()) or (is_wrapped and not row.cells[0]))
        for start, rest in cells
    )
