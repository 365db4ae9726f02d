"""The word links of a whole corpus, as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsim.runtime.caching import cached_property

Pair = tuple[int, int]
"""The positions of a word of A and a word of B, from 0."""

_POSITION_BITS = 20
"""A link's key has room for positions of six digits."""


class SentenceLinks(NamedTuple):
    """The links of one sentence pair. A link is either sure or only possible."""

    sure: frozenset[Pair]
    possible: frozenset[Pair] = frozenset()

    def without(self, link: Pair) -> "SentenceLinks":
        return SentenceLinks(self.sure - {link}, self.possible - {link})

    def toggled(self, link: Pair, is_sure: bool) -> "SentenceLinks":
        """Return the links with this one as sure or as possible, or without it if it was that."""
        others = self.without(link)
        if link in (self.sure if is_sure else self.possible):
            return others
        if is_sure:
            return others._replace(sure=others.sure | {link})
        return others._replace(possible=others.possible | {link})

    def to_pharaoh(self) -> str:
        """Return the links in order, counted from 0: `2-3` is sure, and `2p3` possible."""
        marks = dict.fromkeys(self.possible, "p") | dict.fromkeys(self.sure, "-")
        return " ".join(f"{a}{mark}{b}" for (a, b), mark in sorted(marks.items()))


@dataclass(frozen=True, eq=False)
class Links:
    """The links of `size` sentence pairs. Each array has an element for each link.

    They are sorted by sentence, then by the word of A, then by that of B, and none is repeated.
    """

    size: int
    sentence: np.ndarray
    a: np.ndarray
    b: np.ndarray
    is_sure: np.ndarray

    @classmethod
    def from_rows(cls, size: int, rows: Sequence[Sequence[int]] | np.ndarray) -> "Links":
        """Return the links in rows of (sentence, a, b, is sure). Of two alike, the sure counts."""
        sentence, a, b, is_sure = np.array(rows, np.int64).reshape(-1, 4).T
        sure_first = np.argsort(-is_sure, kind="stable")
        _, firsts = np.unique(keys_of(sentence, a, b)[sure_first], return_index=True)
        kept = sure_first[firsts]
        return cls(size, sentence[kept], a[kept], b[kept], is_sure[kept].astype(bool))

    @classmethod
    def from_sentences(cls, sentences: Iterable[SentenceLinks]) -> "Links":
        listed = list(sentences)
        rows = []
        for number, links in enumerate(listed):
            rows += [(number, a, b, True) for a, b in links.sure]
            rows += [(number, a, b, False) for a, b in links.possible]
        return cls.from_rows(len(listed), rows)

    def __len__(self) -> int:
        return len(self.sentence)

    @cached_property
    def keys(self) -> np.ndarray:
        """A number for each link, which the same link has in any other `Links`."""
        return keys_of(self.sentence, self.a, self.b)

    def where(self, is_kept: np.ndarray) -> "Links":
        """Return the links at which a mask is true."""
        columns = (self.sentence, self.a, self.b, self.is_sure)
        return Links(self.size, *(column[is_kept] for column in columns))

    def are_in(self, other: "Links") -> np.ndarray:
        """Return, for each link, whether the other links have it too."""
        return other.has(self.keys)

    def has(self, keys: np.ndarray) -> np.ndarray:
        """Return, for each key, whether it is that of one of these links."""
        return self.keys.searchsorted(keys, "right") > self.keys.searchsorted(keys, "left")

    def counts(self) -> np.ndarray:
        """Return the number of links in each sentence pair."""
        return np.bincount(self.sentence, minlength=self.size)

    def of_sentence(self, number: int) -> SentenceLinks:
        """Return the links of one sentence pair, which is counted from 0."""
        span = slice(*self.sentence.searchsorted([number, number + 1]))
        pairs = list(zip(self.a[span].tolist(), self.b[span].tolist(), strict=True))
        sure = {pair for pair, is_sure in zip(pairs, self.is_sure[span], strict=True) if is_sure}
        return SentenceLinks(frozenset(sure), frozenset(pairs) - sure)

    def of_sentences(self, numbers: Sequence[int]) -> "Links":
        """Return the links of some pairs, which are given in order and numbered anew from 0."""
        kept = self.where(np.isin(self.sentence, numbers))
        places = np.searchsorted(numbers, kept.sentence)
        return Links(len(numbers), places, kept.a, kept.b, kept.is_sure)

    def to_pharaoh(self) -> str:
        """Return the text of a file with a line for each pair, which is blank if it has no link."""
        return "".join(f"{self.of_sentence(number).to_pharaoh()}\n" for number in range(self.size))


def keys_of(sentence: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return one number for each sentence and two positions, which sorts as they do."""
    return (sentence << 2 * _POSITION_BITS) + (a << _POSITION_BITS) + b
