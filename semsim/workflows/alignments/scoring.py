"""Scores one system's links against people's, as Och and Ney (2003) define it.

With the system's links A, the sure links S, and the links P that are sure or possible:

    precision = |A ∩ P| / |A|        AER = 1 − (|A ∩ S| + |A ∩ P|) / (|A| + |S|)
    recall    = |A ∩ S| / |S|        F1  = the harmonic mean of precision and recall

The links of all sentences are pooled. An interval comes from resampling the sentences.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from semsim.runtime.caching import cached_property
from semsim.workflows import metrics
from semsim.workflows.alignments.corpus import Corpus
from semsim.workflows.alignments.links import Links
from semsim.workflows.metrics import Estimate, Metric

if TYPE_CHECKING:
    from nltk.translate import Alignment

SEMSIM = "semsim"
"""The name under which semsim's own links are a system."""


class Counts(NamedTuple):
    """Numbers of links, with an element for each sentence pair or each group of links."""

    right: np.ndarray
    """The system's links that people call sure or possible."""
    missed: np.ndarray
    """The sure links that the system lacks."""
    extra: np.ndarray
    """The system's links that people do not have."""
    found: np.ndarray
    """The sure links that the system has."""

    @property
    def errors(self) -> np.ndarray:
        return self.missed + self.extra

    @property
    def at_stake(self) -> np.ndarray:
        """The system's links and the sure links. AER is the errors divided by this."""
        return self.right + self.extra + self.found + self.missed


@dataclass(frozen=True, eq=False)
class ScoredSystem:
    """One system's links beside the gold. Each result is worked out when first asked for."""

    name: str
    links: Links
    gold: Links
    corpus: Corpus

    @cached_property
    def sure(self) -> Links:
        return self.gold.where(self.gold.is_sure)

    @cached_property
    def right(self) -> Links:
        return self.links.where(self.links.are_in(self.gold))

    @cached_property
    def extra(self) -> Links:
        return self.links.where(~self.links.are_in(self.gold))

    @cached_property
    def found(self) -> Links:
        return self.sure.where(self.sure.are_in(self.links))

    @cached_property
    def missed(self) -> Links:
        return self.sure.where(~self.sure.are_in(self.links))

    @property
    def by_outcome(self) -> tuple[Links, Links, Links, Links]:
        """The links in the order of the fields of `Counts`."""
        return self.right, self.missed, self.extra, self.found

    @cached_property
    def counts(self) -> Counts:
        """The numbers of links in each sentence pair."""
        return Counts(*(links.counts() for links in self.by_outcome))

    @cached_property
    def worst_first(self) -> np.ndarray:
        """All sentence pairs: by their number of errors, then by their AER, then in order."""
        return np.lexsort((self.counts.at_stake, -self.counts.errors))

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """Each metric as a function of how often each sentence pair is drawn."""
        counts = self.counts
        precision = _ratio(counts.right, counts.right + counts.extra)
        recall = _ratio(counts.found, counts.found + counts.missed)

        def f1(drawn: np.ndarray) -> np.ndarray:
            of_precision, of_recall = precision(drawn), recall(drawn)
            mean = 2 * of_precision * of_recall / (of_precision + of_recall)
            return np.where(of_recall == 0, 0.0, mean)

        aer = _ratio(counts.errors, counts.at_stake)
        return {"aer": aer, "precision": precision, "recall": recall, "f1": f1}

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """AER, precision, recall and F1, each with its 95% interval."""
        size = len(self.corpus)
        return metrics.estimates(metrics.bootstrap(self.metrics, size), size)

    @cached_property
    def values(self) -> dict[str, float]:
        """The same metrics without their intervals, which takes no resampling."""
        each_once = np.ones(len(self.corpus))
        with np.errstate(invalid="ignore"):
            return {name: float(metric(each_once)) for name, metric in self.metrics.items()}

    def _alignment_error_rate(self) -> float:
        """Return NLTK's AER of the whole corpus, which it is given as one long sentence pair."""
        from nltk.translate import alignment_error_rate  # NLTK takes seconds to import

        sure, system, possible = map(self._as_one_pair, (self.sure, self.links, self.gold))
        return alignment_error_rate(sure, system, possible)

    def _as_one_pair(self, links: Links) -> "Alignment":
        from nltk.translate import Alignment

        positions = self.corpus.starts[:, links.sentence] + [links.a, links.b]
        return Alignment(zip(*positions.tolist(), strict=True))

    def to_dict(self) -> dict[str, Any]:
        """Return the metrics and the numbers of links. The AER is NLTK's, to the last digit."""
        estimates = dict(self.estimates)
        if not np.isnan(estimates["aer"].value):
            aer = self._alignment_error_rate()
            estimates["aer"] = Estimate(aer, aer, aer).covering(estimates["aer"])
        fields: dict[str, Any] = {}
        for name, estimate in estimates.items():
            fields |= estimate.to_dict(name)
        return fields | {
            "links": len(self.links),
            "right": len(self.right),
            "missed": len(self.missed),
            "extra": len(self.extra),
        }


def _ratio(above: np.ndarray, below: np.ndarray) -> Metric:
    """Return the metric of one sum over the drawn sentence pairs, divided by another."""
    above, below = above.astype(float), below.astype(float)
    return lambda drawn: (above @ drawn) / (below @ drawn)
