"""Each model's verdicts against people's, into docs/results.md: python -m benchmarks.natural"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import reliability_diagram
from benchmarks.figures import publish, short
from benchmarks.reliability_diagram import PooledVerdicts
from corpora import dev_sets
from corpora.datasets import ROOT
from corpora.natural_sets import Case
from semsim.core.difference import CONFIDENT, Difference
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.comparison import Comparison
from semsim.pipeline.scoring.models import Model

# The models in the diagram, with their colours, which are from Okabe and Ito's palette.
MODELS = {"reader": "#0072b2", "multilingual": "#d55e00", "support": "#009e73", "answer": "#cc79a7"}
# The models whose confidence is reported.
CALIBRATED = (*MODELS, "reader --fast", "support --fast", "answer --fast")
CONFIDENCE_COLUMNS = ("confident verdicts", "of those, correct", "mean confidence", "accuracy")


class Outcome(NamedTuple):
    """What a model made of a case that people have judged."""

    case: Case
    score: float
    passed: bool
    confidence: float
    serious: list[Difference]

    @property
    def is_correct(self) -> bool:
        return self.passed == self.case.is_right


# One model's outcomes, by the title of their set.
OutcomesBySet = dict[str, list[Outcome]]


def outcomes(name: str, part: str = dev_sets.KEPT_BACK) -> OutcomesBySet:
    """Return the outcomes of a model that is named as in the tables, such as `reader --fast`."""
    name, _, flag = name.partition(" ")
    return outcomes_of(models.load(name, fast=bool(flag)), part)


def outcomes_of(model: Model, part: str = dev_sets.KEPT_BACK) -> OutcomesBySet:
    """Return the model's outcomes on each set. Of several references, the best one counts."""
    by_set: OutcomesBySet = {}
    for title, judged in dev_sets.of(model.name, part).items():
        by_set[title] = []
        for (case, _), pairs in zip(judged, dev_sets.read(model, judged), strict=True):
            comparisons = [Comparison(model, pair) for pair in pairs]
            best = max(comparisons, key=lambda comparison: comparison.explanation.score)
            by_set[title].append(_outcome(case, best))
    return by_set


def _outcome(case: Case, comparison: Comparison) -> Outcome:
    return Outcome(
        case=case,
        score=comparison.explanation.score,
        passed=comparison.pair.findings.passed,
        confidence=comparison.pair.findings.confidence or np.nan,
        serious=[difference for difference in comparison.differences if difference.is_serious],
    )


def _weights(outcomes: Sequence[Outcome]) -> np.ndarray:
    """Return weights that add up to 1, half of it for the right cases and half for the wrong."""
    is_right = np.array([outcome.case.is_right for outcome in outcomes])
    return np.where(is_right, 0.5 / is_right.sum(), 0.5 / (~is_right).sum())


def _characters(spans: Iterable[Sequence[int]]) -> set[int]:
    return {offset for start, end in spans for offset in range(start, end)}


def character_f1(outcomes: Sequence[Outcome]) -> float | None:
    """Return the F1 of the marked characters against people's, or None if they marked none."""
    if not any(outcome.case.spans for outcome in outcomes):
        return None
    shared = 0
    total = 0
    for outcome in outcomes:
        gold = _characters(outcome.case.spans)
        marked = _characters(
            span for difference in outcome.serious for span in difference.spans["b"]
        )
        shared += len(marked & gold)
        total += len(marked) + len(gold)
    return 2 * shared / total


def balanced_accuracy(outcomes: Sequence[Outcome]) -> float:
    return float(_weights(outcomes) @ [outcome.is_correct for outcome in outcomes])


def auc(outcomes: Sequence[Outcome]) -> float:
    is_right = [outcome.case.is_right for outcome in outcomes]
    return float(roc_auc_score(is_right, [outcome.score for outcome in outcomes]))


def _share_flagged(outcomes: Sequence[Outcome]) -> str:
    return f"{np.mean([not outcome.passed for outcome in outcomes]):.0%}"


def verdict_row(title: str, name: str, outcomes: Sequence[Outcome]) -> list[str]:
    right = [outcome for outcome in outcomes if outcome.case.is_right]
    wrong = [outcome for outcome in outcomes if not outcome.case.is_right]
    f1 = character_f1(outcomes)
    return [
        title,
        f"`{name}`",
        f"{len(right)} + {len(wrong)}",
        f"**{short(balanced_accuracy(outcomes))}**",
        _share_flagged(right),
        _share_flagged(wrong),
        short(auc(outcomes)),
        "" if f1 is None else f"{f1:.2f}"[1:],
    ]


def _pooled(by_set: OutcomesBySet) -> PooledVerdicts:
    """Return the verdicts on all sets, weighted so that each set counts alike."""
    pooled = [outcome for outcomes in by_set.values() for outcome in outcomes]
    return PooledVerdicts(
        weights=np.concatenate([_weights(outcomes) for outcomes in by_set.values()]) / len(by_set),
        confidence=np.array([outcome.confidence for outcome in pooled]),
        is_correct=np.array([outcome.is_correct for outcome in pooled]),
    )


def confidence_figures(by_set: OutcomesBySet) -> list[float]:
    """Return the figures that `CONFIDENCE_COLUMNS` names, over all the sets."""
    weights, confidence, is_correct = _pooled(by_set)
    confident = np.where(confidence >= CONFIDENT, weights, 0.0)
    return [
        confident.sum(),
        confident @ is_correct / confident.sum(),
        weights @ confidence,
        weights @ is_correct,
    ]


def confidence_row(name: str, by_set: OutcomesBySet) -> list[str]:
    return [f"`{name}`", *(f"{share:.0%}" for share in confidence_figures(by_set))]


def write(by_model: dict[str, OutcomesBySet]) -> None:
    head = ["data", "model", "right + wrong cases", "balanced accuracy", "right cases flagged"]
    head += ["wrong cases flagged", "AUC of the score", "character F1"]
    rows = [
        verdict_row(title, name, outcomes)
        for name, by_set in by_model.items()
        for title, outcomes in by_set.items()
    ]
    publish("verdicts", head, rows)

    head = ["model", *CONFIDENCE_COLUMNS]
    publish("confidence", head, [confidence_row(name, by_model[name]) for name in CALIBRATED])

    pooled = {name: _pooled(by_model[name]) for name in MODELS}
    (ROOT / "assets" / "reliability.svg").write_text(reliability_diagram.draw(pooled, MODELS))


if __name__ == "__main__":
    write({name: outcomes(name) for name in (*CALIBRATED, "contextual")})
