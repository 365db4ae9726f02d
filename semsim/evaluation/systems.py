"""A system under audit: what it said of each row, how bad that is, and its metrics."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping

import numpy as np

from semsim.evaluation import metrics
from semsim.evaluation.metrics import Measurement, Metric


class System(ABC):
    headline: str
    """The metric by which it is compared and gated."""
    loss_title: str
    shown: dict[str, np.ndarray]
    """What to show beside each row."""
    axes: dict[str, np.ndarray]
    """The numbers to plot and filter by, x first."""
    pair = 0
    """Which of the compared columns it answers for."""
    is_rescaled = False

    def __init__(self, name: str, values: np.ndarray, loss: np.ndarray) -> None:
        """A higher loss is worse, and it is NaN where the row cannot be judged."""
        self.name, self.values, self.loss = name, values, loss
        self.known, self.worst_first = ~np.isnan(loss), np.argsort(-loss, kind="stable")

    @abstractmethod
    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]: ...

    def describe(self, loss: float) -> str:
        return f"{loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return f"{self.describe(low)} to {self.describe(high)}"

    def measure(self, groups: np.ndarray | None) -> Measurement:
        found = self._measure(np.flatnonzero(self.known))
        if groups is not None:
            for group in np.unique(groups).tolist():
                found.groups[group] = self._measure(np.flatnonzero(self.known & (groups == group)))
        return found

    def _measure(self, rows: np.ndarray) -> Measurement:
        n, named = len(rows), self.metrics_on(rows)
        return Measurement(n, {name: metrics.estimate(named[name], n) for name in named}, {}, {})


class ScoreSystem(System):
    headline, loss_title = "pearson", "mean error"

    def __init__(self, name: str, scores: np.ndarray, gold: np.ndarray) -> None:
        known = ~np.isnan(scores + gold)
        x, y, loss = gold[known], scores[known], abs(scores - gold)
        if len(x) >= 3 and np.ptp(x) and np.ptp(y) and not _share_a_scale(x, y):
            # Scores are regressed on the gold, not the reverse, or plain noise would look like a
            # weakness at both ends of the scale.
            residuals = scores - np.polyval(np.polyfit(x, y, 1), gold)
            loss, self.is_rescaled = abs(residuals) * x.std() / y.std(), True
        super().__init__(name, scores, loss)
        self.gold, self.shown = gold, {"Gold": gold, "Score": scores}
        self.axes = {"gold": gold, "score": scores}

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        scores, gold = self.values[rows], self.gold[rows]
        return {
            "pearson": metrics.pearson(scores, gold),
            "spearman": metrics.spearman(scores, gold),
            "mse": metrics.mean((scores - gold) ** 2),
        }

    def measure(self, groups: np.ndarray | None) -> Measurement:
        found, rows = super().measure(groups), self.known
        if groups is not None:
            metric = metrics.weighted_mean_pearson(self.values[rows], self.gold[rows], groups[rows])
            found.over_groups["weighted_mean_pearson"] = metrics.estimate(metric, found.n)
        return found


class LabelSystem(System):
    headline, loss_title = "accuracy", "error rate"

    def __init__(self, name: str, labels: np.ndarray, gold: np.ndarray) -> None:
        is_blank = (labels == "") | (gold == "")
        super().__init__(name, labels, np.where(is_blank, np.nan, labels != gold))
        self.gold, self.shown, self.axes = gold, {"Gold": gold, "Said": labels}, {}

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        return {"accuracy": metrics.mean(1 - self.loss[rows])}

    def describe(self, loss: float) -> str:
        return f"{loss:.0%}"

    def _measure(self, rows: np.ndarray) -> Measurement:
        counts = Counter(zip(self.gold[rows].tolist(), self.values[rows].tolist(), strict=True))
        labels = sorted({label for cell in counts for label in cell})
        confusion = {true: {said: counts[true, said] for said in labels} for true in labels}
        return super()._measure(rows)._replace(confusion=confusion)


class TextSystem(System):
    """Its values are semsim's scores against the reference, which are shown in place of a loss."""

    headline, loss_title = "mean", "mean score"

    def __init__(
        self, name: str, scores: np.ndarray, top: float, pair: int, kinds: Mapping[str, np.ndarray]
    ) -> None:
        super().__init__(name, scores, top - scores)
        self.top, self.pair, self.shown, self.axes = top, pair, {"Score": scores}, {"score": scores}
        self._differences = {kind: len(rows) for kind, rows in kinds.items()}

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        return {"mean": metrics.mean(self.values[rows])}

    def describe(self, loss: float) -> str:
        return f"{self.top - loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return super().describe_interval(high, low)

    def measure(self, groups: np.ndarray | None) -> Measurement:
        return super().measure(groups)._replace(differences=self._differences)


def _share_a_scale(gold: np.ndarray, scores: np.ndarray) -> bool:
    similar_spread = 0.5 < scores.std() / gold.std() < 2
    similar_centre = abs(scores.mean() - gold.mean()) < gold.std()
    return bool(similar_spread and similar_centre and np.corrcoef(gold, scores)[0, 1] > 0.3)
