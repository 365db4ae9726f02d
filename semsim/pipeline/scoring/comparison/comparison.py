"""A model's judgement of one pair: all that the library, the command line and the pages show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from semsim.core.alignment import Alignment
from semsim.core.checks import RawText
from semsim.core.difference import CONFIDENT, SEVERITIES, Difference, in_percent
from semsim.core.text import Text
from semsim.lang import registry
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.differences.wording import quote
from semsim.pipeline.intake import admit
from semsim.pipeline.scoring.comparison import languages
from semsim.pipeline.scoring.comparison.costs import priced_differences, read_word_effects
from semsim.pipeline.scoring.models import Model, routing
from semsim.pipeline.scoring.models.model import UNREAD_QUESTION, Explanation
from semsim.pipeline.scoring.models.scales import meaning
from semsim.pipeline.scoring.models.word_effects import word_effects
from semsim.runtime.caching import cached_property

_BORROWED = "These differences are the reader's. They have no part in this model's score."
_OUT_OF_RANGE = (
    "These texts are shorter, longer or odder than any that this model learnt from, "
    "so its score says little. The contextual model handles them."
)
_OUT_OF_RANGE_FOR_LABELS = (
    "These texts differ in a way that this model hardly met in training, so its label says "
    "little. Train a model on more pairs like these."
)

_LOW_SCORE = 2.5
"""Below the middle of the scale, a score's meaning says more than a verdict of “not the same”."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """A pair and the model that judges it. Each result is computed when first asked for."""

    model: Model
    pair: AlignedPair
    is_detected: bool = False
    """Whether detection has sent the pair to other languages than English."""

    @classmethod
    def of(cls, a: RawText, b: RawText, model: Model, question: str = "") -> "Comparison":
        language = routing.detected(model, a, b, question)
        model = routing.for_languages(model, language)
        admit((a, b), model.pipeline)  # before anything is downloaded for it
        with model.pipeline.loading_networks():
            (pair,) = model.read([(a, b)], questions=[question])
            return cls(model, pair, is_detected=bool(language))

    @property
    def detection_note(self) -> str:
        """A sentence that names the detected languages. English texts have none."""
        if not self.is_detected:
            return ""
        return f"Read as {registry.titles(self.pair.pipeline.languages)}, which semsim detected."

    def alignment(self, word_measure: str | None = None) -> Alignment:
        return self.pair.alignment(word_measure or self.model.word_measure)

    @cached_property
    def explanation(self) -> Explanation:
        return self.model.explain(self.pair)

    @property
    def texts(self) -> tuple[Text, Text]:
        """The two texts as they were typed."""
        return self.pair.a.typed, self.pair.b.typed

    @cached_property
    def differences(self) -> list[Difference]:
        """The differences with their costs, the costliest first."""
        top = self.model.scale[1] if self.model.scale else None
        return priced_differences(self.pair, self.explanation, top)

    @cached_property
    def ranked(self) -> list[Difference]:
        """The differences as they are told: the gravest first or, if unsure, the likeliest."""

        def by_likelihood(difference: Difference) -> tuple[bool, float]:
            return not difference.is_serious, -(difference.confidence or 0)

        if self.is_unsure:
            return sorted(self.differences, key=by_likelihood)
        return sorted(
            self.differences, key=lambda difference: SEVERITIES.index(difference.severity)
        )

    @property
    def other_cost(self) -> float | None:
        """The points that are lost to no difference; None for a classifier."""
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
        a, b = self.texts
        claims = self.pair.findings.claims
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
        """What each word of A and of B adds or costs; None if the model cannot say."""
        if self.model.scores_by_word_costs:
            effects = read_word_effects(self.pair, self.explanation)
        else:
            effects = word_effects(self.model, self.pair)
        if effects is None:
            return None
        of_a, of_b = effects
        return {"a": of_a.tolist(), "b": of_b.tolist()}

    @property
    def meaning(self) -> str:
        """What the score and the verdict say, in words."""
        score = self.explanation.score
        if self.verdict is None:
            return meaning(score, self.model.scale)
        only_declines = self.pair.findings.declines and not self.pair.serious_changes
        if only_declines and self.verdict == "neither":
            return "B declines to answer."

        of_verdict = f"{self.model.task.verdicts[self.verdict]}."
        if self.model.task.source:
            return of_verdict
        of_score = meaning(score, self.model.scale, self.verdict)
        if not of_score:
            return of_verdict
        if self.verdict == "same":
            return of_score
        if self.verdict != "contradiction" and score < _LOW_SCORE:
            return f"{of_verdict} {of_score}"
        return of_verdict

    @property
    def answer(self) -> str:
        """The verdict and the worst difference, in one sentence where the model has a verdict."""
        if self.is_unsure:
            return self._doubt()
        serious = [difference for difference in self.ranked if difference.is_serious]
        if not serious:
            return self.meaning
        worst = serious[0]
        if self.model.task.source and self.pair.findings.is_void:
            return f"{worst.text}."
        if self._is_a_whole_text(worst):
            return self.meaning  # a whole text is quoted only where they have nothing in common

        clause = _as_clause(worst.text)
        if self.verdict is None:
            return f"{self.meaning} Main difference: {clause}.".strip()
        more = f", and {len(serious) - 1} more" if len(serious) > 1 else ""
        return f"{self.model.task.verdicts[self.verdict]}: {clause}{more}."

    def _is_a_whole_text(self, difference: Difference) -> bool:
        """Return whether the difference is all of one text and nothing of the other."""
        is_all_of_a = len(difference.a) == len(self.pair.a.words) and not difference.b
        is_all_of_b = len(difference.b) == len(self.pair.b.words) and not difference.a
        return is_all_of_a or is_all_of_b

    def _doubt(self) -> str:
        """Return a sentence that names the likeliest difference, in B's words if it has any."""
        if not self.ranked:
            return "Unsure, though no single word stands out."
        likeliest = self.ranked[0]
        if likeliest.b:
            words = quote(self.pair.b, tuple(likeliest.b))
        else:
            words = quote(self.pair.a, tuple(likeliest.a))
        return f"Unsure: look at {words}."

    @property
    def headline(self) -> str:
        """The score, how certain it is, and the answer, in one line."""
        explanation = self.explanation
        if self.model.scale is None:
            return f"{explanation.label}, ahead of {explanation.rival} by {explanation.score:.2f}"
        certainty = ""
        if self.model.task.source and self.pair.findings.confidence:
            certainty = f" (confidence {in_percent(self.pair.findings.confidence)})"
        elif explanation.interval:
            low, high = explanation.interval
            certainty = f" (80% interval {low:.1f} to {high:.1f})"
        top = self.model.scale[1]
        return f"{explanation.score:.2f} of {top:g}{certainty}. {self.answer}".strip()

    @cached_property
    def warnings(self) -> list[str]:
        warnings = languages.warnings_on(self.pair)
        if self.pair.question and not self.model.task.reads_question:
            warnings.append(UNREAD_QUESTION.format(self.model.name))
        of_measures = self.explanation.contributions[: len(self.model.measures)]
        features = np.array([[part.value for part in of_measures]])
        if self.model.is_out_of_range(features)[0]:
            warnings.append(_OUT_OF_RANGE if self.model.scale else _OUT_OF_RANGE_FOR_LABELS)
        return warnings


def _as_clause(description: str) -> str:
    """Return a difference's description as it reads after a colon. “A” and “B” stay capitals."""
    if description.startswith(("Only ", "The ")):
        return description[0].lower() + description[1:]
    return description


def _extent(text: Text, positions: Sequence[int]) -> list[int]:
    """Return the offsets from the first word to the last, with any framing between them."""
    return [text.words[min(positions)].start, text.words[max(positions)].end]
