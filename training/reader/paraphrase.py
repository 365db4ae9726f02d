"""Two texts that mean the same, from which edited pairs are made with labels on their words."""

from copy import copy
from itertools import product

import semsim
from training.reader.example import (
    Example,
    LabelledSide,
    differing,
    logic_of,
    score_after,
    sides_of,
)


class Paraphrase:
    """A text A in some language, and an English text B that means the same.

    The shipped model's links tell which words of A an edit of B concerns.
    """

    def __init__(self, a: str, b: str, trust: float = 1.0, language: str = "en") -> None:
        self.a = a
        self.b = b
        self.trust = trust
        self.languages = (language, "en")
        name = "contextual" if language == "en" else "multilingual"
        model = semsim.load_model(name, language=f"{language},en")
        (self.pair,) = model.read([(a, b)])
        # The parser's words may differ from the sides', so the links go by their characters.
        side_a, side_b = sides_of(a, b, 0, self.languages)
        self.links: list[tuple[int, int]] = []
        for link in model.align([self.pair])[0]:
            word_a = self.pair.a.typed.words[link.a]
            word_b = self.pair.b.typed.words[link.b]
            self.links += product(
                side_a.within(word_a.start, word_a.end), side_b.within(word_b.start, word_b.end)
            )

    def mirrored(self) -> "Paraphrase":
        """Return the paraphrase with its texts exchanged, so that the other one can be edited."""
        mirror = copy(self)
        mirror.a, mirror.b = self.b, self.a
        mirror.languages = (self.languages[1], self.languages[0])
        mirror.pair = self.pair.mirror
        mirror.links = [(in_b, in_a) for in_a, in_b in self.links]
        return mirror

    def unedited(self) -> Example:
        return Example.same(self.a, self.b, self.trust, self.languages)

    def edited(self, new: str, kind: str, logic: str) -> Example:
        """Return A against an edited B, with the words that the edit concerns marked in both."""
        a, b = sides_of(self.a, new, 0, self.languages)
        gone, added = differing(LabelledSide.of(self.b, 0, self.languages[1]), b)
        b.mark(added, kind)
        a.mark([in_a for in_a, in_b in self.links if in_b in gone], kind)
        linked_in_a = {in_a for in_a, _ in self.links}
        linked_in_b = {in_b for _, in_b in self.links}
        if not linked_in_b.issuperset(gone):  # then any unlinked word of A may be the partner
            a.doubt(set(range(len(a.tokens))) - linked_in_a)
        return Example(a, b, True, score_after(kind), logic_of(logic), trust=self.trust)
