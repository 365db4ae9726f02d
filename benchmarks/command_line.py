"""The command line of a benchmark that has several tables."""

import argparse
from collections.abc import Collection


def chosen_tables(description: str | None, names: Collection[str]) -> list[str]:
    """Return the tables that the command line names, or all of them if it names none."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(names))
    return parser.parse_args().tables or list(names)
