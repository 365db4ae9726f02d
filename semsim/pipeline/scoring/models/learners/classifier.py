"""SemantiKLUE's classifier: one-versus-one support vector machines with a quadratic kernel."""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from semsim.pipeline.scoring.models.learners.ranges import is_far_outside, kept_near, range_of
from semsim.pipeline.scoring.models.learners.svr import standardizer


@dataclass(frozen=True, eq=False)
class QuadraticClassifier:
    """A classifier with its kernel expanded, so that it needs no support vectors.

    Label i's margin over j is xᵀ·Q[i,j]·x + w[i,j]·x + b[i,j], where Q is `quadratic`, w is
    `linear`, b is `constant` and x is the standardised features.
    """

    labels: list[str]
    centre: np.ndarray
    spread: np.ndarray
    quadratic: np.ndarray
    linear: np.ndarray
    constant: np.ndarray
    trained_range: np.ndarray | None = None
    """Files before format 4 have none."""

    @classmethod
    def fit(cls, features: np.ndarray, gold: np.ndarray, penalty: float = 2.5) -> Self:
        from sklearn.svm import SVC

        centre, spread = standardizer(features)
        scaled = (features - centre) / spread
        labels = sorted(set(gold.tolist()))
        count = len(labels)
        width = features.shape[1]
        gamma = 1 / width
        quadratic = np.zeros((count, count, width, width))
        linear = np.zeros((count, count, width))
        constant = np.zeros((count, count))
        for i, j in combinations(range(count), 2):
            rows = np.isin(gold, [labels[i], labels[j]])
            svc = SVC(C=penalty, kernel="poly", degree=2, gamma=gamma, coef0=1)
            svc.fit(scaled[rows], gold[rows] == labels[i])
            dual, support = svc.dual_coef_[0], svc.support_vectors_
            quadratic[i, j] = gamma**2 * (support.T * dual) @ support
            linear[i, j] = 2 * gamma * dual @ support
            constant[i, j] = dual.sum() + svc.intercept_[0]
        # The margin of j over i is the negative of that of i over j.
        quadratic = quadratic - quadratic.swapaxes(0, 1)
        linear = linear - linear.swapaxes(0, 1)
        constant = constant - constant.swapaxes(0, 1)
        return cls(labels, centre, spread, quadratic, linear, constant, range_of(features))

    def _standardised(self, features: np.ndarray) -> np.ndarray:
        return (kept_near(features, self.trained_range) - self.centre) / self.spread

    def is_out_of_range(self, features: np.ndarray, training_rows: int | None) -> np.ndarray:
        """Return which rows have a feature far from all its values in training.

        Where their range is unknown, Samuelson's inequality bounds it: none of n values is more
        than √n standard deviations from their mean.
        """
        if self.trained_range is None and training_rows:
            return abs(self._standardised(features)).max(axis=1) > np.sqrt(training_rows)
        return is_far_outside(features, self.trained_range)

    def leads(self, features: np.ndarray) -> np.ndarray:
        """Return for each row the margin of each label over each other label."""
        x = self._standardised(features)
        slopes = np.einsum("ne,ijde->nijd", x, self.quadratic) + self.linear
        return np.einsum("nijd,nd->nij", slopes, x) + self.constant

    def decide(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return for each row the label with the most pairwise wins, and its closest rival."""
        leads = self.leads(features)
        wins = (leads > 0).sum(axis=2)
        total = leads.sum(axis=2)
        tie_break = total / (3 * (abs(total) + 1))  # below ⅓, so it never outweighs a win
        winners = (wins + tie_break).argmax(axis=1)

        rows = np.arange(len(leads))
        margins = leads[rows, winners]
        margins[rows, winners] = np.inf  # a label is not its own rival
        return winners, margins.argmin(axis=1)

    def classify(self, features: np.ndarray) -> np.ndarray:
        winners, _ = self.decide(features)
        return np.array(self.labels)[winners]

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Return the predicted label's margin over its closest rival."""
        winners, rivals = self.decide(features)
        return self.leads(features)[np.arange(len(features)), winners, rivals]

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        """Return that margin's baseline and Shapley values, which split interactions equally."""
        (i,), (j,) = self.decide(features[None])
        x = self._standardised(features)
        expected = self.quadratic[i, j].diagonal()  # a scaled feature's square has mean 1
        values = x * (self.quadratic[i, j] @ x + self.linear[i, j]) - expected
        return float(self.constant[i, j] + expected.sum()), values
