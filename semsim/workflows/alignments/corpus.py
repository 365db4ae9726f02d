"""The sentence pairs that links point into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from semsim.core.annotation import AnnotatedWords
from semsim.errors import InputError
from semsim.runtime.caching import cached_property
from semsim.workflows.alignments.texts import Texts

Words = tuple[str, ...]
"""A sentence's words. They are `AnnotatedWords` if they come from CoNLL-U or from the parser."""

SIDES = ("A", "B")
_PAIRS_LOOKED_AT = 200
_UNCUT_END = re.compile(r"[^\W\d_]{2}\W+$")
"""A last word that has its punctuation on it."""
Column = Literal["forms", "pos", "relations"]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Sentence pairs, each side cut into words. A blank line is a pair without words."""

    name: str
    pairs: Sequence[tuple[Words, Words]]

    @classmethod
    def of(cls, texts: Texts) -> "Corpus":
        """Return the texts cut at white space, or with the words that CoNLL-U gives them."""
        pairs = []
        for number, item in enumerate(texts.items(), 1):
            if item.fault or len(item.references) > 1:
                fault = item.fault or "Text A is a list of texts. Links need one text."
                raise InputError(f"Cannot read row {number:,} of {texts.name}. {fault}")
            pairs.append((_words(item.references[0]), _words(item.b)))
        while pairs and not any(pairs[-1]):  # blank lines at the very end do not count
            pairs.pop()
        if not pairs:
            raise InputError(f"{texts.name} is empty. It needs a line for each pair of texts.")
        return cls(texts.name, pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    @cached_property
    def lengths(self) -> np.ndarray:
        """The number of words in each sentence, with a row for A and a row for B."""
        return np.array([[len(a), len(b)] for a, b in self.pairs]).T

    @cached_property
    def starts(self) -> np.ndarray:
        """The number of words before each sentence on its side, in the shape of `lengths`."""
        return self.lengths.cumsum(axis=1) - self.lengths

    @property
    def seems_uncut(self) -> bool:
        """Whether the texts are as people write them, and not yet cut into words."""
        for side in zip(*islice(self.pairs, _PAIRS_LOOKED_AT), strict=True):
            plain = [words for words in side if words and not isinstance(words, AnnotatedWords)]
            uncut = [words for words in plain if len(words) == 1 or _UNCUT_END.search(words[-1])]
            if len(uncut) > len(plain) / 2:
                return True
        return False

    def column(self, name: Column, side: int) -> list[str]:
        """Return the forms or labels of all words of one side. An unknown label is empty."""
        labels: list[str] = []
        for pair in self.pairs:
            words = pair[side]
            if name == "forms":
                labels += words
            else:
                labels += getattr(AnnotatedWords.from_words(words).annotation, name)
        return labels


def _words(text: Sequence[str]) -> Words:
    if isinstance(text, str):
        return tuple(text.split())
    return text if isinstance(text, tuple) else tuple(text)
