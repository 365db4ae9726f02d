"""Reads and writes files of pairs.

A file, a data frame or a list goes in. Out come a `Table`, whose every cell is a string exactly as
it was typed, and the `Roles` that say which columns hold the texts, the gold and the systems.
Read `reading.py` first, which chooses a reader for each format, and then `roles.py`.
`writing.py` is the way out.
"""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.workflows.tables.reading import Source, read_table
from semsim.workflows.tables.roles import Request, Roles, resolve
from semsim.workflows.tables.runs import Named
from semsim.workflows.tables.table import Row, Table
