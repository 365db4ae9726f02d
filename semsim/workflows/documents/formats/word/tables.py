"""Finds the rows and cells of a table, their columns, and the formats that apply to each."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from semsim.workflows.documents.formats.rows import shading_marks
from semsim.workflows.documents.formats.word.elements import (
    attribute,
    by_attribute,
    child,
    content,
    first,
    integer,
    is_deleted,
    is_on,
    is_true,
    name_of,
    value,
)
from semsim.workflows.documents.formats.word.styles import (
    UNKNOWN_COLOUR,
    WHITE,
    Styles,
    Surroundings,
    is_tiny,
    shaded,
)

_LOOK_BITS = {
    "firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100,
    "noHBand": 0x200, "noVBand": 0x400,
}  # fmt: skip
_DEFAULT_LOOK = "04A0"
_CORNERS = {
    "nwCell": ("firstRow", "firstCol"),
    "neCell": ("firstRow", "lastCol"),
    "swCell": ("lastRow", "firstCol"),
    "seCell": ("lastRow", "lastCol"),
}


class Cell(NamedTuple):
    element: Any
    surroundings: Surroundings
    is_merged: bool
    """Whether it continues the cell above or to its left, so that its content is not shown."""
    skipped: int
    """How many columns before it have no cell."""
    covered: int
    """How many columns after its first it reaches into."""
    shading: str
    """The word that it stands for if it is empty and its shading says something."""


def members(parent: Any) -> Iterator[Any]:
    """Yield the rows of a table or the cells of a row that are not deleted, and unknown markup."""
    for element in content(parent):
        if name_of(element) == "sdt":
            yield from members(element)
        elif not _is_deleted(element):
            yield element


def _is_deleted(element: Any) -> bool:
    if name_of(element) == "tr":
        return is_deleted(child(element, "trPr")) or next(members(element), None) is None
    return child(element, "tcPr", "cellDel") is not None


class Table:
    def __init__(self, element: Any, styles: Styles, surroundings: Surroundings) -> None:
        self.rows = list(members(element))
        self._surroundings = surroundings
        self._properties = child(element, "tblPr")
        self._styles = styles.chain("table", value(self._properties, "tblStyle"))
        self._layers = [self._properties, *(child(style, "tblPr") for style in self._styles)]
        self._formats = [by_attribute(style, "tblStylePr", "type") for style in self._styles]
        self._options = _options(first(self._layers, "tblLook"))
        self._spans = [_spans(row) for row in self.rows]
        # Word's grid has a line wherever any row has one, so the fullest row gives the columns.
        self._columns = max(self._spans, key=len, default=[])
        self._shadings = shading_marks([[*map(_shade, members(row))] for row in self.rows])

    def cells(self, row_index: int) -> Iterator[Cell]:
        row = self.rows[row_index]
        height = child(row, "trPr", "trHeight")
        is_hidden = (
            self._surroundings.is_hidden
            or is_on(child(row, "trPr", "hidden"))
            or is_tiny(attribute(height, "hRule"), value(height))
        )
        elements = list(members(row))
        next_column = 0
        for index, (element, span) in enumerate(zip(elements, self._spans[row_index], strict=True)):
            styles = self._styles_of(self._conditions(row_index, index, len(elements)))
            shading = first([element, *styles], "tcPr", "shd")
            background = shaded(first(self._layers, "shd"), self._surroundings.background)
            surroundings = Surroundings(shaded(shading, background), is_hidden, styles)

            columns = range(index, index + 1)
            if len(elements) < len(self._columns):
                columns = self._columns_under(span, next_column)
            is_merged = _continues(element, "vMerge", row_index) or _continues(
                element, "hMerge", index
            )
            skipped = columns.start - next_column
            mark = "" if is_hidden else self._shadings[row_index][index]
            yield Cell(element, surroundings, is_merged, skipped, len(columns) - 1, mark)
            next_column = columns.stop

    def _columns_under(self, span: range, least: int) -> range:
        """Return the columns whose middles a cell covers, or else the next free one."""
        middles = [(column.start + column.stop) / 2 for column in self._columns]
        start = max(bisect_right(middles, span.start), least)
        return range(start, max(bisect_right(middles, span.stop), start + 1))

    def _styles_of(self, conditions: Sequence[str]) -> tuple[Any, ...]:
        conditional = [
            formats[condition]
            for condition in conditions
            for formats in self._formats
            if condition in formats
        ]
        return (*conditional, *self._styles)

    def _conditions(self, row: int, column: int, width: int) -> list[str]:
        """Return the kinds of conditional format that apply to a cell, the strongest first."""
        options = self._options
        edges = {
            "firstRow": "firstRow" in options and row == 0,
            "lastRow": "lastRow" in options and row == len(self.rows) - 1,
            "firstCol": "firstColumn" in options and column == 0,
            "lastCol": "lastColumn" in options and column == width - 1,
        }
        conditions = [name for name, sides in _CORNERS.items() if all(map(edges.get, sides))]
        conditions += [name for name, applies in edges.items() if applies]
        if "noHBand" not in options and not (edges["firstRow"] or edges["lastRow"]):
            band = self._band(row, "firstRow", "tblStyleRowBandSize")
            conditions.append(f"band{band}Horz")
        if "noVBand" not in options and not (edges["firstCol"] or edges["lastCol"]):
            band = self._band(column, "firstColumn", "tblStyleColBandSize")
            conditions.append(f"band{band}Vert")
        return [*conditions, "wholeTable"]

    def _band(self, index: int, heading: str, size_setting: str) -> int:
        """Return whether a row or column is in a first or a second band."""
        if heading in self._options:
            index -= 1
        size = max(integer(value(first(self._layers, size_setting))), 1)
        return index // size % 2 + 1


def _shade(cell: Any) -> str:
    """Return the colour or pattern that a cell is given. The bands of a style are decoration."""
    shading = child(cell, "tcPr", "shd")
    colour = shaded(shading, WHITE).upper()
    if colour == UNKNOWN_COLOUR:
        return "".join((value(shading) or "").split())
    return "" if colour == WHITE else f"#{colour}"


def _options(look: Any) -> set[str]:
    """Return the options that a `w:tblLook` element switches on, by name or as bits."""
    if any(attribute(look, name) for name in _LOOK_BITS):
        return {name for name in _LOOK_BITS if is_true(attribute(look, name))}
    try:
        bits = int(value(look) or _DEFAULT_LOOK, 16)
    except ValueError:
        bits = int(_DEFAULT_LOOK, 16)
    return {name for name, bit in _LOOK_BITS.items() if bits & bit}


def _spans(row: Any) -> list[range]:
    """Return the columns of the table's grid that each cell of a row takes up."""
    spans = []
    start = integer(value(row, "trPr", "gridBefore"))
    for cell in members(row):
        spans.append(range(start, start + max(integer(value(cell, "tcPr", "gridSpan")), 1)))
        start = spans[-1].stop
    return spans


def _continues(cell: Any, merge: str, position: int) -> bool:
    if position == 0:
        return False
    if tracked := attribute(child(cell, "tcPr", "cellMerge"), merge):
        return tracked == "cont"
    setting = child(cell, "tcPr", merge)
    return setting is not None and value(setting) != "restart"
