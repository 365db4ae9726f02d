"""Both papers' tables, into docs/results.md: python -m benchmarks.replicate [TABLE ...]"""

from benchmarks import replicate_semantiklue, replicate_ukp
from benchmarks.command_line import chosen_tables

TABLES = {
    "semantiklue-1": replicate_semantiklue.table_1,
    "semantiklue-2": replicate_semantiklue.table_2,
    "semantiklue-3": replicate_semantiklue.table_3,
    "ukp-2": replicate_ukp.table_2,
    "ukp-3": replicate_ukp.table_3,
}

if __name__ == "__main__":
    for table in chosen_tables(__doc__, TABLES):
        TABLES[table]()
