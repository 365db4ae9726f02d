"""Reads the data sets that serve only for training, from the folder `more`."""

import gzip
import json
from typing import Any

from corpora.datasets import DATA


def records(name: str) -> list[dict[str, Any]]:
    """Return the rows of the set's training part."""
    with gzip.open(DATA / "more" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [row for row in map(json.loads, file) if row["part"] == "train"]
