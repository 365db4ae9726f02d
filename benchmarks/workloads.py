"""The texts that the benchmarks of speed are run on. Each is the same at every call."""

import random
import string

from corpora import datasets, natural_sets
from semsim.core.checks import MAX_CHARACTERS


def sample(count: int, seed: int = 0) -> list[tuple[str, str]]:
    """Return that many pairs from the training and dev parts of STS-B."""
    pairs = (datasets.stsb("train") + datasets.stsb("dev")).pairs
    return random.Random(seed).sample(pairs, count)


def endless(count: int) -> list[tuple[str, str]]:
    """Return pairs that each have a new word, so that no text recurs and the vocabulary grows."""
    rng = random.Random(0)
    originals = sample(5000)
    pairs = []
    for _ in range(count):
        name = "".join(rng.choices(string.ascii_lowercase, k=7)).title()
        a, b = rng.choice(originals)
        pairs.append((f"{name}: {a}", f"{name}: {b}"))
    return pairs


def longest_prose(seed: int) -> tuple[str, str]:
    """Return two texts of ordinary sentences that are as long as semsim allows."""
    pairs = sample(500, seed)
    text_a = " ".join(a for a, _ in pairs)
    text_b = " ".join(b for _, b in pairs)
    return text_a[:MAX_CHARACTERS], text_b[:MAX_CHARACTERS]


def replies(count: int) -> list[tuple[str, str]]:
    """Return that many of RAGTruth's replies, each after its source, and each on one line."""
    tasks = ("qa", "summary", "data2txt")
    cases = [case for task in tasks for case in natural_sets.ragtruth("dev", task)]
    return [
        (" ".join(case.references[0].split()), " ".join(case.text.split()))
        for case in random.Random(0).sample(cases, count)
    ]
