"""A system under audit: what it said of each row, how bad that is, and its metrics."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from semsim.core.difference import CONFIDENT
from semsim.runtime.caching import cached_property
from semsim.workflows import metrics
from semsim.workflows.evaluation import overlap
from semsim.workflows.metrics import Draws, Measurement, Metric

VERDICTS = ("wrong", "right", "unsure", "unchecked")


class System(ABC):
    """One column under audit, with a value and a loss for each row."""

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
        self.name = name
        self.values = values
        self.loss = loss
        self.known = ~np.isnan(loss)

    @abstractmethod
    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]: ...

    @cached_property
    def worst_first(self) -> np.ndarray:
        return np.argsort(-self.loss, kind="stable")

    @property
    def span(self) -> float:
        """Return the range of the headline metric, which no difference in it can exceed."""
        return 2 if self.headline == "pearson" else 1

    def said(self, row: int) -> str:
        return as_text(self.values[row])

    def describe(self, loss: float) -> str:
        """Return a loss as it is shown under `loss_title`."""
        return f"{loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return f"{self.describe(low)} to {self.describe(high)}"

    def measure(self, groups: Mapping[str, np.ndarray]) -> Measurement:
        """Return the metrics on all known rows, and on those of each group."""
        rows = np.flatnonzero(self.known)
        whole = self._measurement(rows, metrics.bootstrap(self.metrics_on(rows), len(rows)))
        count = metrics.resample_count(len(rows), len(groups))
        rng = np.random.default_rng(0)
        correlations = []
        for group, members in groups.items():
            known = members[self.known[members]]
            draws = metrics.bootstrap(self.metrics_on(known), len(known), count, rng)
            whole.groups[group] = self._measurement(known, draws)
            if "pearson" in draws:
                correlations.append(draws["pearson"])
        if correlations:
            sizes = [measured.n for measured in whole.groups.values()]
            whole.over_groups["weighted_mean_pearson"] = metrics.weighted_mean(correlations, sizes)
        return whole

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        return Measurement(len(rows), metrics.estimates(draws, len(rows)), {}, {})


class ScoreSystem(System):
    """Scores against a gold of scores. A row's loss is its distance from the gold."""

    headline = "pearson"
    loss_title = "mean error"

    def __init__(self, name: str, scores: np.ndarray, gold: np.ndarray) -> None:
        known = ~np.isnan(scores + gold)
        x, y = gold[known], scores[known]
        loss = abs(scores - gold)
        if len(x) >= 3 and np.ptp(x) and np.ptp(y) and not _share_a_scale(x, y):
            # Scores are regressed on the gold, not the reverse, or plain noise would look like a
            # weakness at both ends of the scale.
            residuals = scores - np.polyval(np.polyfit(x, y, 1), gold)
            loss = abs(residuals) * x.std() / y.std()
            self.is_rescaled = True
        super().__init__(name, scores, loss)
        self.gold = gold
        self.shown = {"Gold": gold, "Score": scores}
        self.axes = {"gold": gold, "score": scores}

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        return _score_metrics(self.values[rows], self.gold[rows])

    def _measurement(self, rows: np.ndarray, draws: Mapping[str, Draws]) -> Measurement:
        measured = super()._measurement(rows, draws)
        squares = (self.values - self.gold)[rows] ** 2
        mse = metrics.of_mean(measured.pooled["mse"], squares, self.unit).within(0, np.inf)
        return measured._replace(pooled=measured.pooled | {"mse": mse})


class LabelSystem(System):
    """Labels against a gold of labels. A row's loss is 1 if its label is wrong."""

    headline = "accuracy"
    loss_title = "error rate"

    def __init__(self, name: str, labels: np.ndarray, gold: np.ndarray) -> None:
        is_blank = (labels == "") | (gold == "")
        super().__init__(name, labels, np.where(is_blank, np.nan, labels != gold))
        self.labels = labels
        self.gold = gold
        self.shown = {"Gold": gold, "Said": labels}
        self.axes = {}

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
    """Scores against a gold of 0 and 1, made labels at the threshold that suits them best."""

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
        self.values = scores
        self.words = words
        self._truth = gold
        if words == ("0", "1"):  # numbers, for which gates have been set on r
            self.headline = "pearson"
        if self.threshold is not None:
            self.shown = {"Gold": self.gold, "Score": scores}
            self.axes = {"score": scores}

    @cached_property
    def worst_first(self) -> np.ndarray:
        """Return the rows, those furthest on the wrong side of the threshold first."""
        towards_truth = np.where(self._truth == 1, self._margins, -self._margins)
        return np.argsort(np.where(self.known, towards_truth, np.nan))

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
    """A column of generated texts.

    Its values are semsim's scores against the reference, which are shown in place of a loss.
    """

    headline = "mean"
    loss_title = "mean score"

    def __init__(
        self,
        name: str,
        outcomes: Outcomes,
        scale: Sequence[float],
        pair: int,
        kinds: Mapping[str, np.ndarray],
        overlap_counts: np.ndarray | None = None,
    ) -> None:
        self.bottom = min(scale[0], 0)
        self.top = scale[1]
        super().__init__(name, outcomes.scores, self.top - outcomes.scores)
        self.pair = pair
        self.shown = {"Score": outcomes.scores}
        self.axes = {"score": outcomes.scores}
        self.unit = self.span / 5
        self.outcomes = outcomes
        self._overlap_counts = overlap_counts
        self._differences = {kind: len(rows) for kind, rows in kinds.items()}
        self.failed = outcomes.is_wrong & self.known
        self.is_unsure = (outcomes.confidences < CONFIDENT) & self.known
        sureness = np.nan_to_num(outcomes.confidences, nan=1)
        self.risks = np.where(self.known, np.where(self.failed, sureness, 1 - sureness), np.nan)
        """The probability that people would fail each output."""

    @cached_property
    def worst_first(self) -> np.ndarray:
        """Return the wrong rows and then the others, each by their scores.

        A long text with one wrong fact outscores a short one that is only reworded.
        """
        return np.lexsort((-self.loss, ~self.failed))

    @cached_property
    def verdicts(self) -> dict[str, np.ndarray]:
        """Return the flags of each of `VERDICTS`. An unsure row is also wrong or right."""
        return {
            "wrong": self.failed,
            "right": self.known & ~self.failed,
            "unsure": self.is_unsure,
            "unchecked": self.outcomes.is_unchecked,
        }

    @property
    def span(self) -> float:
        return self.top - self.bottom

    def verdict(self, row: int) -> str:
        if not self.known[row]:
            return "unchecked" if self.outcomes.is_unchecked[row] else "declined"
        verdict = "wrong" if self.failed[row] else "right"
        return f"{verdict}?" if self.is_unsure[row] else verdict

    def metrics_on(self, rows: np.ndarray) -> dict[str, Metric]:
        named = {"mean": metrics.mean(self.values[rows])}
        if self._overlap_counts is not None:
            named |= overlap.corpus_metrics(self._overlap_counts[rows])
        return named

    def describe(self, loss: float) -> str:
        return f"{self.top - loss:.2f}"

    def describe_interval(self, low: float, high: float) -> str:
        return super().describe_interval(min(high, self.span), low)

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
        def with_counts(measured: Measurement, rows: np.ndarray | slice) -> Measurement:
            return measured._replace(
                declined=int(self.outcomes.is_declined[rows].sum()),
                unchecked=int(self.outcomes.is_unchecked[rows].sum()),
            )

        measured = super().measure(groups)
        for group, members in groups.items():
            measured.groups[group] = with_counts(measured.groups[group], members)
        return with_counts(measured, slice(None))._replace(differences=self._differences)


def as_text(value: str | float) -> str:
    """Return a label or a score as text, with a dash for none."""
    if isinstance(value, str):
        return str(value) or "–"
    return "–" if np.isnan(value) else f"{value:.2f}"


def _in_words(margins: np.ndarray, words: tuple[str, str]) -> np.ndarray:
    """Return the word for no where a margin is negative, for yes elsewhere, and "" for NaN."""
    return np.select([margins < 0, margins >= 0], words, "")


def _score_metrics(scores: np.ndarray, gold: np.ndarray) -> dict[str, Metric]:
    return {
        "pearson": metrics.pearson(scores, gold),
        "spearman": metrics.spearman(scores, gold),
        "mse": metrics.mean((scores - gold) ** 2),
    }


def _share_a_scale(gold: np.ndarray, scores: np.ndarray) -> bool:
    """Return whether the scores follow the gold closely enough to be subtracted from it."""
    similar_spread = 0.5 < scores.std() / gold.std() < 2
    similar_centre = abs(scores.mean() - gold.mean()) < gold.std()
    return bool(similar_spread and similar_centre and np.corrcoef(gold, scores)[0, 1] > 0.3)
