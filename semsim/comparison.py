"""One pair seen through one model: all that the library, the command line and the pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from semsim.alignment import Alignment
from semsim.measures import FAMILIES
from semsim.models import Contribution, Model
from semsim.models.model import Explanation
from semsim.pair import Pair
from semsim.text import RawText, check, looks_foreign, parse_many


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    pair: Pair

    @classmethod
    def of(cls, a: RawText, b: RawText, model: Model) -> "Comparison":
        return cls(model, model.pair(*parse_many([check(a, "A"), check(b, "B")])))

    def alignment(self, word_measure: str | None = None) -> Alignment:
        return self.pair.alignment(word_measure or self.model.word_measure)

    @cached_property
    def explanation(self) -> Explanation:
        return self.model.explain(self.pair)

    @cached_property
    def warnings(self) -> list[str]:
        return [
            f"Text {side} does not look like English. semsim knows only English, "
            "so the score and the links may mislead."
            for side, text in (("A", self.pair.a), ("B", self.pair.b))
            if looks_foreign(text)
        ]


def by_family(contributions: Sequence[Contribution]) -> dict[str, list[Contribution]]:
    """Contributions under their family's title: the weightiest first, and rules last."""
    groups: dict[str, list[Contribution]] = {}
    for part in sorted(contributions, key=lambda part: -abs(part.contribution)):
        title = FAMILIES[part.family].title if part.family in FAMILIES else part.title
        groups.setdefault(title, []).append(part)
    return dict(
        sorted(groups.items(), key=lambda g: (g[1][0].family not in FAMILIES, -abs(total(g[1]))))
    )


def total(contributions: Sequence[Contribution]) -> float:
    return sum(part.contribution for part in contributions)
