"""Pairs without labels, on which the small network learns from the large one alone."""

import random
from collections.abc import Iterator

from corpora import datasets, more_sets, natural_sets
from training.reader.example import Example, LabelledSide

_UNCLEAR_INTENTS = ("clarity", "coherence")
"""An author's edit with such an intent may change the meaning or not."""


def pairs(rng: random.Random) -> Iterator[Example]:
    texts = [(row["a"], row["b"]) for row in more_sets.records("unlabelled-pairs")]
    for row in natural_sets.records("iterater", "train"):
        if row["intent"] in _UNCLEAR_INTENTS:
            texts.append((row["before"], row["after"]))
    texts += [(" ".join(a), " ".join(b)) for a, b, _ in datasets.alignments("wiki-train")]
    return (Example(LabelledSide.of(a), LabelledSide.of(b)) for a, b in texts)
