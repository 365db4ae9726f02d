"""Files of pairs, in and out. Every cell is a string, exactly as it was typed."""

from semsim.tables.columns import Columns, find_column, guess_columns, text_columns
from semsim.tables.reading import Source, read_table
from semsim.tables.table import Row, Table

__all__ = [
    "Columns",
    "Row",
    "Source",
    "Table",
    "find_column",
    "guess_columns",
    "read_table",
    "text_columns",
]
