"""What the signature picture shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from semsim.comparison import Comparison
from semsim.core.difference import ALTERATIONS
from semsim.core.matching import Link
from semsim.core.passage import Passage
from semsim.core.text import Text, Word


@dataclass(frozen=True)
class Scene:
    """A word is named by its side and its position in the whole text, as in a12."""

    a: Text
    b: Text
    links: Sequence[Link]
    effects: Mapping[str, float] = field(default_factory=dict)
    """Each word's share of the overall meaning, and of the cost of a change that it is in."""
    changed: frozenset[str] = frozenset()
    passage: Passage | None = None
    """The only words to draw, if not all."""

    @property
    def words(self) -> tuple[Sequence[Word], Sequence[Word]]:
        if self.passage is None:
            return self.a.words, self.b.words
        return [self.a.words[k] for k in self.passage.a], [self.b.words[k] for k in self.passage.b]

    @property
    def description(self) -> str:
        return f"Word links between A: {self.a.string} and B: {self.b.string}"

    @classmethod
    def of(cls, comparison: Comparison, word_measure: str | None = None) -> "Scene":
        effects = {
            f"{side}{position}": effect
            for side, listed in (comparison.word_effects or {}).items()
            for position, effect in enumerate(listed)
        }
        changed: set[str] = set()
        is_read = comparison.verdict is not None  # then the words' effects hold the costs already
        for difference in comparison.differences:
            if difference.is_serious if is_read else difference.kind in ALTERATIONS:
                names = word_names(difference.a, difference.b)
                changed.update(names)
                for name in names if effects and not is_read else ():
                    effects[name] -= difference.cost / len(names)
        links = comparison.alignment(word_measure).links
        return cls(*comparison.texts, links, effects, frozenset(changed))


def word_names(a: Sequence[int], b: Sequence[int]) -> list[str]:
    return [f"a{position}" for position in a] + [f"b{position}" for position in b]
