"""Recomputes both papers' tables into docs/: python -m benchmarks.replicate [TABLE ...]"""

import argparse

from benchmarks import replicate_semantiklue, replicate_ukp

TABLES = {
    "semantiklue-1": replicate_semantiklue.table_1,
    "semantiklue-2": replicate_semantiklue.table_2,
    "semantiklue-3": replicate_semantiklue.table_3,
    "ukp-2": replicate_ukp.table_2,
    "ukp-3": replicate_ukp.table_3,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    for name in parser.parse_args().tables or TABLES:
        TABLES[name]()
