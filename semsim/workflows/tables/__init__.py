"""Files of pairs, in and out. Every cell is a string, exactly as it was typed."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.workflows.tables.reading import Source, read_table
from semsim.workflows.tables.roles import Request, Roles, resolve
from semsim.workflows.tables.runs import Named
from semsim.workflows.tables.table import Row, Table
