"""Links between phrases, as in SemEval-2016's task on interpretable similarity."""

from typing import NamedTuple

from semsim.core.difference import Change
from semsim.core.passage import Passage

_MIRRORED = {"a-more-specific": "b-more-specific", "b-more-specific": "a-more-specific"}


class PhraseLink(NamedTuple):
    a: list[int]
    b: list[int]
    relation: str
    score: int
    """From 1, slightly related, to 5, the same."""

    def mirrored(self) -> "PhraseLink":
        return PhraseLink(self.b, self.a, _MIRRORED.get(self.relation, self.relation), self.score)

    def placed(self, passage: Passage) -> "PhraseLink":
        """From positions in a passage to positions in the whole texts."""
        return self._replace(a=[passage.a[k] for k in self.a], b=[passage.b[k] for k in self.b])

    def in_step_with(self, changes: list[Change]) -> "PhraseLink":
        """Two phrases are not called equivalent beside a serious difference between them."""
        for change in changes:
            in_a, in_b = not set(self.a).isdisjoint(change.a), not set(self.b).isdisjoint(change.b)
            if self.relation != "equivalent" or change.kind == "roles":
                continue
            if change.kind in ("antonym", "negation") and in_a and in_b:
                return self._replace(relation="opposite", score=4)
            if in_a and in_b:
                relation = (
                    f"{change.side}-more-specific" if change.kind == "specificity" else "similar"
                )
                return self._replace(
                    relation=relation, score=4 if change.kind == "specificity" else 3
                )
            if (in_a and not change.b) or (in_b and not change.a):
                return self._replace(
                    relation="a-more-specific" if in_a else "b-more-specific", score=4
                )
        return self
