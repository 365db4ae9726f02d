"""Counts the terms of a corpus of any size in bounded memory."""

from collections import Counter
from collections.abc import Iterable

_MOST_TERMS = 2_000_000
"""The distinct terms that are held at once. Beyond that, the rarer half is forgotten."""


def add_terms(frequencies: Counter[str], terms: Iterable[str]) -> None:
    """Count the terms into `frequencies`, and drop its rarest if it has grown too large."""
    frequencies.update(terms)
    if len(frequencies) > _MOST_TERMS:
        commonest = dict(frequencies.most_common(_MOST_TERMS // 2))
        frequencies.clear()
        frequencies.update(commonest)
