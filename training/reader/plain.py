"""Training examples as plain, compact data, which can be read without a parser."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semsim.networks.reader_input import SIMILARITY, Token

UNKNOWN = -1
"""Stands for any label that is not known."""
ATTACHED = "\0"
"""In a packed text, this opens a word that has no space before it."""

Links = Sequence[tuple[int, int]]


def packed(tokens: Sequence[Token]) -> str:
    """Return the tokens as one string, which `str.split` divides into words again."""
    words = []
    for token in tokens:
        form = "_".join(token.form.replace(ATTACHED, "").split()) or "_"
        words.append(ATTACHED + form if token.is_attached else form)
    return " ".join(words)


def unpacked(text: str) -> list[Token]:
    """Return the tokens of a packed text."""
    return [Token(word.removeprefix(ATTACHED), word[0] == ATTACHED) for word in text.split()]


class PlainSide(NamedTuple):
    """A packed text and its words' labels, numbered as in `semsim.networks.reader_outputs`."""

    text: str
    changed: np.ndarray
    """For each word, the probability that it is part of a change, or UNKNOWN."""
    kinds: dict[int, int]
    phrases: dict[int, tuple[bool, int, float]]
    """Whether the word opens a phrase, and that phrase's relation and score."""

    @classmethod
    def unlabelled(cls, text: str) -> "PlainSide":
        return cls(text, np.full(len(text.split()), UNKNOWN, np.float16), {}, {})


class PlainExample(NamedTuple):
    """The fields mean what they mean in `Example`, with numbers in place of the labels' names."""

    a: PlainSide
    b: PlainSide
    task: int = SIMILARITY
    contexts: tuple[str, str] = ("", "")
    differs: int = UNKNOWN
    score: tuple[float, float] = (UNKNOWN, UNKNOWN)
    inferences: tuple[int, int] = (UNKNOWN, UNKNOWN)
    word_links: Links | None = None
    phrase_links: Links | None = None
    trust: float = 1.0

    def mirrored(self) -> "PlainExample":
        """Return the example with its two texts exchanged."""
        return self._replace(
            a=self.b,
            b=self.a,
            inferences=(self.inferences[1], self.inferences[0]),
            word_links=_mirrored(self.word_links),
            phrase_links=_mirrored(self.phrase_links),
        )


def _mirrored(links: Links | None) -> Links | None:
    return None if links is None else [(in_b, in_a) for in_a, in_b in links]
