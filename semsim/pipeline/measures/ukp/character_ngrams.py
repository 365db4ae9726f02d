"""UKP's character n-grams (§2.1), after Barrón-Cedeño et al. (2010)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.idf import (
    UNSEEN,
    checksums,
    count_documents,
    distinct_texts,
    find,
    idf,
    unseen,
)
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.statistics import statistic
from semsim.pipeline.measures.terms import Fact, Item, Term, root, undefined

FAMILY = Family("character-ngrams", "Shared runs of letters", UKP)


def _runs(text: Text, n: int) -> dict[str, None]:
    """Return the distinct runs of n letters or digits, as keys in the order of the text."""
    letters = "".join(filter(str.isalnum, text.string.lower()))
    return {letters[start : start + n]: None for start in range(len(letters) - n + 1)}


def _grams(text: Text, n: int) -> np.ndarray:
    """Return the sorted checksums of those runs."""
    return np.sort(checksums(_runs(text, n)))


def _frequencies(pairs: Sequence[AlignedPair], gold: np.ndarray, n: int) -> dict[str, Any]:
    return count_documents(_grams(text, n) for text in distinct_texts(pairs))


def character_cosine(pair: AlignedPair, n: int) -> Term:
    a, b = _grams(pair.a, n), _grams(pair.b, n)
    if not len(a) or not len(b):
        return undefined(f"A text has fewer than {n} letters")
    frequencies = pair.statistics[f"character-{n}-idf"]
    weights_a = idf(frequencies, a) ** 2
    weights_b = idf(frequencies, b) ** 2
    in_both = find(b, a) >= 0

    def runs_in_both(one: Text, other: Text) -> Iterator[Item]:
        others = _runs(other, n)
        runs = [run for run in _runs(one, n) if run in others]
        return map(Item, runs, idf(frequencies, checksums(runs)) ** 2)

    shared = Fact(weights_a[in_both].sum(), "Σ idf² in both", lambda: runs_in_both(pair.a, pair.b))
    of_a = Fact(weights_a.sum(), "Σ idf² in A", lambda: runs_in_both(pair.a, pair.a))
    of_b = Fact(weights_b.sum(), "Σ idf² in B", lambda: runs_in_both(pair.b, pair.b))
    cosine = shared / root(of_a * of_b)
    return cosine.noting(UNSEEN, lambda: unseen(frequencies, _runs(pair.a, n) | _runs(pair.b, n)))


for _n in range(2, 16):
    statistic(f"character-{_n}-idf")(partial(_frequencies, n=_n))
    FAMILY.measure(
        f"Shared runs of {_n} letters",
        "cosine of presence × log₁₀ idf",
        name=f"character_{_n}grams",
        meaning=f"How many runs of {_n} letters or digits the texts share; rare ones count more.",
        needs=(f"character-{_n}-idf",),
        known_as=f"character n-grams ({_n}-grams), weighted by inverse document frequency",
    )(partial(character_cosine, n=_n))
