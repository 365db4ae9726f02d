"""Files of pairs, in and out. Every cell is a string, exactly as it was typed."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.tables.reading import Source, read_table
from semsim.tables.roles import Request, Roles, resolve
from semsim.tables.runs import Named
from semsim.tables.table import Row, Table
