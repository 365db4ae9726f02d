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


def nltk_wordnet() -> tuple[Any, dict[str, Any]]:
    """NLTK's WordNet reader and its information-content counts."""
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

    corpora = nltk_corpora()
    with warnings.catch_warnings(action="ignore"):  # about multilingual data, which is not used
        reader = WordNetCorpusReader(str(corpora / "wordnet"), None)
    counts = WordNetICCorpusReader(str(corpora / "wordnet_ic"), r".*\.dat").ic(INFORMATION_CONTENT)
    return reader, counts


def compile_wordnet(path: Path) -> None:
    reader, counts = nltk_wordnet()
    synsets = [synset for pos in PARTS_OF_SPEECH for synset in reader.all_synsets(pos)]
    number = {(_pos(synset), synset.offset()): i for i, synset in enumerate(synsets)}

    def numbers(found: Iterable[Any]) -> list[int]:
        return list(dict.fromkeys(number[_pos(synset), synset.offset()] for synset in found))

    def information(synset: Any) -> float:
        table = counts.get(_pos(synset))
        # The counts are smoothed, but leave out 59 verbs.
        return -math.log(max(table[synset.offset()], 1) / table[0]) if table else 0.0

    senses = {
        f"{lemma}#{pos}": [number[pos, offset] for offset in by_pos[pos]]
        for lemma, by_pos in sorted(reader._lemma_pos_offset_map.items())
        for pos in PARTS_OF_SPEECH
        if pos in by_pos
    }
    tagged = {
        (f"{lemma.name().lower()}#{_pos(synset)}", i): lemma
        for i, synset in enumerate(synsets)
        for lemma in reversed(synset.lemmas())
    }
    entries = [tagged[entry, synset] for entry, found in senses.items() for synset in found]
    arrays: dict[str, Any] = {
        "pos": np.array([PARTS_OF_SPEECH.index(_pos(s)) for s in synsets], np.uint8),
        "information": np.array([information(s) for s in synsets], np.float32),
        "entries": _lines(senses),
        **_ragged("senses", senses.values()),
        "sense_keys": _lines(lemma.key().partition("%")[2] for lemma in entries),
        "sense_counts": np.array([lemma.count() for lemma in entries], np.uint16),
        **_ragged("hypernyms", (numbers(s.hypernyms() + s.instance_hypernyms()) for s in synsets)),
        **_ragged("similar", (numbers(s.similar_tos() + s.verb_groups()) for s in synsets)),
        **_ragged("derived", (numbers(_derived(s)) for s in synsets)),
        "antonyms": _lines(sorted({line for s in synsets for line in _antonyms(s, numbers)})),
        "lemmas": _lines(" ".join(s.lemma_names()) for s in synsets),
        "glosses": _lines("|".join([s.definition(), *s.examples()]) for s in synsets),
        "exceptions": _lines(
            f"{form}#{pos} {' '.join(bases)}"
            for pos in PARTS_OF_SPEECH
            for form, bases in reader._exception_map[pos].items()
        ),
    }
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def _pos(synset: Any) -> str:
    return "a" if synset.pos() == "s" else synset.pos()


def _derived(synset: Any) -> list[Any]:
    lemmas = synset.lemmas()
    return [
        o.synset() for one in lemmas for o in one.derivationally_related_forms() + one.pertainyms()
    ]


def _antonyms(synset: Any, numbers: Any) -> Iterable[str]:
    for lemma in synset.lemmas():
        for other in lemma.antonyms():
            (first,), (second,) = numbers([synset]), numbers([other.synset()])
            yield f"{lemma.name().lower()} {other.name().lower()} {first} {second}"


def _lines(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _ragged(name: str, rows: Iterable[list[int]]) -> dict[str, np.ndarray]:
    listed = [sorted(row) if name != "senses" else row for row in rows]
    return {
        name: np.array([value for row in listed for value in row], np.int32),
        f"{name}_lengths": np.array([len(row) for row in listed], np.uint8),
    }
