"""Reads the data sets on sources and answers."""

import json
from typing import Any, NamedTuple

from corpora.change_sets import is_in
from corpora.datasets import DATA


def _records(path: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / path).read_text("utf-8").splitlines()]


class Summary(NamedTuple):
    article: str
    sentences: list[str]
    is_backed: list[bool]
    """For each sentence, what most of its three readers said."""


def qags(name: str) -> list[Summary]:
    """For measuring only."""
    return [
        Summary(
            row["article"],
            [own["sentence"] for own in row["summary_sentences"]],
            [
                sum(vote["response"] == "yes" for vote in own["responses"]) >= 2
                for own in row["summary_sentences"]
            ],
        )
        for row in _records(f"qags/{name}.jsonl")
    ]


class Citation(NamedTuple):
    claim: str
    evidence: list[str]
    label: str
    supporting_sentences: list[list[int]]
    """Alternative sets of positions in `evidence`."""

    @property
    def page(self) -> str:
        return "\n\n".join(self.evidence)


def wice(part: str) -> list[Citation]:
    rows = [Citation(*(row[k] for k in Citation._fields)) for row in _records("wice/dev.jsonl")]
    return [row for row in rows if is_in(part, row.claim, 2)]


class Reply(NamedTuple):
    question: str
    references: list[str]
    answer: str
    accepted: bool


def nq301(part: str) -> list[Reply]:
    rows = [Reply(*(row[k] for k in Reply._fields)) for row in _records("nq301/answers.jsonl")]
    return [row for row in rows if is_in(part, row.question, 3)]
