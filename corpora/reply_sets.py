"""Reads real replies, and the roles of their sentences, which are model-labelled."""

import csv
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from corpora.datasets import DATA, json_lines

_REPLY_FIELDS = {"ragtruth": "response", "evouna": "answer"}
"""The field that holds the reply, in each data set."""


class Labelled(NamedTuple):
    """A sentence of a reply, with its role."""

    string: str
    role: str


@cache
def rows(name: str) -> list[dict[str, Any]]:
    """Return the rows of both parts of a set, since labels refer to a row by its number."""
    return json_lines(DATA / "natural" / f"{name}.jsonl.gz")


def reply(name: str, row: int) -> str:
    return rows(name)[row][_REPLY_FIELDS[name]]


def labels(path: Path) -> list[dict[str, str]]:
    """Return the rows of a file of labels. Each names a stretch of a reply, and has no text."""
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def labelled(label: dict[str, str]) -> Labelled:
    """Return the sentence that a label refers to."""
    start, end = int(label["start"]), int(label["end"])
    sentence = reply(label["file"], int(label["row"]))[start:end]
    return Labelled(sentence, label["role"])
