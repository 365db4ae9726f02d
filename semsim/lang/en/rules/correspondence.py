"""Which word of one text answers to which of the other, and which are still unexplained."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from semsim.core.alignment import Link
from semsim.core.text import Text, Word

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ", "SYM"})


class Finding(NamedTuple):
    """A difference before it is put into words."""

    kind: str
    a: tuple[int, ...]
    b: tuple[int, ...]
    side: str = ""
    """For a negation, the text that has it."""
    focus: tuple[tuple[int, ...], ...] = ()
    """The runs of words to name: in `side` for a negation, in A and in B for swapped roles."""


def is_content(word: Word) -> bool:
    return word.pos in _CONTENT and not word.is_punctuation and word.lemma not in ("be", "not")


def positions(words: Iterable[Word]) -> tuple[int, ...]:
    return tuple(sorted({word.position for word in words}))


class Side:
    """One text, with its view of the other."""

    other: "Side"

    def __init__(self, name: str, text: Text) -> None:
        self.name, self.text, self.words = name, text, text.words
        self.linked: dict[int, list[int]] = {}
        self.explained: set[int] = set()
        self.lemmas = Counter(word.lemma for word in text.words)
        self.forms = {word.lower for word in text.words}

    def finding(self, kind: str, own: Iterable[Word], others: Iterable[Word] = ()) -> Finding:
        mine, theirs = positions(own), positions(others)
        return Finding(kind, mine, theirs) if self.name == "a" else Finding(kind, theirs, mine)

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


def face(a: Text, b: Text, links: Iterable[Link]) -> tuple[Side, Side]:
    first, second = Side("a", a), Side("b", b)
    first.other, second.other = second, first
    for link in links:
        first.linked.setdefault(link.a, []).append(link.b)
        second.linked.setdefault(link.b, []).append(link.a)
    return first, second


def subtree(text: Text, word: Word, stop_at: frozenset[str] = frozenset()) -> list[Word]:
    found = [word]
    for current in found:
        found += [c for c in text.children[current.position] if c.relation not in stop_at]
    return found
