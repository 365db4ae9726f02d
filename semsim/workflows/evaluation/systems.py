"""A system under audit: what it said of each row, how bad that is, and its metrics."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semsim.core.difference import CONFIDENT
from semsim.runtime.caching import cached_property
from semsim.workflows.evaluation import metrics, overlap
from semsim.workflows.evaluation.metrics import Draws, Measurement, Metric

VERDICTS = ("wrong", "right", "unsure", "unchecked")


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
    unit = 0.2
    """A fifth of the headline metric's range: a small but real difference on one row."""

    def __init__(self, name: str, values: np.ndarray, loss: np.ndarray) -> None:
        """A higher loss is worse, and it is NaN where the row cannot be judged."""
        self.name, self.values, self.loss, self.known = name, values, loss, ~np.isnan(loss)

    @abstractmethod
    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]: ...

    @cached_property
    def worst_first(self) -> np.ndarray:
        return np.argsort(-self.loss, kind="stable")

    def said(self, row: int) -> str:
        return as_text(self.values[row])

    def describe(self, loss: float) -> str:
        return f"{loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return f"{self.describe(low)} to {self.describe(high)}"

    def measure(self, groups: Mapping[str, np.ndarray]) -> Measurement:
        rows, rng = np.flatnonzero(self.known), np.random.default_rng(0)
        found = self._measurement(rows, metrics.bootstrap(self.metrics_on(rows), len(rows)))
        count, correlations = metrics.resample_count(len(rows), len(groups)), []
        for group, members in groups.items():
            own = members[self.known[members]]
            draws = metrics.bootstrap(self.metrics_on(own), len(own), count, rng)
            found.groups[group] = self._measurement(own, draws)
            if "pearson" in draws:
                correlations.append(draws["pearson"])
        if correlations:
            sizes = [own.n for own in found.groups.values()]
            found.over_groups["weighted_mean_pearson"] = metrics.weighted_mean(correlations, sizes)
        return found

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        found = {n: metrics.never_exact(n, own.estimate, len(rows)) for n, own in draws.items()}
        return Measurement(len(rows), found, {}, {})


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
        return _score_metrics(self.values[rows], self.gold[rows])

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        found, squares = super()._measurement(rows, draws), (self.values - self.gold)[rows] ** 2
        mse = metrics.of_mean(found.pooled["mse"], squares, self.unit).within(0, np.inf)
        return found._replace(pooled=found.pooled | {"mse": mse})


class LabelSystem(System):
    headline, loss_title = "accuracy", "error rate"

    def __init__(self, name: str, labels: np.ndarray, gold: np.ndarray) -> None:
        is_blank = (labels == "") | (gold == "")
        super().__init__(name, labels, np.where(is_blank, np.nan, labels != gold))
        self.labels, self.gold = labels, gold
        self.shown, self.axes = {"Gold": gold, "Said": labels}, {}

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        return {"accuracy": metrics.mean(1 - self.loss[rows])}

    def describe(self, loss: float) -> str:
        return f"{loss:.0%}"

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        counts = Counter(zip(self.gold[rows].tolist(), self.labels[rows].tolist(), strict=True))
        labels = sorted({label for cell in counts for label in cell})
        confusion = {true: {said: counts[true, said] for said in labels} for true in labels}
        return super()._measurement(rows, draws)._replace(confusion=confusion)


class YesNoSystem(LabelSystem):
    """Against a gold of 0 and 1. Scores become labels at the threshold that suits them best."""

    def __init__(
        self, name: str, scores: np.ndarray, gold: np.ndarray, words: tuple[str, str]
    ) -> None:
        """`words` are the file's own for no and yes."""
        known = ~np.isnan(scores + gold)
        self.threshold = None
        if not np.isin(scores[known], (0, 1)).all():
            self.threshold = metrics.best_threshold(scores[known], gold[known])
        self._margins = scores - (0.5 if self.threshold is None else self.threshold)
        super().__init__(name, _in_words(self._margins, words), _in_words(gold - 0.5, words))
        self.values, self.words, self._truth = scores, words, gold
        if words == ("0", "1"):  # numbers, for which gates have been set on r
            self.headline = "pearson"
        if self.threshold is not None:
            self.shown, self.axes = {"Gold": self.gold, "Score": scores}, {"score": scores}

    @cached_property
    def worst_first(self) -> np.ndarray:
        return np.argsort(np.where(self._truth == 1, 1, -1) * self._margins + 0 * self.loss)

    def said(self, row: int) -> str:
        return as_text(self.labels[row] if self.threshold is None else self.values[row])

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        scores, truth = self.values[rows], self._truth[rows]
        ranking = {"auc": metrics.auc(scores, truth)}
        as_numbers = _score_metrics(scores, truth) if self.headline == "pearson" else {}
        return super().metrics_on(rows) | ranking | as_numbers

    def measure(self, groups: Mapping[str, np.ndarray]) -> Measurement:
        return super().measure(groups)._replace(threshold=self.threshold)


class Outcomes(NamedTuple):
    """For each row, what became of a system's output."""

    scores: np.ndarray
    """NaN where it does not count."""
    is_wrong: np.ndarray
    confidences: np.ndarray
    """NaN where the model has none."""
    is_declined: np.ndarray
    is_unchecked: np.ndarray


class TextSystem(System):
    """Its values are semsim's scores against the reference, which are shown in place of a loss."""

    headline, loss_title = "mean", "mean score"

    def __init__(
        self,
        name: str,
        outcomes: Outcomes,
        scale: Sequence[float],
        pair: int,
        kinds: Mapping[str, np.ndarray],
        overlap_counts: np.ndarray | None = None,
    ) -> None:
        self._overlap_counts = overlap_counts
        scores, self.bottom, self.top = outcomes.scores, min(scale[0], 0), scale[1]
        super().__init__(name, scores, self.top - scores)
        self.pair, self.shown, self.axes = pair, {"Score": scores}, {"score": scores}
        self.unit, self.outcomes = (self.top - self.bottom) / 5, outcomes
        self._differences = {kind: len(rows) for kind, rows in kinds.items()}
        self.failed = outcomes.is_wrong & self.known
        self.is_unsure = (outcomes.confidences < CONFIDENT) & self.known
        sureness = np.nan_to_num(outcomes.confidences, nan=1)
        self.risks = np.where(self.known, np.where(self.failed, sureness, 1 - sureness), np.nan)
        """The probability that people would fail each output."""

    @cached_property
    def worst_first(self) -> np.ndarray:
        """A long text with one wrong fact outscores a short one that is only reworded."""
        return np.lexsort((-self.loss, ~self.failed))

    @cached_property
    def verdicts(self) -> dict[str, np.ndarray]:
        """For each, a flag on each row. An unsure row is also wrong or right."""
        flags = self.failed, self.known & ~self.failed, self.is_unsure, self.outcomes.is_unchecked
        return dict(zip(VERDICTS, flags, strict=True))

    def verdict(self, row: int) -> str:
        if not self.known[row]:
            return "unchecked" if self.outcomes.is_unchecked[row] else "declined"
        return ("wrong" if self.failed[row] else "right") + "?" * bool(self.is_unsure[row])

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        found = {"mean": metrics.mean(self.values[rows])}
        if self._overlap_counts is not None:
            found |= overlap.corpus_metrics(self._overlap_counts[rows])
        return found

    def describe(self, loss: float) -> str:
        return f"{self.top - loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return super().describe_interval(min(high, self.top - self.bottom), low)

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        failed = int(self.failed[rows].sum())
        mean = metrics.of_mean(draws["mean"].estimate, self.values[rows], self.unit)
        pooled = {
            "fail_rate": metrics.share(failed, len(rows)),
            "mean": mean.within(self.bottom, self.top),
        }
        pooled |= {name: drawn.estimate for name, drawn in draws.items() if name != "mean"}
        return Measurement(len(rows), pooled, {}, {}, failed=failed)

    def measure(self, groups: Mapping[str, np.ndarray]) -> Measurement:
        def with_counts(found: Measurement, rows: np.ndarray | slice) -> Measurement:
            return found._replace(
                declined=int(self.outcomes.is_declined[rows].sum()),
                unchecked=int(self.outcomes.is_unchecked[rows].sum()),
            )

        found = super().measure(groups)
        for group, members in groups.items():
            found.groups[group] = with_counts(found.groups[group], members)
        return with_counts(found, slice(None))._replace(differences=self._differences)


def as_text(value: str | float) -> str:
    """A label or a score, with a dash for none."""
    if isinstance(value, str):
        return str(value) or "–"
    return "–" if np.isnan(value) else f"{value:.2f}"


def _in_words(margins: np.ndarray, words: tuple[str, str]) -> np.ndarray:
    return np.select([margins < 0, margins >= 0], words, "")


def _score_metrics(scores: np.ndarray, gold: np.ndarray) -> dict[str, Metric]:
    return {
        "pearson": metrics.pearson(scores, gold),
        "spearman": metrics.spearman(scores, gold),
        "mse": metrics.mean((scores - gold) ** 2),
    }


def _share_a_scale(gold: np.ndarray, scores: np.ndarray) -> bool:
    similar_spread = 0.5 < scores.std() / gold.std() < 2
    similar_centre = abs(scores.mean() - gold.mean()) < gold.std()
    return bool(similar_spread and similar_centre and np.corrcoef(gold, scores)[0, 1] > 0.3)
