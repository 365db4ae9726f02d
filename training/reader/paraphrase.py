"""Two texts that mean the same, from which edited pairs are made with labels on their words."""

from copy import copy
from itertools import product

import semsim
from training.reader.example import UNKNOWN, Example, Side, differing, logic_of, score_after


class Paraphrase:
    """B is English, and A is in that language. The links tell which words of A an edit concerns."""

    def __init__(self, a: str, b: str, trust: float = 1.0, language: str = "en") -> None:
        self.a, self.b, self.trust, self.languages = a, b, trust, (language, "en")
        name = "contextual" if language == "en" else "multilingual"
        model = semsim.load_model(name, language=f"{language},en")
        (self.pair,) = model.read([(a, b)])
        first, second = Side.of(a, 0, language), Side.of(b)
        self.links: list[tuple[int, int]] = []
        for link in model.align([self.pair])[0]:
            x, y = self.pair.a.typed.words[link.a], self.pair.b.typed.words[link.b]
            self.links += product(first.within(x.start, x.end), second.within(y.start, y.end))

    def turned(self) -> "Paraphrase":
        other = copy(self)
        other.a, other.b, other.languages = self.b, self.a, self.languages[::-1]
        other.pair, other.links = self.pair.mirror, [(j, i) for i, j in self.links]
        return other

    def unedited(self) -> Example:
        return Example.same(self.a, self.b, self.trust, self.languages)

    def edited(self, new: str, kind: str, logic: str) -> Example:
        a, b = Side.of(self.a, 0, self.languages[0]), Side.of(new, 0, self.languages[1])
        gone, added = differing(Side.of(self.b, 0, self.languages[1]), b)
        b.mark(added, kind)
        a.mark([i for i, j in self.links if j in gone], kind)
        if not set(gone) <= {j for _, j in self.links}:
            linked = {i for i, _ in self.links}
            a.changed = [label if k in linked else UNKNOWN for k, label in enumerate(a.changed)]
        return Example(a, b, True, score_after(kind), logic_of(logic), trust=self.trust)
