"""UKP's character n-grams (§2.1), after Barrón-Cedeño et al. (2010)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.measures.idf import checksums, count_documents, distinct_texts, idf
from semsim.measures.registry import UKP, Family
from semsim.measures.statistics import statistic

FAMILY = Family("character-ngrams", "Shared runs of letters", UKP)


def _grams(text: Text, n: int) -> np.ndarray:
    letters = "".join(filter(str.isalnum, text.string.lower()))
    return np.sort(checksums({letters[i : i + n] for i in range(len(letters) - n + 1)}))


def _frequencies(pairs: Sequence[Pair], gold: np.ndarray, n: int) -> dict[str, Any]:
    return count_documents(_grams(text, n) for text in distinct_texts(pairs))


def character_cosine(pair: Pair, n: int) -> float | None:
    a, b = _grams(pair.a, n), _grams(pair.b, n)
    if not len(a) or not len(b):
        return None
    weights_a, weights_b = (idf(pair.statistics[f"character-{n}-idf"], x) ** 2 for x in (a, b))
    in_both = b[np.searchsorted(b, a).clip(max=len(b) - 1)] == a
    return weights_a[in_both].sum() / np.sqrt(weights_a.sum() * weights_b.sum())


for _n in range(2, 16):
    statistic(f"character-{_n}-idf")(partial(_frequencies, n=_n))
    FAMILY.measure(
        f"Shared runs of {_n} letters",
        "cosine of presence × log₁₀ idf",
        name=f"character_{_n}grams",
        meaning=f"How many runs of {_n} letters or digits the texts share; rare ones count more.",
        needs=(f"character-{_n}-idf",),
    )(partial(character_cosine, n=_n))
