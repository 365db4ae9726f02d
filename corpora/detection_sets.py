"""Pairs of texts whose languages are known, for fitting and measuring their detection."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpora import datasets, language_sets, more_sets, natural_sets
from corpora.datasets import DATA

ENGLISH = "en"
_STSB_CODES = ("de", "es", "fr", "it", "nl", "pt")
_ALIGNED_CODES = {"enfr": "en,fr", "roen": "ro,en", "jaen": "ja,en", "zhen": "zh,en"}


class KnownPair(NamedTuple):
    """Two texts and the codes of their languages."""

    a: str
    b: str
    codes: tuple[str, str] = (ENGLISH, ENGLISH)


def _pairs(texts: Iterable[Iterable[str]], *codes: str) -> list[KnownPair]:
    return [KnownPair(a, b, (codes[0], codes[-1])) for a, b in texts]


def english(part: str) -> dict[str, list[KnownPair]]:
    """Return English sets by name. `part` is "train", to fit on, or "dev", to measure on."""
    is_for_fitting = part == "train"
    answers = natural_sets.records("evouna", part)
    replies = natural_sets.records("ragtruth", part)
    edits = natural_sets.records("iterater", part) + natural_sets.records("arxiv-edits", part)
    other_part = "train" if is_for_fitting else "test"
    sets = {
        "STS-B": datasets.stsb(other_part).pairs,
        "SICK": datasets.sick(other_part).pairs,
        "Answers (EVOUNA)": [(row["references"][0], row["answer"]) for row in answers],
        "Replies and sources (RAGTruth)": [
            (natural_sets.ragtruth_source(row), row["response"]) for row in replies
        ],
        "Authors' edits": [(row["before"], row["after"]) for row in edits],
        "Phrases and words (CLSS)": datasets.cross_level("phrase2word", other_part).pairs,
    }
    if not is_for_fitting:
        sets["PAWS"] = [(row[1], row[2]) for row in datasets.rows_of("paws/dev.tsv")[1:]]
    return {name: _pairs(texts, ENGLISH) for name, texts in sets.items()}


def translations(half: int) -> list[KnownPair]:
    """Return one half of NTREX's and Tatoeba's texts in 26 languages, each beside its English."""
    rows = more_sets.records("parallel")[half::2]
    return [KnownPair(row["text"], row["english"], (row["language"], ENGLISH)) for row in rows]


def within_one_language() -> list[KnownPair]:
    """Return STS-B test and PAWS in other languages than English."""
    pairs = []
    for code in _STSB_CODES:
        pairs += _pairs(language_sets.stsb("test", code).pairs, code)
    for code in language_sets.codes_in("paws", "dev-*.tsv"):
        pairs += _pairs((row[:2] for row in datasets.rows_of(f"paws/dev-{code}.tsv")), code)
    return pairs


def tokenised() -> Iterator[KnownPair]:
    """Yield the pairs that people have aligned, with spaces between all their tokens."""
    for code in language_sets.codes_in("xl-wa", "*-dev.tsv"):
        rows = datasets.rows_of(f"xl-wa/{code}-dev.tsv")
        yield from _pairs((row[:2] for row in rows), ENGLISH, code)
    for name, codes in _ALIGNED_CODES.items():
        lines = (DATA / "alignments" / f"{name}.txt").read_text("utf-8").splitlines()
        yield from _pairs((line.split(" ||| ") for line in lines), *codes.split(","))
