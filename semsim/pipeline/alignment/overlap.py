"""The wording that a claim, B, has in common with the sentences of its source, A."""

from collections.abc import Sequence
from itertools import pairwise

from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text

WEIGHT_OF_PAIRS = 0.35
"""What a claim's pairs of neighbouring words count for, beside 1 for its stems."""
_STEM = 6
"""How many letters of a lemma are its stem. To cut words short works in every language."""

SearchTerm = str | tuple[str, str]
"""A stem, or two neighbouring words."""


def stem(lemma: str) -> str:
    """Return the first letters of a word. A number or a code stays whole."""
    return lemma[:_STEM] if lemma.isalpha() else lemma


def terms(text: Text, positions: Sequence[int]) -> tuple[set[str], set[tuple[str, str]]]:
    """Return the stems of the content words at some positions, and each two neighbouring words."""
    words = [text.words[position] for position in positions]
    words = [word for word in words if not word.is_punctuation]
    stems = {stem(word.lemma) for word in words if not word.is_stop or word.pos == "NUM"}
    return stems, set(pairwise(word.lower for word in words))


def all_terms(text: Text, positions: Sequence[int]) -> set[SearchTerm]:
    stems, pairs = terms(text, positions)
    return stems | pairs


def overlap(pair: ParsedPair) -> tuple[float, float]:
    """Return the shares of B's stems, and of its pairs of words, that A has in some form."""
    stems, pairs = terms(pair.b, range(len(pair.b.words)))
    offered = all_terms(pair.a, range(len(pair.a.words)))
    for _, in_b in pair.language.equivalents(pair.a, pair.b, pair.pipeline.languages[1]):
        offered |= all_terms(pair.b, in_b)
    share_of_stems = len(stems & offered) / len(stems) if stems else 1.0
    share_of_pairs = len(pairs & offered) / len(pairs) if pairs else share_of_stems
    return share_of_stems, share_of_pairs
