"""A dependency graph that starts as a parse tree, and into whose labels words can be folded."""

from collections import defaultdict
from collections.abc import Sequence

from semsim.core.text import Dependency, Word


class Graph:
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
            self.children[head][dependent] = self.heads[dependent][head] = label

    def cut(self, head: int, dependent: int) -> None:
        del self.children[head][dependent], self.heads[dependent][head]

    def remove(self, position: int, heir: int | None) -> None:
        """Take a word out of the graph; its heir adopts its dependents."""
        for head in list(self.heads[position]):
            self.cut(head, position)
        for child, label in list(self.children[position].items()):
            self.cut(position, child)
            if heir is not None:
                self.add(heir, child, label)

    def fold(self, position: int, heir: int) -> None:
        self.remove(position, heir)
        self.collapsed.add(position)

    def head(self, position: int) -> int | None:
        return next(iter(self.heads[position]), None)

    def label(self, position: int) -> str:
        return next(iter(self.heads[position].values()), "")

    def having(self, head: int, *labels: str) -> list[int]:
        return sorted(c for c, label in self.children[head].items() if label in labels)

    def conjuncts(self, first: int) -> list[tuple[int, str]]:
        children = sorted(self.children[first].items())
        return [(c, label) for c, label in children if label.startswith("conj")]

    def drop_punctuation(self) -> None:
        for word in self.words:
            if word.is_punctuation:
                self.remove(word.position, self.head(word.position))

    def share_heads(self, pairs: Sequence[tuple[int, int]]) -> None:
        """What governs the first of two conjuncts governs the other too."""
        for first, other in pairs:
            for head, label in list(self.heads[first].items()):
                if not label.startswith("conj") and head not in self.heads[other]:
                    self.add(head, other, label)
