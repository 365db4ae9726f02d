"""Finds a claim's evidence by its words alone, for data sets too large to parse and encode."""

import math
import re
from collections import Counter

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\S{3}|[AI] )|\n+")
_TOKEN = re.compile(r"\w+|\S")
_STEM_LETTERS = 5
_STILL_WANTED = 0.2
"""The share of its weight that a stem keeps each time that a chosen sentence has it."""


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text.strip()) if sentence.strip()]


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in re.findall(r"\w+", text.lower())}


def evidence_for(claim: str, source: str, most_words: int) -> str:
    """Return the sentences of the source that best cover the claim's rare stems, in order."""
    sentences, claimed = split_sentences(source), _stems(claim)
    shared = [sorted(_stems(sentence) & claimed) for sentence in sentences]
    lengths = [len(_TOKEN.findall(sentence)) for sentence in sentences]
    counts = Counter(stem for stems in shared for stem in stems)
    weights = {stem: math.log(1 + len(sentences) / count) for stem, count in counts.items()}
    chosen, candidates, room = [], list(range(len(sentences))), most_words
    while candidates:
        best = max(candidates, key=lambda k: sum(weights[stem] for stem in shared[k]))
        chosen.append(best)
        room -= lengths[best]
        candidates = [k for k in candidates if k != best and lengths[k] <= room]
        for stem in shared[best]:
            weights[stem] *= _STILL_WANTED
    return " ".join(sentences[k] for k in sorted(chosen))
