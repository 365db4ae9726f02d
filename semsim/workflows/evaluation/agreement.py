"""How well semsim agrees with people on the user's own data, beside chrF and word error rate."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from semsim.workflows import metrics
from semsim.workflows.metrics import Estimate
from semsim.workflows.tables.judgements import is_binary

CHRF_NAME = "chrF"
ERROR_RATE = "word error rate"
MOST_ROWS = 5000
"""Of more, a sample is used: resampling is slow, and the intervals are narrow by then."""


class Agreement(NamedTuple):
    """How well a judge's scores of the column `texts` agree with people's in `gold`."""

    texts: str
    gold: str
    judge: str
    n: int
    estimates: dict[str, Estimate]
    threshold: float | None
    has_verdicts: bool = False
    """Whether the accuracy is that of semsim's verdicts, and not of the threshold."""

    @property
    def is_reversed(self) -> bool:
        """Whether the column seems to count errors."""
        return self.estimates[self.headline].high < (0.5 if self.headline == "auc" else 0)

    @property
    def headline(self) -> str:
        return next(iter(self.estimates))

    @property
    def rule(self) -> str:
        """Return, in words, which scores are best taken for a yes."""
        if self.has_verdicts:
            return "no serious difference"
        return f"{'at most' if self.judge == ERROR_RATE else 'at least'} {self.threshold:.4g}"

    def to_dict(self) -> dict[str, Any]:
        fields = {"texts": self.texts, "gold": self.gold, "judge": self.judge, "n": self.n}
        for name, estimate in self.estimates.items():
            fields |= estimate.to_dict(name)
        return fields if self.threshold is None else fields | {"threshold": self.threshold}


def disagreements(agreement: Agreement, scores: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """Return the rows on the wrong side of the threshold, or half the ranking away."""
    rows = np.flatnonzero(~np.isnan(scores + ratings))
    if agreement.threshold is not None:
        return rows[(scores[rows] >= agreement.threshold) != ratings[rows]]
    return rows[abs(stats.rankdata(scores[rows]) - stats.rankdata(ratings[rows])) > len(rows) / 2]


def sampled(rows: np.ndarray) -> np.ndarray:
    """Return at most `MOST_ROWS` of the rows, drawn at random with a fixed seed."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:MOST_ROWS])


def agreements(
    texts: str,
    gold: str,
    ratings: np.ndarray,
    judges: Mapping[str, np.ndarray],
    passed: np.ndarray | None = None,
) -> list[Agreement]:
    """Return each judge's agreement with the ratings, all on the same rows.

    The error rate counts downwards, so that higher is better for all. If the first judge has
    verdicts, which are in `passed`, its accuracy is theirs.
    """
    rows = np.flatnonzero(~np.isnan(ratings + sum(judges.values())))
    if len(rows) < 3:
        return []
    truth = ratings[rows]
    is_yes_or_no = is_binary(ratings)
    verdicts = passed[rows] if is_yes_or_no and passed is not None else None
    names = list(judges)
    if not np.ptp(truth):  # a judge with a threshold would be right by saying the same of all rows
        if verdicts is None:
            return []
        names = names[:1]
    measured = []
    for judge in names:
        sign = -1 if judge == ERROR_RATE else 1
        scores = sign * judges[judge][rows]
        its_verdicts = verdicts if judge == names[0] else None
        if is_yes_or_no:
            cut = metrics.best_threshold(scores, truth)
            said = scores >= cut if its_verdicts is None else its_verdicts
            named = {"auc": metrics.auc(scores, truth), "accuracy": metrics.mean(said == truth)}
            draws = metrics.bootstrap(named, len(rows))
            threshold = sign * cut
        else:
            named = {"kendall": metrics.kendall(scores, truth)}
            draws = metrics.bootstrap(named, len(rows), metrics.FEW_RESAMPLES)
            threshold = None
        estimates = metrics.estimates(draws, len(rows))
        has_verdicts = its_verdicts is not None
        measured.append(
            Agreement(texts, gold, judge, len(rows), estimates, threshold, has_verdicts)
        )
    return measured
