"""A dependency graph that starts as a parse tree, and into whose labels words can be folded."""

from collections import defaultdict
from collections.abc import Sequence

from semsim.core.text import Dependency, Word


class Graph:
    """Labelled edges between the positions of words. A word may have several heads.

    Each edge is held twice, as `heads[dependent][head]` and as `children[head][dependent]`.
    """

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.collapsed: set[int] = set()
        self.heads: dict[int, dict[int, str]] = defaultdict(dict)
        self.children: dict[int, dict[int, str]] = defaultdict(dict)
        for word in words:
            self.add(word.head, word.position, word.relation)

    def dependencies(self) -> tuple[Dependency, ...]:
        return tuple(
            Dependency(head, dependent, label)
            for dependent in sorted(self.heads)
            for head, label in sorted(self.heads[dependent].items())
        )

    def add(self, head: int, dependent: int, label: str) -> None:
        if head != dependent:
            self.children[head][dependent] = label
            self.heads[dependent][head] = label

    def cut(self, head: int, dependent: int) -> None:
        del self.children[head][dependent]
        del self.heads[dependent][head]

    def remove(self, position: int, heir: int | None) -> None:
        """Take a word out of the graph; its heir adopts its dependents."""
        for head in list(self.heads[position]):
            self.cut(head, position)
        for child, label in list(self.children[position].items()):
            self.cut(position, child)
            if heir is not None:
                self.add(heir, child, label)

    def fold(self, position: int, heir: int) -> None:
        """Remove a word that has become a part of a label."""
        self.remove(position, heir)
        self.collapsed.add(position)

    def head(self, position: int) -> int | None:
        """Return the word's first head, if it has one."""
        return next(iter(self.heads[position]), None)

    def label(self, position: int) -> str:
        """Return the label of the edge from the word's first head, which is empty for a root."""
        return next(iter(self.heads[position].values()), "")

    def dependents(self, head: int, *labels: str) -> list[int]:
        """Return the word's dependents that have one of these labels, in the order of the text."""
        return sorted(child for child, label in self.children[head].items() if label in labels)

    def conjuncts(self, first: int) -> list[tuple[int, str]]:
        """Return the conjuncts that hang from a word, each with its label."""
        children = sorted(self.children[first].items())
        return [(child, label) for child, label in children if label.startswith("conj")]

    def conjunct_pairs(self) -> list[tuple[int, int]]:
        """Return each first conjunct with each of its later ones."""
        return [
            (word.position, other)
            for word in self.words
            for other, _ in self.conjuncts(word.position)
        ]

    def drop_punctuation(self) -> None:
        for word in self.words:
            if word.is_punctuation:
                self.remove(word.position, self.head(word.position))

    def share_heads(self, pairs: Sequence[tuple[int, int]]) -> None:
        """Let what governs the first of two conjuncts govern the other too."""
        for first, other in pairs:
            for head, label in list(self.heads[first].items()):
                if not label.startswith("conj") and head not in self.heads[other]:
                    self.add(head, other, label)
