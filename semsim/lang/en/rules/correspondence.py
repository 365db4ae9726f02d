"""Which word of one text answers to which of the other, and which are still unexplained."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from semsim.core.difference import Change
from semsim.core.pair import Pair
from semsim.core.text import CONTENT, Text, Word


def is_content(word: Word) -> bool:
    return word.pos in CONTENT and not word.is_punctuation and word.lemma not in ("be", "not")


def positions(words: Iterable[Word]) -> tuple[int, ...]:
    return tuple(sorted({word.position for word in words}))


class Side:
    """One text, with its view of the other."""

    other: "Side"

    def __init__(self, name: str, text: Text, vectors: np.ndarray) -> None:
        self.name, self.text, self.words, self.vectors = name, text, text.words, vectors
        self.linked: dict[int, list[int]] = {}
        self.explained: set[int] = set()
        self.lemmas = Counter(word.lemma for word in text.words)
        self.forms = {word.lower for word in text.words}

    def change(self, kind: str, own: Iterable[Word], others: Iterable[Word] = ()) -> Change:
        mine, theirs = positions(own), positions(others)
        return Change(kind, mine, theirs) if self.name == "a" else Change(kind, theirs, mine)

    def explain(self, words: Iterable[Word]) -> None:
        self.explained.update(word.position for word in words)

    def partners(self, word: Word) -> list[Word]:
        return [self.other.words[position] for position in self.linked.get(word.position, ())]

    def counterpart(self, word: Word) -> Word | None:
        """The same lemma in the other text, wherever it stands; failing that, a linked word."""
        partners = self.partners(word)
        same = [other for other in partners or () if other.lemma == word.lemma]
        if not same and self.other.lemmas[word.lemma] == 1:
            same = [other for other in self.other.words if other.lemma == word.lemma]
        return next(iter(same or partners), None)

    def is_kept(self, word: Word) -> bool:
        """Whether the other text has this very word for it."""
        if any(
            word.lower == other.lower or word.lemma == other.lemma for other in self.partners(word)
        ):
            return True
        return self.other.lemmas[word.lemma] >= self.lemmas[word.lemma] or (
            self.lemmas[word.lemma] == 1 and word.lower in self.other.forms
        )

    def in_same_slot(self, word: Word, other: Word) -> bool:
        """Whether two words are linked, hang from one word, or stand between the same words."""
        if other in self.partners(word):
            return True
        same_head = self.other.words[other.head] in self.partners(self.words[word.head])
        if word.relation == other.relation and (same_head or word.relation == "ROOT"):
            return True
        return all(self._same_neighbour(word.position + d, other.position + d) for d in (-1, 1))

    def _same_neighbour(self, own: int, theirs: int) -> bool:
        mine, other = (
            words[place].lower if 0 <= place < len(words) else "."
            for words, place in ((self.words, own), (self.other.words, theirs))
        )
        return mine == other or {mine, other} == {"a", "an"}


AnySide = TypeVar("AnySide", bound=Side)


def face(pair: Pair, side: type[AnySide]) -> tuple[AnySide, AnySide]:
    """The two sides of a single passage."""
    of_a, of_b = pair.encodings
    first, second = side("a", pair.a, of_a.words), side("b", pair.b, of_b.words)
    first.other, second.other = second, first
    for link in pair.word_links.links:
        first.linked.setdefault(link.a, []).append(link.b)
        second.linked.setdefault(link.b, []).append(link.a)
    return first, second


def subtree(text: Text, word: Word, stop_at: frozenset[str] = frozenset()) -> list[Word]:
    found = [word]
    for current in found:
        found += [c for c in text.children[current.position] if c.relation not in stop_at]
    return found
