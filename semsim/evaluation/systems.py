"""A system under audit: what it said of each row, how bad that is, and its metrics."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from semsim.evaluation import metrics

Kind = Literal["scores", "labels", "texts"]

HEADLINE = {"scores": "pearson", "labels": "accuracy", "texts": "mean"}
"""The metric by which each kind of system is compared and gated."""


@dataclass(frozen=True, eq=False)
class System:
    name: str
    kind: Kind
    values: np.ndarray
    """Its scores or labels; for texts, semsim's score against the reference."""
    gold: np.ndarray
    loss: np.ndarray
    """Higher is worse, and NaN where the row cannot be judged."""
    pair: int = 0
    """Which of the compared columns it answers for."""
    is_rescaled: bool = False

    @classmethod
    def of_scores(cls, name: str, scores: np.ndarray, gold: np.ndarray) -> "System":
        known = ~np.isnan(scores + gold)
        x, y = gold[known], scores[known]
        if len(x) < 3 or not np.ptp(x) or not np.ptp(y) or _share_a_scale(x, y):
            return cls(name, "scores", scores, gold, abs(scores - gold))
        # Scores are regressed on the gold, not the reverse, or plain noise would look like a
        # weakness at both ends of the scale.
        residuals = scores - np.polyval(np.polyfit(x, y, 1), gold)
        return cls(name, "scores", scores, gold, abs(residuals) * x.std() / y.std(), 0, True)

    @classmethod
    def of_labels(cls, name: str, labels: np.ndarray, gold: np.ndarray) -> "System":
        loss = np.where((labels == "") | (gold == ""), np.nan, labels != gold)
        return cls(name, "labels", labels, gold, loss)

    @classmethod
    def of_texts(cls, name: str, scores: np.ndarray, top: float, pair: int) -> "System":
        return cls(name, "texts", scores, np.full(len(scores), top), top - scores, pair)

    @cached_property
    def worst_first(self) -> np.ndarray:
        return np.argsort(-self.loss, kind="stable")

    @cached_property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.loss)

    def headline(self, rows: np.ndarray) -> metrics.Metric:
        if self.kind == "scores":
            return metrics.pearson(self.values[rows], self.gold[rows])
        return metrics.mean(1 - self.loss[rows] if self.kind == "labels" else self.values[rows])

    def measure(self, among: np.ndarray | None = None) -> dict[str, Any]:
        rows = np.flatnonzero(self.known if among is None else self.known & among)
        values, gold, n = self.values[rows], self.gold[rows], len(rows)
        found = {"n": n, **metrics.estimate(HEADLINE[self.kind], self.headline(rows), n)}
        if self.kind == "scores":
            found |= metrics.estimate("spearman", metrics.spearman(values, gold), n)
            found |= metrics.estimate("mse", metrics.mean((values - gold) ** 2), n)
        elif self.kind == "labels":
            counts = Counter(zip(gold.tolist(), values.tolist(), strict=True))
            labels = sorted({label for cell in counts for label in cell})
            found["confusion"] = {
                true: {said: counts[true, said] for said in labels} for true in labels
            }
        return found

    def measure_by(self, groups: np.ndarray) -> dict[str, Any]:
        found: dict[str, Any] = {
            "groups": {str(group): self.measure(groups == group) for group in np.unique(groups)}
        }
        if self.kind == "scores":
            known = self.known
            metric = metrics.weighted_mean_pearson(
                self.values[known], self.gold[known], groups[known]
            )
            found |= metrics.estimate("weighted_mean_pearson", metric, known.sum())
        return found


def _share_a_scale(gold: np.ndarray, scores: np.ndarray) -> bool:
    similar_spread = 0.5 < scores.std() / gold.std() < 2
    similar_centre = abs(scores.mean() - gold.mean()) < gold.std()
    return bool(similar_spread and similar_centre and np.corrcoef(gold, scores)[0, 1] > 0.3)
