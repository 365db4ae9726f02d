"""UKP's measures of style (§2.4)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from semsim.core.text import Text
from semsim.lang.en.word_lists import FUNCTION_WORDS
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.measures.formulas import correlation, side_by_side
from semsim.pipeline.measures.registry import UKP, Family
from semsim.pipeline.measures.terms import Fact, Fallback, Term, count, maximum, minimum

FAMILY = Family("style", "Style", UKP)


_MTLD_THRESHOLD = 0.72
"""The type–token ratio at which a stretch ends; the usual value of MTLD."""


def _forms(text: Text) -> list[str]:
    return [word.lower for word in text.tokens]


@FAMILY.measure("Use of function words", "Pearson's r of 70 word counts in A and B")
def function_word_frequencies(pair: AlignedPair) -> Term:
    """How alike the texts are in how often they use words such as the, of and would."""
    a = Counter(_forms(pair.a))
    b = Counter(_forms(pair.b))
    counts_a = np.array([a[word] for word in FUNCTION_WORDS])
    counts_b = np.array([b[word] for word in FUNCTION_WORDS])
    remark = "Counts in A and in B, where these are not both 0"
    return correlation(counts_a, counts_b).noting(
        remark, lambda: side_by_side(FUNCTION_WORDS, counts_a, counts_b)
    )


@FAMILY.measure("Variety of words", "smaller / larger type–token ratio")
def type_token_ratio(pair: AlignedPair) -> Term:
    """How alike the texts are in their share of distinct words."""
    a = _share_of_distinct("A", _forms(pair.a))
    b = _share_of_distinct("B", _forms(pair.b))
    return minimum(a, b) / maximum(a, b)


def _share_of_distinct(side: str, forms: Sequence[str]) -> Term:
    types = count(f"Distinct words in {side}", dict.fromkeys(forms))
    return (types / count(f"Words in {side}", forms)).named(f"Ratio of {side}")


@FAMILY.measure(
    "Variety of words along the text",
    "smaller / larger MTLD at 0.72",
    known_as="measure of textual lexical diversity (MTLD)",
)
def sequential_type_token_ratio(pair: AlignedPair) -> Term:
    """How alike the texts are in how long they run before their words begin to repeat."""
    a = _mtld_both_ways("A", _forms(pair.a))
    b = _mtld_both_ways("B", _forms(pair.b))
    return minimum(a, b) / maximum(a, b)


def _mtld_both_ways(side: str, forms: Sequence[str]) -> Term:
    words = count(f"Words in {side}", forms)
    forwards = words / stretches(forms, f"{side}, forwards")
    backwards = words / stretches(forms[::-1], f"{side}, backwards")
    return (forwards + backwards).named(f"MTLD of {side}, both ways")


def stretches(forms: Sequence[str], where: str) -> Term:
    """Return MTLD's factor count: how often the type–token ratio falls to the threshold.

    The words that are left over count as a part of a stretch.
    """
    factors = 0.0
    seen = set()
    length = 0
    for form in forms:
        seen.add(form)
        length += 1
        if len(seen) / length <= _MTLD_THRESHOLD:
            factors += 1
            seen.clear()
            length = 0
    if length:
        factors += (1 - len(seen) / length) / (1 - _MTLD_THRESHOLD)
    if not factors:
        return Fallback(1, "A text that repeats no word counts as one stretch")
    return Fact(factors, f"Stretches in {where}")
