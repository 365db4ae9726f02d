"""The wording that a claim, B, has in common with the sentences of its source, A."""

from collections.abc import Sequence
from itertools import pairwise

from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text

WEIGHT_OF_PAIRS = 0.35
STEM = 6

Term = str | tuple[str, str]


def terms(text: Text, positions: Sequence[int]) -> tuple[set[str], set[tuple[str, str]]]:
    """The stems of the content words, and each two neighbouring words."""
    words = [word for k in positions if not (word := text.words[k]).is_punctuation]
    stems = {
        word.lemma[:STEM] if word.lemma.isalpha() else word.lemma
        for word in words
        if not word.is_stop or word.pos == "NUM"
    }
    return stems, set(pairwise(word.lower for word in words))


def all_terms(text: Text, positions: Sequence[int]) -> set[Term]:
    stems, pairs = terms(text, positions)
    return stems | pairs


def overlap(pair: ParsedPair) -> tuple[float, float]:
    """The shares of B's stems, and of its pairs of words, that A has in some form."""
    stems, pairs = terms(pair.b, range(len(pair.b.words)))
    offered = all_terms(pair.a, range(len(pair.a.words)))
    for _, in_b in pair.language.equivalents(pair.a, pair.b, pair.pipeline.languages[1]):
        offered |= all_terms(pair.b, in_b)
    of_stems = len(stems & offered) / len(stems) if stems else 1.0
    return of_stems, len(pairs & offered) / len(pairs) if pairs else of_stems
