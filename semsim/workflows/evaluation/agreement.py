"""How well semsim agrees with people on the user's own data, beside chrF and word error rate."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from semsim.workflows.evaluation import metrics
from semsim.workflows.evaluation.metrics import Estimate
from semsim.workflows.tables.judgements import is_binary

CHRF_NAME, ERROR_RATE = "chrF", "word error rate"
MOST_ROWS = 5000
"""Of more, a sample is used: resampling is slow, and the intervals are narrow by then."""


class Agreement(NamedTuple):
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
        """Which scores are best taken for a yes."""
        if self.has_verdicts:
            return "no serious difference"
        return f"{'at most' if self.judge == ERROR_RATE else 'at least'} {self.threshold:.4g}"

    def to_dict(self) -> dict[str, Any]:
        found = {"texts": self.texts, "gold": self.gold, "judge": self.judge, "n": self.n}
        for name, estimate in self.estimates.items():
            found |= estimate.to_dict(name)
        return found if self.threshold is None else found | {"threshold": self.threshold}


def disagreements(found: Agreement, scores: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """The rows on the wrong side of the threshold, or ranked half the list away from people's."""
    rows = np.flatnonzero(~np.isnan(scores + ratings))
    if found.threshold is not None:
        return rows[(scores[rows] >= found.threshold) != ratings[rows]]
    return rows[abs(stats.rankdata(scores[rows]) - stats.rankdata(ratings[rows])) > len(rows) / 2]


def sampled(rows: np.ndarray) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(rows)[:MOST_ROWS])


def agreements(
    texts: str,
    gold: str,
    ratings: np.ndarray,
    judges: Mapping[str, np.ndarray],
    passed: np.ndarray | None = None,
) -> list[Agreement]:
    """All on the same rows. The error rate counts downwards, so that higher is better for all.

    If the first judge has verdicts, which are in `passed`, its accuracy is theirs.
    """
    rows = np.flatnonzero(~np.isnan(ratings + sum(judges.values())))
    truth, found = ratings[rows], list[Agreement]()
    if len(rows) < 3 or not (np.ptp(truth) or is_binary(ratings)):
        return []
    for judge, values in judges.items():
        sign = -1 if judge == ERROR_RATE else 1
        scores, threshold = sign * values[rows], None
        verdicts = None if found or not is_binary(ratings) else passed
        if is_binary(ratings):
            cut = metrics.best_threshold(scores, truth)
            said, threshold = scores >= cut if verdicts is None else verdicts[rows], sign * cut
            named = {"auc": metrics.auc(scores, truth), "accuracy": metrics.mean(said == truth)}
            draws = metrics.bootstrap(named, len(rows))
        else:
            named = {"kendall": metrics.kendall(scores, truth)}
            draws = metrics.bootstrap(named, len(rows), metrics.FEW_RESAMPLES)
        estimates = {n: metrics.never_exact(n, d.estimate, len(rows)) for n, d in draws.items()}
        found.append(
            Agreement(texts, gold, judge, len(rows), estimates, threshold, verdicts is not None)
        )
        if not np.ptp(truth):  # any other judge would be right by saying the same of all rows
            return found if verdicts is not None else []
    return found
