"""Tracks the rows and cells that came or went, and has the text of all cells compared."""

from collections.abc import Callable, Iterator, Sequence

from semsim.render.tracked_changes.elements import (
    DELETED,
    INSERTED,
    Element,
    child,
    make,
    members,
    name_of,
    text_of,
    value,
)
from semsim.render.tracked_changes.pairing import CELL, ROW, Item, paired
from semsim.render.tracked_changes.revisions import Revisions

_PROPERTIES = ("tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr")

Places = list[tuple[int | None, int | None]]
"""Rows or cells in their merged order, each with its place in either version, if it has one."""


class TableWriter:
    """Changes the new version's tables in place."""

    def __init__(
        self,
        revisions: Revisions,
        copy: Callable[[Element], Element],
        compare_cells: Callable[[Element, Element], None],
    ) -> None:
        """`copy` imports an element of the old file, and `compare_cells` tracks a cell's text."""
        self._revisions = revisions
        self._copy = copy
        self._compare_cells = compare_cells

    def write(self, old: Element, new: Element) -> Element:
        """Return the merged table. Either version's may be None."""
        table = self._emptied(old) if new is None else new
        old_rows, new_rows = list(members(old, "tr")), list(members(new, "tr"))
        columns = _shared_columns(old_rows, new_rows)
        if columns:
            self._add_old_columns(old, table, columns)
        rows = _places(ROW, list(map(text_of, old_rows)), list(map(text_of, new_rows)))
        for old_row, row, fate in self._merged(table, old_rows, new_rows, rows):
            old_cells, new_cells = list(members(old_row, "tc")), list(members(row, "tc"))
            cells = _cell_places(old_cells, new_cells)
            if fate:
                self._revisions.track_row(row, fate)
            elif columns:
                cells = columns
            for old_cell, cell, cell_fate in self._merged(row, old_cells, new_cells, cells):
                if cell_fate and not fate:
                    self._revisions.track_cell(cell, cell_fate)
                self._compare_cells(old_cell, cell)
        return table

    def _merged(
        self, parent: Element, old: list[Element], new: list[Element], places: Places
    ) -> Iterator[tuple[Element, Element, str]]:
        """Yield each old row or cell, the merged one and its fate. Deleted ones are put back."""
        previous = None
        for in_old, in_new in places:
            source = None if in_old is None else old[in_old]
            if in_new is not None:
                previous = new[in_new]
                yield source, previous, INSERTED if source is None else ""
                continue
            element = self._emptied(source)
            if previous is not None:
                previous.addnext(element)
            else:
                parent.insert(sum(name_of(each) in _PROPERTIES for each in parent), element)
            previous = element
            yield source, element, DELETED

    def _emptied(self, old: Element) -> Element:
        """Return a table, row or cell with only the properties of an old one."""
        settings = [self._copy(each) for each in old if name_of(each) in _PROPERTIES]
        return make(name_of(old), *settings)

    def _add_old_columns(self, old: Element, table: Element, columns: Places) -> None:
        old_grid, grid = child(old, "tblGrid"), child(table, "tblGrid")
        if old_grid is None or grid is None:
            return
        for place, (in_old, in_new) in enumerate(columns):
            if in_new is None and in_old is not None and in_old < len(old_grid):
                grid.insert(place, self._copy(old_grid[in_old]))


def _places(kind: str, old: Sequence[str], new: Sequence[str]) -> Places:
    places: Places = []
    for a, b in paired(
        [Item.of(kind, text) for text in old], [Item.of(kind, text) for text in new]
    ):
        if a and b:
            places.append((a.start, b.start))
        else:
            places += [(place, None) for place in a]
            places += [(None, place) for place in b]
    return places


def _cell_places(old: list[Element], new: list[Element]) -> Places:
    if len(old) == len(new):
        return [(place, place) for place in range(len(new))]
    return _places(CELL, list(map(text_of, old)), list(map(text_of, new)))


def _shared_columns(old_rows: list[Element], new_rows: list[Element]) -> Places:
    """Return how the columns pair up, if both tables are plain grids and one has more of them."""
    old, new = _column_texts(old_rows), _column_texts(new_rows)
    return _places(CELL, old, new) if old and new and len(old) != len(new) else []


def _column_texts(rows: list[Element]) -> list[str]:
    """Return the text of each column, or nothing if some cells span several."""
    grid = [list(members(row, "tc")) for row in rows]
    spans = {value(cell, "tcPr", "gridSpan") or "1" for cells in grid for cell in cells}
    if len(set(map(len, grid))) != 1 or spans != {"1"}:
        return []
    return [" ".join(map(text_of, column)) for column in zip(*grid, strict=True)]
