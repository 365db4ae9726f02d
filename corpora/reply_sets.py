"""Reads real replies, and the roles of their sentences, which are model-labelled."""

import csv
import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from corpora.datasets import DATA

REPLY_FIELDS = {"ragtruth": "response", "evouna": "answer"}


class Labelled(NamedTuple):
    string: str
    role: str
    checked: list[tuple[int, int]]
    """The start and end of each stretch that is no framing phrase; empty if that is unknown."""


@cache
def rows(name: str) -> list[dict[str, Any]]:
    """Of both parts, since labels refer to a row by its number in the file."""
    with gzip.open(DATA / "natural" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def reply(name: str, row: int) -> str:
    return rows(name)[row][REPLY_FIELDS[name]]


def labels(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def labelled(label: dict[str, str]) -> Labelled:
    start, end = int(label["start"]), int(label["end"])
    string, checked = reply(label["file"], int(label["row"]))[start:end], []
    if label["checked_start"]:
        checked.append((int(label["checked_start"]) - start, int(label["checked_end"]) - start))
    return Labelled(string, label["role"], checked)


def source(row: dict[str, Any]) -> str:
    return row["source"] if isinstance(row["source"], str) else json.dumps(row["source"])


def is_marked(row: dict[str, Any], start: int, end: int) -> bool:
    """Whether people found any of that stretch of a RAGTruth reply unsupported."""
    return any(span["start"] < end and start < span["end"] for span in row["spans"])
