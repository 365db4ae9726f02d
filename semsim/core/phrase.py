"""Links between phrases, as in SemEval-2016's task on interpretable similarity."""

from typing import NamedTuple

from semsim.core.difference import Change
from semsim.core.passage import Passage

_MIRRORED = {"a-more-specific": "b-more-specific", "b-more-specific": "a-more-specific"}

# Two steps of that task's scale.
_CLOSE_SCORE = 4
_SIMILAR_SCORE = 3


class PhraseLink(NamedTuple):
    """A phrase of A and a phrase of B, as positions of words, and how they are related."""

    a: list[int]
    b: list[int]
    relation: str
    score: int
    """From 1, slightly related, to 5, the same."""

    def mirrored(self) -> "PhraseLink":
        return PhraseLink(self.b, self.a, _MIRRORED.get(self.relation, self.relation), self.score)

    def placed(self, passage: Passage) -> "PhraseLink":
        """Return the link with its positions in a passage changed to those in the whole texts."""
        a = [passage.a[index] for index in self.a]
        b = [passage.b[index] for index in self.b]
        return self._replace(a=a, b=b)

    def in_step_with(self, changes: list[Change]) -> "PhraseLink":
        """Return the link, but not as `equivalent` if one of the changes lies in its phrases."""
        if self.relation != "equivalent":
            return self
        for change in changes:
            if change.kind == "roles":  # swapped participants are still the same phrases
                continue
            is_in_a = not set(self.a).isdisjoint(change.a)
            is_in_b = not set(self.b).isdisjoint(change.b)
            if is_in_a and is_in_b:
                return self._with_both_changed(change)
            if is_in_a and not change.b:
                return self._replace(relation="a-more-specific", score=_CLOSE_SCORE)
            if is_in_b and not change.a:
                return self._replace(relation="b-more-specific", score=_CLOSE_SCORE)
        return self

    def _with_both_changed(self, change: Change) -> "PhraseLink":
        if change.kind in ("antonym", "negation"):
            return self._replace(relation="opposite", score=_CLOSE_SCORE)
        if change.kind == "specificity":
            return self._replace(relation=f"{change.side}-more-specific", score=_CLOSE_SCORE)
        return self._replace(relation="similar", score=_SIMILAR_SCORE)
