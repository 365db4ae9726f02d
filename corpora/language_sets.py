"""Reads the data sets in other languages, which are named by their codes."""

import csv
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpora import change_sets, datasets
from corpora.datasets import DATA, Dataset, LinkedTokens, json_lines, parse_links, rows_of

ORIGINAL = "en"
"""The language that STS-B was written in, and that XL-WA and DEMETR pair the others with."""
ALIGNED_LANGUAGES = ("en,fr", "ro,en", "ja,en", "zh,en")
"""The languages of A and B in each set of `aligned_sentences`."""


class AlignedSentences(NamedTuple):
    """The tokens of two sentences, and the pairs of positions that people linked."""

    a: list[str]
    b: list[str]
    sure: set[tuple[int, int]]
    possible: set[tuple[int, int]]
    """The links that are no error. They include the sure ones."""


def codes_in(folder: str, pattern: str) -> list[str]:
    """Return the languages that a set comes in. The star of the pattern stands for their code."""
    before, after = pattern.split("*")
    names = sorted(path.name for path in (DATA / folder).glob(pattern))
    return [name.removeprefix(before).removesuffix(after) for name in names]


def stsb(part: str, code: str) -> Dataset:
    """Return a part of STS-B in a language.

    It has the same rows as `datasets.stsb`, since a translation of a test pair is a test pair.
    """
    original = datasets.stsb(part)
    if code == ORIGINAL:
        return original
    with (DATA / "stsb-multi" / f"{code}-{part}.csv").open(encoding="utf-8", newline="") as file:
        translations = list(csv.reader(file))
    kept = set(original.pairs)
    pairs = []
    for (a, b, _), english in zip(translations, rows_of(f"stsb/sts-{part}.csv"), strict=True):
        if (english[5].strip(), english[6].strip()) in kept:
            pairs.append((a, b))
    return Dataset(pairs, original.gold, original.groups)


def stsb_across(part: str, first: str, second: str) -> Dataset:
    """Return a part of STS-B with A in the first language and B in the second."""
    in_first = stsb(part, first)
    in_second = stsb(part, second)
    pairs = [(a, b) for (a, _), (_, b) in zip(in_first.pairs, in_second.pairs, strict=True)]
    return Dataset(pairs, in_first.gold, in_first.groups)


def xl_wa(code: str) -> list[LinkedTokens]:
    """Return the word links of XL-WA's dev part, between English and a language."""
    rows = rows_of(f"xl-wa/{code}-dev.tsv")
    return [(a.split(), b.split(), parse_links(links)) for a, b, links in rows]


def _alignment_lines(languages: str, ending: str) -> list[str]:
    name = languages.replace(",", "")
    return [line for (line,) in rows_of(f"alignments/{name}.{ending}")]


def aligned_sentences(languages: str) -> list[AlignedSentences]:
    """Return a set of translations with people's links, counted from 0."""

    def from_zero(marks: Iterable[str]) -> set[tuple[int, int]]:
        return {(a - 1, b - 1) for a, b in parse_links(" ".join(marks).replace("p", "-"))}

    rows = []
    texts = _alignment_lines(languages, "txt")
    for line, gold in zip(texts, _alignment_lines(languages, "gold"), strict=True):
        a, b = line.split("|||")
        sure = from_zero(mark for mark in gold.split() if "p" not in mark)
        rows.append(AlignedSentences(a.split(), b.split(), sure, from_zero(gold.split())))
    return rows


def awesome_align(languages: str) -> list[set[tuple[int, int]]]:
    """Return awesome-align's links for each row of `aligned_sentences`."""
    return [parse_links(line) for line in _alignment_lines(languages, "awesome-align")]


def error_rate(
    predictions: Sequence[Iterable[tuple[int, int]]], rows: Sequence[AlignedSentences]
) -> float:
    """Return the alignment error rate (AER) of each row's links, in percent, pooled over all."""
    from nltk.translate import alignment_error_rate

    def pooled(links_by_row: Iterable[Iterable[tuple[int, int]]]) -> set[tuple[int, int, int]]:
        return {(number, *link) for number, links in enumerate(links_by_row) for link in links}

    sure = pooled(row.sure for row in rows)
    possible = pooled(row.possible for row in rows)
    return 100 * alignment_error_rate(sure, pooled(predictions), possible)


def paws_part(part: str, code: str) -> list[tuple[str, str, bool]]:
    """Return two texts for each pair of PAWS-X, and whether they mean the same."""
    pairs = []
    for a, b, label in rows_of(f"paws/dev-{code}.tsv"):
        is_translated = a and b and label and "NS" not in (a, b)
        if is_translated and change_sets.is_in_paws_part(part, a, b):
            pairs.append((a, b, label == "1"))
    return pairs


def demetr(part: str, title: str) -> list[tuple[str, str, dict[str, str]]]:
    """Return each source in the language of that title, its translation and the edits by kind."""
    return [
        (row["source"], row["translation"], row["edits"])
        for row in json_lines(DATA / "demetr" / f"{part}.jsonl")
        if row["language"] == title.lower()
    ]
