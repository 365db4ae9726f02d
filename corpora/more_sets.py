"""Reads the data sets that serve only for training, from the folder `more`."""

from typing import Any

from corpora.datasets import DATA, json_lines


def records(name: str) -> list[dict[str, Any]]:
    """Return the rows of the set's training part."""
    rows = json_lines(DATA / "more" / f"{name}.jsonl.gz")
    return [row for row in rows if row["part"] == "train"]
