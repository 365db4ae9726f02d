"""Reads the data sets of edits and errors. Those without a dev split get a fixed one here."""

import json
import re
import zlib
from typing import NamedTuple

from corpora.datasets import DATA, ROOT, rows_of

ISTS_SOURCES = ("headlines", "images", "answers-students")
_SLOT = re.compile(r"\[([^\[\]|]*)\|([^\[\]|]*)\]")


def is_in(part: str, key: str, one_in: int) -> bool:
    """A grouped split: rows with one key stay together, so dev shares no sentence with train."""
    return (zlib.crc32(key.encode()) % one_in == 0) == (part == "dev")


class Translation(NamedTuple):
    reference: str
    translation: str
    edits: dict[str, str]


def demetr(part: str) -> list[Translation]:
    lines = (DATA / "demetr" / f"{part}.jsonl").read_text("utf-8").splitlines()
    return [
        Translation(*(row[key] for key in Translation._fields)) for row in map(json.loads, lines)
    ]


def shared_word(a: str, b: str) -> str:
    """The longest."""
    return max(sorted(set(a.lower().split()) & set(b.lower().split())), key=len, default="")


def paws(part: str) -> list[tuple[str, str, bool]]:
    """Two texts, and whether they mean the same."""
    found = []
    for _, a, b, label in rows_of("paws/dev.tsv")[1:]:
        if is_in(part, shared_word(a, b), 7):
            found.append((a, b, label == "1"))
    return found


def counterfactuals(part: str) -> list[list[str]]:
    """A premise, a hypothesis and its label."""
    return rows_of(f"counterfactual-nli/{part}.tsv")[1:]


class ChunkLink(NamedTuple):
    a: list[int]
    b: list[int]
    relation: str
    score: float


class ChunkedPair(NamedTuple):
    a: list[str]
    b: list[str]
    links: list[ChunkLink]


def ists(part: str, source: str) -> list[ChunkedPair]:
    content = (
        DATA / "ists2016" / ("test" if part == "test" else "train") / f"{source}.wa"
    ).read_text("utf-8")
    found = []
    for block in content.split("<sentence ")[1:]:
        a, b = (
            re.findall(r"^\d+ (.*?) : ", block.split(f"<{tag}>")[1].split(f"</{tag}>")[0], re.M)
            for tag in ("source", "translation")
        )
        lines = re.findall(r"^([\d ]+)<==>([\d ]+)// (\w+) // (\S+) //", block, re.M)
        if a and (part == "test" or is_in(part, " ".join(a), 8)):
            found.append(ChunkedPair(a, b, [_chunk_link(*line) for line in lines]))
    return found


def _chunk_link(a: str, b: str, relation: str, score: str) -> ChunkLink:
    sides = [[int(k) - 1 for k in side.split() if k != "0"] for side in (a, b)]
    return ChunkLink(sides[0], sides[1], relation.split("_")[0], float(score.replace("NIL", "0")))


class TemplatePair(NamedTuple):
    """Model-labelled. Each text has slots, as in [old|new]; filled alike, both mean the same."""

    source: str
    kind: str
    logic: str
    text: str
    rewording: str


def written(part: str) -> list[TemplatePair]:
    found = []
    for path in sorted((ROOT / "corpora" / "rewordings").glob("*.tsv")):
        rows = [
            TemplatePair(path.stem, *line.split("\t"))
            for line in path.read_text("utf-8").splitlines()
        ]
        found += [row for row in rows if is_in(part, row.text, 7)]
    return found


def fill(template: str, is_new: bool) -> tuple[str, list[tuple[int, int]]]:
    """The text with its old or its new words, and where they stand."""
    text, spans, cursor = "", [], 0
    for slot in _SLOT.finditer(template):
        text += template[cursor : slot.start()]
        spans.append((len(text), len(text) + len(slot[1 + is_new])))
        text, cursor = text + slot[1 + is_new], slot.end()
    return text + template[cursor:], spans
