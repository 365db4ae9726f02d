"""The way from one word to another through WordNet, for showing how its measures work."""

from dataclasses import dataclass

from semsim.lang.en.wordnet.database import wordnet


@dataclass(frozen=True)
class WordPath:
    left: list[int]
    right: list[int]
    """Synsets from each word's sense up to the common ancestor, which ends both lists."""

    @property
    def ancestor(self) -> int:
        return self.left[-1]

    @property
    def distance(self) -> int:
        return len(self.left) + len(self.right) - 2


def _ways_up(synset: int) -> dict[int, list[int]]:
    ways, queue = {synset: [synset]}, [synset]
    for current in queue:
        for parent in wordnet().hypernyms[current]:
            if parent not in ways:
                ways[parent] = [*ways[current], parent]
                queue.append(parent)
    return ways


def shortest_path(first: list[int], second: list[int]) -> WordPath | None:
    """Between the two nearest senses; of equally near ones, the commonest."""
    paths = [
        (left[ancestor], right[ancestor])
        for left in map(_ways_up, first)
        for right in map(_ways_up, second)
        for ancestor in left
        if ancestor in right
    ]
    if not paths:
        return None
    left_way, right_way = min(paths, key=lambda path: len(path[0]) + len(path[1]))
    return WordPath(left_way, right_way)
