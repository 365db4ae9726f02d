"""A table of results in words, which the terminal, the pages and the reports all show."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class TextTable(NamedTuple):
    """A titled table whose cells are ready to be shown."""

    title: str
    head: list[str]
    lines: list[list[str]]
    targets: Sequence[Any] | None = None
    """What each line is about, so that a page can lead from it to its rows."""
    remark: str = ""

    def as_text(self) -> str:
        """Return the table as plain text, with its columns lined up."""
        lines = [self.title]
        if self.lines:
            grid = [self.head, *self.lines]
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            for cells in grid:
                padded = [cell.ljust(width) for cell, width in zip(cells, widths, strict=True)]
                lines.append("  " + "  ".join(padded).rstrip())
        lines.append(self.remark)
        return "\n".join(line for line in lines if line)
