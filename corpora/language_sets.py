"""Reads the data sets in other languages, which are named by their codes."""

import csv
import json

import numpy as np

from corpora import change_sets, datasets
from corpora.datasets import DATA, Dataset, rows_of

Aligned = tuple[list[str], list[str], set[tuple[int, int]]]

ORIGINAL = "en"
"""The language that STS-B was written in, and that XL-WA and DEMETR pair the others with."""


def codes_in(folder: str, pattern: str) -> list[str]:
    """The languages that a set comes in. The star of the pattern stands for their code."""
    before, after = pattern.split("*")
    names = sorted(path.name for path in (DATA / folder).glob(pattern))
    return [name.removeprefix(before).removesuffix(after) for name in names]


def stsb(part: str, code: str) -> Dataset:
    """The same rows as `datasets.stsb`, since a translation of a test pair is a test pair."""
    original = datasets.stsb(part)
    if code == ORIGINAL:
        return original
    with (DATA / "stsb-multi" / f"{code}-{part}.csv").open(encoding="utf-8", newline="") as file:
        rows = zip(csv.reader(file), rows_of(f"stsb/sts-{part}.csv"), strict=True)
        kept = set(original.pairs)
        pairs = [(a, b) for (a, b, _), row in rows if (row[5].strip(), row[6].strip()) in kept]
    return Dataset(pairs, original.gold, original.groups)


def stsb_across(part: str, first: str, second: str) -> Dataset:
    a, b = stsb(part, first), stsb(part, second)
    return Dataset([(x[0], y[1]) for x, y in zip(a.pairs, b.pairs, strict=True)], a.gold, a.groups)


def xl_wa(code: str) -> list[Aligned]:
    def links(cell: str) -> set[tuple[int, int]]:
        return {(int(i), int(j)) for i, j in (link.split("-") for link in cell.split())}

    return [(a.split(), b.split(), links(own)) for a, b, own in rows_of(f"xl-wa/{code}-dev.tsv")]


def paws(code: str) -> Dataset:
    """The gold is true where the texts mean the same. Untranslated rows are left out."""
    rows = [row for row in rows_of(f"paws/dev-{code}.tsv") if "NS" not in row[:2] and all(row)]
    gold = np.array([label == "1" for _, _, label in rows])
    return Dataset([(a, b) for a, b, _ in rows], gold, np.array([code] * len(rows)))


def paws_part(part: str, code: str) -> list[tuple[str, str, bool]]:
    """Split by the longest word that both texts have, which is mostly a name in every language."""
    data = paws(code)
    rows = [(a, b, bool(gold)) for (a, b), gold in zip(data.pairs, data.gold, strict=True)]
    return [row for row in rows if change_sets.is_in(part, change_sets.shared_word(*row[:2]), 7)]


def demetr(part: str, title: str) -> list[tuple[str, str, dict[str, str]]]:
    """A source in the language of that title, a correct translation, and its edits by kind."""
    lines = (DATA / "demetr" / f"{part}.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["language"] == title.lower()]
    return [(row["source"], row["translation"], row["edits"]) for row in rows]
