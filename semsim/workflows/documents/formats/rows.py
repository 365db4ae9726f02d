"""Notes what a table's empty cells say by being merged or shaded."""

import re
from collections import defaultdict
from collections.abc import Sequence

from semsim.workflows.documents.document import Paragraph, table_row

MERGED_CELL = "(merged)"
"""Stands in a column that the cell to the left or above reaches into."""
_SHADED_CELL = "(shaded:{})"
_MARK = re.compile(r"^\((?:merged|shaded:\S+)\)")


def marked_row(texts: Sequence[str], number: int) -> Paragraph:
    """Return a row whose marks are in its text only, since other formats cannot say them."""
    if all(text in ("", MERGED_CELL) for text in texts):
        return Paragraph("")
    cells = table_row(_MARK.sub("", text) for text in texts).cells
    return table_row(texts, number)._replace(cells=cells or ("",) * len(texts))


def is_shaded(paragraph: Paragraph) -> bool:
    return bool(paragraph.cells) and "(shaded:" in paragraph.text


def shading_marks(shades: Sequence[Sequence[str]]) -> list[list[str]]:
    """Return the word that each cell of a table stands for if it is empty, given its shade.

    A shade that a whole row or column has is decoration, as that of a heading or a stripe is.
    """
    columns = defaultdict(list)
    for row in shades:
        for place, shade in enumerate(row):
            columns[place].append(shade)
    even_columns = {place for place, column in columns.items() if _is_even(column)}
    marks = []
    for row in shades:
        is_even = _is_even(row)
        marks.append(
            [
                _SHADED_CELL.format(shade)
                if shade and not (is_even or place in even_columns)
                else ""
                for place, shade in enumerate(row)
            ]
        )
    return marks


def _is_even(shades: Sequence[str]) -> bool:
    return len(shades) > 1 and len(set(shades)) == 1
