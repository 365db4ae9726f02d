"""A model's judgement of one pair: all that the library, the command line and the pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semsim.core.alignment import Alignment
from semsim.core.checks import RawText
from semsim.core.difference import KINDS, Difference
from semsim.core.pair import Pair
from semsim.measures import FAMILIES
from semsim.models import Contribution, Model
from semsim.models.model import Explanation
from semsim.models.scales import meaning
from semsim.models.word_effects import word_effects


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    pair: Pair

    @classmethod
    def of(cls, a: RawText, b: RawText, model: Model) -> "Comparison":
        return cls(model, *model.read([(a, b)]))

    def alignment(self, word_measure: str | None = None) -> Alignment:
        return self.pair.alignment(word_measure or self.model.word_measure)

    @cached_property
    def explanation(self) -> Explanation:
        return self.model.explain(self.pair)

    @cached_property
    def differences(self) -> list[Difference]:
        """The gravest kinds first."""
        pair, rules = self.pair, self.model.pipeline.rules
        ordered = sorted(pair.changes, key=lambda c: (KINDS.index(c.kind), c.a, c.b))
        return [Difference(c.kind, list(c.a), list(c.b), rules.describe(pair, c)) for c in ordered]

    @cached_property
    def word_effects(self) -> dict[str, list[float]] | None:
        effects = word_effects(self.model, self.pair)
        return effects and {"a": effects[0].tolist(), "b": effects[1].tolist()}

    def cost_of(self, kind: str) -> float | None:
        """What all differences of a kind take from the score, if the model has such a feature."""
        name = f"{kind}_difference"
        return next(
            (p.contribution for p in self.explanation.contributions if p.name == name), None
        )

    @property
    def headline(self) -> str:
        found, scale = self.explanation, self.model.scale
        if scale is None:
            return f"{found.label}, ahead of {found.rival} by {found.score:.2f}"
        likely = ""
        if found.interval:
            likely = " (80% interval {:.1f} to {:.1f})".format(*found.interval)
        return f"{found.score:.2f} of {scale[1]:g}{likely}. {meaning(found.score, scale)}".strip()

    @cached_property
    def warnings(self) -> list[str]:
        language = self.pair.language
        found = [
            f"Text {side} does not look like {language.title}. semsim knows only {language.title}, "
            "so the score and the links may mislead."
            for side, text in (("A", self.pair.a), ("B", self.pair.b))
            if language.looks_foreign(text)
        ]
        values = [part.value for part in self.explanation.contributions[: len(self.model.measures)]]
        if self.model.is_out_of_range(np.array([values]))[0]:
            found.append(
                "These texts are shorter, longer or odder than any that this model learnt from, "
                "so its score says little. The contextual model handles them."
            )
        return found


def by_family(contributions: Sequence[Contribution]) -> dict[str, list[Contribution]]:
    """Contributions under their family's title: the weightiest first, and adjustments last."""
    groups: dict[str, list[Contribution]] = {}
    for part in sorted(contributions, key=lambda part: -abs(part.contribution)):
        title = FAMILIES[part.family].title if part.family in FAMILIES else part.title
        groups.setdefault(title, []).append(part)

    def place(title: str) -> tuple[bool, float]:
        return groups[title][0].family not in FAMILIES, -abs(total(groups[title]))

    return {title: groups[title] for title in sorted(groups, key=place)}


def total(contributions: Sequence[Contribution]) -> float:
    return sum(part.contribution for part in contributions)
