"""Finds a claim's evidence by its words alone, for data sets too large to parse and encode."""

import math
import re
from collections import Counter

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\S{3}|[AI] )|\n+")
_TOKEN = re.compile(r"\w+|\S")
_STEM_LETTERS = 5
"""A word's first letters stand for its stem."""
_STILL_WANTED = 0.2
"""The share of its weight that a stem keeps each time that a chosen sentence has it."""


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence.strip()]


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in re.findall(r"\w+", text.lower())}


def evidence_for(claim: str, source: str, most_words: int) -> str:
    """Return the sentences of the source that best cover the claim's rare stems, in order."""
    sentences = split_sentences(source)
    claimed = _stems(claim)
    shared = [sorted(_stems(sentence) & claimed) for sentence in sentences]
    lengths = [len(_TOKEN.findall(sentence)) for sentence in sentences]
    counts = Counter(stem for stems in shared for stem in stems)
    weights = {stem: math.log(1 + len(sentences) / count) for stem, count in counts.items()}
    chosen = []
    candidates = list(range(len(sentences)))
    room = most_words
    while candidates:
        best = max(candidates, key=lambda number: sum(weights[stem] for stem in shared[number]))
        chosen.append(best)
        room -= lengths[best]
        candidates = [number for number in candidates if number != best and lengths[number] <= room]
        for stem in shared[best]:
            weights[stem] *= _STILL_WANTED
    return " ".join(sentences[number] for number in sorted(chosen))
