"""Reads the data sets on sources and answers."""

from typing import Any, NamedTuple

from corpora.change_sets import is_in
from corpora.datasets import DATA, json_lines
from corpora.natural_sets import Case

# The shares that are held out. The published figures rest on them, so they must stay.
_WICE_DEV_IS_ONE_IN = 2
_NQ301_DEV_IS_ONE_IN = 3


class RatedSummary(NamedTuple):
    """A summary from QAGS, with its article."""

    article: str
    sentences: list[str]
    is_backed: list[bool]
    """For each sentence, what most of its three readers said."""


def qags(name: str) -> list[RatedSummary]:
    """Return the summaries of one of QAGS's files. They are for measuring only."""

    def is_backed(sentence: dict[str, Any]) -> bool:
        return sum(vote["response"] == "yes" for vote in sentence["responses"]) >= 2

    return [
        RatedSummary(
            row["article"],
            [sentence["sentence"] for sentence in row["summary_sentences"]],
            [is_backed(sentence) for sentence in row["summary_sentences"]],
        )
        for row in json_lines(DATA / "qags" / f"{name}.jsonl")
    ]


class CitedClaim(NamedTuple):
    """A claim from WiCE, with the sentences of the page that Wikipedia cites for it."""

    claim: str
    evidence: list[str]
    label: str
    supporting_sentences: list[list[int]]
    """Alternative sets of positions in `evidence`."""

    @property
    def page(self) -> str:
        return "\n\n".join(self.evidence)


def wice(part: str) -> list[CitedClaim]:
    return [
        CitedClaim(row["claim"], row["evidence"], row["label"], row["supporting_sentences"])
        for row in json_lines(DATA / "wice" / "dev.jsonl")
        if is_in(part, row["claim"], _WICE_DEV_IS_ONE_IN)
    ]


def nq301(part: str) -> list[Case]:
    """Return short answers to questions, which people accepted or rejected."""
    return [
        Case(row["references"], row["answer"], row["accepted"], row["question"])
        for row in json_lines(DATA / "nq301" / "answers.jsonl")
        if is_in(part, row["question"], _NQ301_DEV_IS_ONE_IN)
    ]
