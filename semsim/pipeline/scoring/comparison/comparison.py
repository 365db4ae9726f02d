"""A model's judgement of one pair: all that the library, the command line and the pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from semsim.core.alignment import Alignment
from semsim.core.checks import RawText
from semsim.core.difference import CONFIDENT, SEVERITIES, Difference
from semsim.core.text import Text
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.differences.wording import quote
from semsim.pipeline.intake import admit
from semsim.pipeline.scoring.comparison import languages
from semsim.pipeline.scoring.comparison.costs import priced_differences, read_word_effects
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.scoring.models.model import UNREAD_QUESTION, Explanation
from semsim.pipeline.scoring.models.scales import meaning
from semsim.pipeline.scoring.models.word_effects import word_effects
from semsim.runtime.caching import cached_property

_BORROWED = "These differences are the reader's. They have no part in this model's score."


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    pair: AlignedPair

    @classmethod
    def of(cls, a: RawText, b: RawText, model: Model, question: str = "") -> "Comparison":
        admit((a, b), model.pipeline)  # before anything is downloaded for it
        with model.pipeline.loading_networks():
            return cls(model, *model.read([(a, b)], questions=[question]))

    def alignment(self, word_measure: str | None = None) -> Alignment:
        return self.pair.alignment(word_measure or self.model.word_measure)

    @cached_property
    def explanation(self) -> Explanation:
        return self.model.explain(self.pair)

    @property
    def texts(self) -> tuple[Text, Text]:
        """As they were typed."""
        return self.pair.a.typed, self.pair.b.typed

    @cached_property
    def differences(self) -> list[Difference]:
        return priced_differences(
            self.pair, self.explanation, self.model.scale and self.model.scale[1]
        )

    @cached_property
    def ranked(self) -> list[Difference]:
        """As they are told: the gravest first or, where the verdict is unsure, the likeliest."""

        def rank(own: Difference) -> tuple[float, float]:
            if self.is_unsure:
                return not own.is_serious, -(own.confidence or 0)
            return SEVERITIES.index(own.severity), 0

        return sorted(self.differences, key=rank)

    @property
    def other_cost(self) -> float | None:
        """The points lost to no difference."""
        if self.model.scale is None:
            return None
        lost = self.model.scale[1] - self.explanation.score
        return max(lost - sum(difference.cost for difference in self.differences), 0)

    @property
    def verdict(self) -> str | None:
        return None if self.model.borrows_differences else self.pair.findings.verdict

    @property
    def is_unsure(self) -> bool:
        confidence = self.pair.findings.confidence
        return confidence is not None and confidence < CONFIDENT

    @property
    def remark(self) -> str:
        """What a reader of the differences should know about them."""
        return _BORROWED if self.model.borrows_differences else ""

    @property
    def claims(self) -> list[dict[str, Any]] | None:
        """Each sentence of B with its evidence, as offsets into the texts as typed."""
        (a, b), claims = self.texts, self.pair.findings.claims
        if claims is None:
            return None
        return [
            {
                "span": _extent(b, claim.words),
                "checked": claim.is_checked,
                "score": claim.score if claim.is_checked else None,
                "evidence": [_extent(a, sentence) for sentence in claim.evidence],
                "workings": list(claim.workings),
            }
            for claim in claims
        ]

    @cached_property
    def word_effects(self) -> dict[str, list[float]] | None:
        if self.model.scores_by_word_costs:
            effects = read_word_effects(self.pair, self.explanation)
        else:
            effects = word_effects(self.model, self.pair)
        return effects and {"a": effects[0].tolist(), "b": effects[1].tolist()}

    @property
    def meaning(self) -> str:
        """What the score and the verdict say, in words."""
        if (
            self.pair.findings.declines
            and not self.pair.serious_changes
            and self.verdict == "neither"
        ):
            return "B declines to answer."
        if self.verdict and self.model.task.source:
            return f"{self.model.task.verdicts[self.verdict]}."
        said = meaning(self.explanation.score, self.model.scale, self.verdict)
        if self.verdict is None or (said and self.verdict == "same"):
            return said
        is_telling = self.verdict != "contradiction" and self.explanation.score < 2.5
        return f"{self.model.task.verdicts[self.verdict]}. {said if is_telling else ''}".strip()

    @property
    def answer(self) -> str:
        """The verdict and the worst difference, in one sentence where the model has a verdict."""
        serious = [difference for difference in self.ranked if difference.is_serious]
        if self.is_unsure:
            return self._doubt()
        sizes = len(self.pair.a.words), len(self.pair.b.words)
        if serious and self.model.task.source and self.pair.findings.is_void:
            return f"{serious[0].text}."
        if not serious or (len(serious[0].a), len(serious[0].b)) in ((sizes[0], 0), (0, sizes[1])):
            return self.meaning  # a whole text is quoted only where they have nothing in common
        worst = serious[0]
        opens_with_a_word = worst.text.startswith(("Only ", "The "))
        said = worst.text[0].lower() + worst.text[1:] if opens_with_a_word else worst.text
        if self.verdict is None:
            return f"{self.meaning} Main difference: {said}.".strip()
        more = f", and {len(serious) - 1} more" if len(serious) > 1 else ""
        return f"{self.model.task.verdicts[self.verdict]}: {said}{more}."

    def _doubt(self) -> str:
        """Names the likeliest difference, in B's words if it has any."""
        if not (ranked := self.ranked):
            return "Unsure, though no single word stands out."
        text, words = (self.pair.b, ranked[0].b) if ranked[0].b else (self.pair.a, ranked[0].a)
        return f"Unsure: look at {quote(text, tuple(words))}."

    @property
    def headline(self) -> str:
        found, scale = self.explanation, self.model.scale
        if scale is None:
            return f"{found.label}, ahead of {found.rival} by {found.score:.2f}"
        likely = ""
        if self.model.task.source and (confidence := self.pair.findings.confidence):
            likely = f" (confidence {confidence:.0%})"
        elif found.interval:
            likely = " (80% interval {:.1f} to {:.1f})".format(*found.interval)
        return f"{found.score:.2f} of {scale[1]:g}{likely}. {self.answer}".strip()

    @cached_property
    def warnings(self) -> list[str]:
        found = languages.warnings_on(self.pair)
        if self.pair.question and not self.model.task.reads_question:
            found.append(UNREAD_QUESTION.format(self.model.name))
        values = [part.value for part in self.explanation.contributions[: len(self.model.measures)]]
        if self.model.is_out_of_range(np.array([values]))[0]:
            found.append(
                "These texts are shorter, longer or odder than any that this model learnt from, "
                "so its score says little. The contextual model handles them."
            )
        return found


def _extent(text: Text, positions: Sequence[int]) -> list[int]:
    """From the first word to the last, with any framing between them."""
    return [text.words[min(positions)].start, text.words[max(positions)].end]
