"""Compiles the parts of WordNet 3.0 that semsim uses into one file of arrays, with NLTK."""

import math
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from corpora.nltk_data import nltk_corpora
from semsim.lang.en.wordnet.database import PARTS_OF_SPEECH
from semsim.runtime.files import replacing

INFORMATION_CONTENT = "ic-bnc-resnik-add1.dat"
"""NLTK's counts from the British National Corpus, by Resnik's method and smoothed."""

SynsetNumbers = dict[tuple[str, int], int]
"""Each synset's place in the file, by its part of speech and its offset in WordNet."""


def nltk_wordnet() -> tuple[Any, dict[str, Any]]:
    """Return NLTK's WordNet reader and its information-content counts."""
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

    corpora = nltk_corpora()
    with warnings.catch_warnings(action="ignore"):  # about multilingual data, which is not used
        reader = WordNetCorpusReader(str(corpora / "wordnet"), None)
    counts = WordNetICCorpusReader(str(corpora / "wordnet_ic"), r".*\.dat").ic(INFORMATION_CONTENT)
    return reader, counts


def compile_wordnet(path: Path) -> None:
    """Write the file that `semsim.lang.en.wordnet.database` reads."""
    reader, counts = nltk_wordnet()
    synsets = [synset for pos in PARTS_OF_SPEECH for synset in reader.all_synsets(pos)]
    numbers = {_key(synset): number for number, synset in enumerate(synsets)}
    arrays: dict[str, Any] = {
        "pos": np.array([PARTS_OF_SPEECH.index(_pos(synset)) for synset in synsets], np.uint8),
        "information": np.array([_information(synset, counts) for synset in synsets], np.float32),
        **_sense_arrays(reader, synsets, numbers),
        **_relation_arrays(synsets, numbers),
        "lemmas": _lines(" ".join(synset.lemma_names()) for synset in synsets),
        "glosses": _lines(
            "|".join([synset.definition(), *synset.examples()]) for synset in synsets
        ),
        "exceptions": _lines(
            f"{form}#{pos} {' '.join(bases)}"
            for pos in PARTS_OF_SPEECH
            for form, bases in reader._exception_map[pos].items()
        ),
    }
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def _pos(synset: Any) -> str:
    """Return the part of speech, with satellite adjectives among the adjectives."""
    return "a" if synset.pos() == "s" else synset.pos()


def _key(synset: Any) -> tuple[str, int]:
    return _pos(synset), synset.offset()


def _information(synset: Any, counts: dict[str, Any]) -> float:
    """Return the synset's information content, or 0 if its part of speech has no counts."""
    table = counts.get(_pos(synset))
    if not table:
        return 0.0
    count = max(table[synset.offset()], 1)  # the counts are smoothed, but leave out 59 verbs
    return -math.log(count / table[0])


def _sense_arrays(reader: Any, synsets: list[Any], numbers: SynsetNumbers) -> dict[str, np.ndarray]:
    """Return the entries, such as dog#n, with their senses and each sense's key and count."""
    senses = {
        f"{lemma}#{pos}": [numbers[pos, offset] for offset in offsets[pos]]
        for lemma, offsets in sorted(reader._lemma_pos_offset_map.items())
        for pos in PARTS_OF_SPEECH
        if pos in offsets
    }
    lemma_of_sense = {
        (f"{lemma.name().lower()}#{_pos(synset)}", number): lemma
        for number, synset in enumerate(synsets)
        for lemma in reversed(synset.lemmas())  # of two that differ only in case, the first wins
    }
    lemmas = [lemma_of_sense[entry, number] for entry in senses for number in senses[entry]]
    return {
        "entries": _lines(senses),
        **_ragged("senses", list(senses.values())),
        "sense_keys": _lines(lemma.key().partition("%")[2] for lemma in lemmas),
        "sense_counts": np.array([lemma.count() for lemma in lemmas], np.uint16),
    }


def _relation_arrays(synsets: list[Any], numbers: SynsetNumbers) -> dict[str, np.ndarray]:
    """Return each synset's hypernyms and its similar and derived synsets, and all antonyms."""

    def numbered(related: Iterable[Any]) -> list[int]:
        return sorted({numbers[_key(synset)] for synset in related})

    hypernyms, similar, derived = [], [], []
    antonyms = set()
    for number, synset in enumerate(synsets):
        hypernyms.append(numbered(synset.hypernyms() + synset.instance_hypernyms()))
        similar.append(numbered(synset.similar_tos() + synset.verb_groups()))
        derived.append(numbered(_derived(synset)))
        for lemma in synset.lemmas():
            for antonym in lemma.antonyms():
                names = f"{lemma.name()} {antonym.name()}".lower()
                antonyms.add(f"{names} {number} {numbers[_key(antonym.synset())]}")
    return {
        **_ragged("hypernyms", hypernyms),
        **_ragged("similar", similar),
        **_ragged("derived", derived),
        "antonyms": _lines(sorted(antonyms)),
    }


def _derived(synset: Any) -> list[Any]:
    return [
        relative.synset()
        for lemma in synset.lemmas()
        for relative in lemma.derivationally_related_forms() + lemma.pertainyms()
    ]


def _lines(lines: Iterable[str]) -> np.ndarray:
    """Return the lines as one array of UTF-8 bytes."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _ragged(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    """Return rows of unequal lengths as two arrays: all their values, and their lengths."""
    return {
        name: np.array([value for row in rows for value in row], np.int32),
        f"{name}_lengths": np.array([len(row) for row in rows], np.uint8),
    }
