"""The way from one word to another through WordNet, for showing how its measures work."""

from dataclasses import dataclass
from itertools import product

from semsim.lang.en.wordnet.database import wordnet


@dataclass(frozen=True)
class WordPath:
    """The synsets from each of two words' senses up to a common ancestor, which ends both lists."""

    left: list[int]
    right: list[int]

    @property
    def ancestor(self) -> int:
        return self.left[-1]

    @property
    def distance(self) -> int:
        return len(self.left) + len(self.right) - 2


def shortest_path(first: list[int], second: list[int]) -> WordPath | None:
    """Return the path between the two nearest senses, or None if no two have a common ancestor.

    Of equally near senses, the commonest are taken.
    """
    net = wordnet()
    ways_from_first = [net.ways_up(synset) for synset in first]
    ways_from_second = [net.ways_up(synset) for synset in second]
    paths = [
        WordPath(left[ancestor], right[ancestor])
        for left, right in product(ways_from_first, ways_from_second)
        for ancestor in left
        if ancestor in right
    ]
    return min(paths, key=lambda path: path.distance, default=None)
