"""Links between phrases, as in SemEval-2016's task on interpretable similarity."""

from typing import NamedTuple

_MIRRORED = {"a-more-specific": "b-more-specific", "b-more-specific": "a-more-specific"}


class PhraseLink(NamedTuple):
    a: list[int]
    b: list[int]
    relation: str
    score: int
    """From 1, slightly related, to 5, the same."""

    def mirrored(self) -> "PhraseLink":
        return PhraseLink(self.b, self.a, _MIRRORED.get(self.relation, self.relation), self.score)
