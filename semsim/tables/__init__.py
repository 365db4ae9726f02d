"""Files of pairs, in and out. Every cell is a string, exactly as it was typed."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.tables.columns import Columns, find_column, guess_columns, text_columns
from semsim.tables.reading import Source, read_table
from semsim.tables.table import Row, Table
