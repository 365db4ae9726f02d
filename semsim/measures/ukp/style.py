"""UKP's measures of style (§2.4)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from semsim.core.pair import Pair
from semsim.core.text import Text
from semsim.lang.en.word_lists import FUNCTION_WORDS
from semsim.measures.formulas import correlation
from semsim.measures.registry import UKP, Family

FAMILY = Family("style", "Style", UKP)


_MTLD_THRESHOLD = 0.72


def _forms(text: Text) -> list[str]:
    return [word.lower for word in text.tokens]


@FAMILY.measure("Use of function words", "Pearson's r of 70 word counts in A and B")
def function_word_frequencies(pair: Pair) -> float | None:
    """How alike the texts are in how often they use words such as the, of and would."""
    a, b = (Counter(_forms(text)) for text in (pair.a, pair.b))
    counts_a = np.array([a[word] for word in FUNCTION_WORDS])
    counts_b = np.array([b[word] for word in FUNCTION_WORDS])
    return correlation(counts_a, counts_b)


@FAMILY.measure("Variety of words", "smaller / larger type–token ratio")
def type_token_ratio(pair: Pair) -> float:
    """How alike the texts are in their share of distinct words."""
    low, high = sorted(len(set(forms)) / len(forms) for forms in map(_forms, (pair.a, pair.b)))
    return low / high


@FAMILY.measure("Variety of words along the text", "smaller / larger MTLD at 0.72")
def sequential_type_token_ratio(pair: Pair) -> float:
    """How alike the texts are in how long they run before their words begin to repeat."""
    low, high = sorted(mtld(f) + mtld(f[::-1]) for f in map(_forms, (pair.a, pair.b)))
    return low / high


def mtld(forms: Sequence[str]) -> float:
    """Mean length of the stretches that keep their type–token ratio above the threshold."""
    factors, seen, length = 0.0, set(), 0
    for form in forms:
        seen.add(form)
        length += 1
        if len(seen) / length <= _MTLD_THRESHOLD:
            factors, seen, length = factors + 1, set(), 0
    if length:
        factors += (1 - len(seen) / length) / (1 - _MTLD_THRESHOLD)
    return len(forms) / (factors or 1)
