"""Reads the public benchmarks from the folder in SEMSIM_DATA, by default ../shared/data."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SEMSIM_DATA", ROOT.parent / "shared" / "data"))

LEVELS = ("paragraph2sentence", "sentence2phrase", "phrase2word", "word2sense")
REWORDING_GOLD = 4.8
EDIT_GOLD = {
    "negation": 2.4,
    "number": 2.8,
    "entity": 2.6,
    "roles": 2.6,
    "antonym": 2.2,
    "omission": 3.3,
}


@dataclass(frozen=True)
class Dataset:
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
    path = DATA / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set SEMSIM_DATA to the folder of benchmarks.")
    return [line.split("\t") for line in path.read_text("utf-8").split("\n") if line.strip()]


def _dataset(pairs: list[list[str]], gold: Sequence[object], groups: list[str]) -> Dataset:
    return Dataset([(a.strip(), b.strip()) for a, b in pairs], np.array(gold), np.array(groups))


def stsb(part: str) -> Dataset:
    """STS-B. The training part leaves out the pairs that it shares with the test part."""
    rows = rows_of(f"stsb/sts-{part}.csv")
    data = _dataset([r[5:7] for r in rows], [float(r[4]) for r in rows], [r[1] for r in rows])
    if part != "train":
        return data
    in_test = {frozenset(pair) for pair in stsb("test").pairs}
    return data.where([frozenset(pair) not in in_test for pair in data.pairs])


def sick(part: str, labels: bool = False) -> Dataset:
    rows = rows_of(f"sick/SICK_{'test_annotated' if part == 'test' else part}.txt")[1:]
    gold = [row[4].strip().lower() if labels else float(row[3]) for row in rows]
    return _dataset([row[1:3] for row in rows], gold, ["SICK"] * len(rows))


def sts(folder: str) -> Dataset:
    """All sets of one year: sts2012/train, sts2012/test, sts2013 or sts2014."""
    pairs, gold, groups = [], [], []
    for path in sorted((DATA / folder).glob("STS.input.*.txt")):
        name = path.stem.removeprefix("STS.input.")
        rows = rows_of(f"{folder}/{path.name}")
        pairs += [row[:2] for row in rows]
        gold += [float(row[0]) for row in rows_of(f"{folder}/STS.gs.{name}.txt")]
        groups += [name] * len(rows)
    return _dataset(pairs, gold, groups)


def cross_level(level: str, part: str) -> Dataset:
    rows = rows_of(f"clss2014/{level}.{part}.input.tsv")
    gold = [float(row[0]) for row in rows_of(f"clss2014/{level}.{part}.gs.tsv")]
    return _dataset([row[:2] for row in rows], gold, [level] * len(rows))


def alignments(name: str) -> list[tuple[list[str], list[str], set[tuple[int, int]]]]:
    """Tokens and sure links of a MultiMWA file, such as mtref-dev."""

    def links(cell: str) -> set[tuple[int, int]]:
        return {(int(i), int(j)) for i, j in (link.split("-") for link in cell.split())}

    return [(r[1].split(), r[3].split(), links(r[7])) for r in rows_of(f"multimwa/{name}.tsv")]


def sick_training(labels: bool = False) -> Dataset:
    return sick("train", labels) + sick("trial", labels)


def sts_before_2014() -> Dataset:
    return sts("sts2012/train") + sts("sts2012/test") + sts("sts2013")


def minimal_pairs(part: str) -> list[list[str]]:
    """The project's own, model-labelled: a kind, a text, a rewording and an edit."""
    lines = (Path(__file__).parent / "minimal_pairs.tsv").read_text("utf-8").splitlines()
    return [row[1:] for row in (line.split("\t") for line in lines) if row[0] == part]


def minimal_pair_training() -> Dataset:
    """The training part of the minimal pairs, with a score for each kind. Edits count twice."""
    rows = minimal_pairs("train")
    pairs = [[text, other] for _, text, same, edit in rows for other in (same, edit, edit)]
    gold = [score for kind, *_ in rows for score in (REWORDING_GOLD, *[EDIT_GOLD[kind]] * 2)]
    return _dataset(pairs, gold, ["minimal pairs"] * len(pairs))
