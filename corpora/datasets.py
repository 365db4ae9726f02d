"""Reads the public benchmarks from the folder in SEMSIM_DATA, by default ../shared/data."""

import gzip
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SEMSIM_DATA", ROOT.parent / "shared" / "data"))

LEVELS = ("paragraph2sentence", "sentence2phrase", "phrase2word", "word2sense")
"""The subtasks of SemEval-2014 task 3, as its files name them."""
REWORDING_GOLD = 4.8
"""The score that is assigned to the rewording of a minimal pair. No person rated these pairs."""
EDIT_GOLD = {
    "negation": 2.4,
    "number": 2.8,
    "entity": 2.6,
    "roles": 2.6,
    "antonym": 2.2,
    "omission": 3.3,
}
"""The score that is assigned to the edit of a minimal pair, by its kind."""

LinkedTokens = tuple[list[str], list[str], set[tuple[int, int]]]
"""The tokens of two texts, and the pairs of positions that people linked."""


@dataclass(frozen=True)
class Dataset:
    """Pairs of texts with their gold scores or labels."""

    pairs: list[tuple[str, str]]
    gold: np.ndarray
    groups: np.ndarray
    """The source of each pair."""

    def __add__(self, other: "Dataset") -> "Dataset":
        return Dataset(
            self.pairs + other.pairs,
            np.concatenate([self.gold, other.gold]),
            np.concatenate([self.groups, other.groups]),
        )

    def where(self, keep: Sequence[bool] | np.ndarray) -> "Dataset":
        rows = np.flatnonzero(keep)
        return Dataset([self.pairs[row] for row in rows], self.gold[rows], self.groups[rows])

    def only(self, *groups: str) -> "Dataset":
        return self.where(np.isin(self.groups, groups))


def rows_of(name: str) -> list[list[str]]:
    """Return the cells of a tab-separated file in the data folder."""
    path = DATA / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set SEMSIM_DATA to the folder of benchmarks.")
    return [line.split("\t") for line in path.read_text("utf-8").split("\n") if line.strip()]


def json_lines(path: Path) -> list[dict[str, Any]]:
    """Return the records of a JSON Lines file, which may be compressed with gzip."""
    open_file = gzip.open if path.suffix == ".gz" else open
    with open_file(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def parse_links(cell: str) -> set[tuple[int, int]]:
    """Return the pairs of positions in a cell such as "0-0 1-2"."""
    links = (link.split("-") for link in cell.split())
    return {(int(in_a), int(in_b)) for in_a, in_b in links}


def _dataset(pairs: list[list[str]], gold: Sequence[object], groups: list[str]) -> Dataset:
    return Dataset([(a.strip(), b.strip()) for a, b in pairs], np.array(gold), np.array(groups))


def stsb(part: str) -> Dataset:
    """Return a part of STS-B. The training part leaves out the pairs that the test part has."""
    rows = rows_of(f"stsb/sts-{part}.csv")
    data = _dataset(
        pairs=[row[5:7] for row in rows],
        gold=[float(row[4]) for row in rows],
        groups=[row[1] for row in rows],
    )
    if part != "train":
        return data
    in_test = {frozenset(pair) for pair in stsb("test").pairs}
    return data.where([frozenset(pair) not in in_test for pair in data.pairs])


def sick(part: str, labels: bool = False) -> Dataset:
    """Return a part of SICK, with its scores of relatedness or its entailment labels."""
    rows = rows_of(f"sick/SICK_{'test_annotated' if part == 'test' else part}.txt")[1:]
    gold = [row[4].strip().lower() if labels else float(row[3]) for row in rows]
    return _dataset([row[1:3] for row in rows], gold, ["SICK"] * len(rows))


def sts(folder: str) -> Dataset:
    """Return all sets of one year: sts2012/train, sts2012/test, sts2013 or sts2014."""
    pairs, gold, groups = [], [], []
    for path in sorted((DATA / folder).glob("STS.input.*.txt")):
        name = path.stem.removeprefix("STS.input.")
        rows = rows_of(f"{folder}/{path.name}")
        pairs += [row[:2] for row in rows]
        gold += [float(row[0]) for row in rows_of(f"{folder}/STS.gs.{name}.txt")]
        groups += [name] * len(rows)
    return _dataset(pairs, gold, groups)


def cross_level(level: str, part: str) -> Dataset:
    """Return a part of one of the `LEVELS` of SemEval-2014 task 3."""
    rows = rows_of(f"clss2014/{level}.{part}.input.tsv")
    gold = [float(row[0]) for row in rows_of(f"clss2014/{level}.{part}.gs.tsv")]
    return _dataset([row[:2] for row in rows], gold, [level] * len(rows))


def alignments(name: str) -> list[LinkedTokens]:
    """Return the tokens and sure links of a MultiMWA file, such as mtref-dev."""
    rows = rows_of(f"multimwa/{name}.tsv")
    return [(row[1].split(), row[3].split(), parse_links(row[7])) for row in rows]


def sick_training(labels: bool = False) -> Dataset:
    return sick("train", labels) + sick("trial", labels)


def sts_before_2014() -> Dataset:
    return sts("sts2012/train") + sts("sts2012/test") + sts("sts2013")


def minimal_pairs(part: str) -> list[list[str]]:
    """Return the project's model-labelled minimal pairs: a kind, a text, a rewording, an edit."""
    lines = (Path(__file__).parent / "minimal_pairs.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    return [row[1:] for row in rows if row[0] == part]


def minimal_pair_training() -> Dataset:
    """Return the minimal pairs' training part, with a score for each kind. Edits count twice."""
    pairs, gold = [], []
    for kind, text, rewording, edit in minimal_pairs("train"):
        pairs += [[text, rewording], [text, edit], [text, edit]]
        gold += [REWORDING_GOLD, EDIT_GOLD[kind], EDIT_GOLD[kind]]
    return _dataset(pairs, gold, ["minimal pairs"] * len(pairs))
