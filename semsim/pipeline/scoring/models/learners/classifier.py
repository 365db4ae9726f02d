"""SemantiKLUE's classifier: one-versus-one support vector machines with a quadratic kernel."""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from semsim.pipeline.scoring.models.learners.svr import standardizer


@dataclass(frozen=True, eq=False)
class QuadraticClassifier:
    """The kernel is expanded: label i's margin over j is xᵀ·Q[i,j]·x + w[i,j]·x + b[i,j]."""

    labels: list[str]
    centre: np.ndarray
    spread: np.ndarray
    quadratic: np.ndarray
    linear: np.ndarray
    constant: np.ndarray

    @classmethod
    def fit(cls, features: np.ndarray, gold: np.ndarray, penalty: float = 2.5) -> Self:
        from sklearn.svm import SVC

        centre, spread = standardizer(features)
        scaled, labels = (features - centre) / spread, sorted(set(gold.tolist()))
        count, width = len(labels), features.shape[1]
        gamma = 1 / width
        quadratic = np.zeros((count, count, width, width))
        linear, constant = np.zeros((count, count, width)), np.zeros((count, count))
        for i, j in combinations(range(count), 2):
            rows = np.isin(gold, [labels[i], labels[j]])
            svc = SVC(C=penalty, kernel="poly", degree=2, gamma=gamma, coef0=1)
            svc.fit(scaled[rows], gold[rows] == labels[i])
            dual, support = svc.dual_coef_[0], svc.support_vectors_
            quadratic[i, j] = gamma**2 * (support.T * dual) @ support
            linear[i, j] = 2 * gamma * dual @ support
            constant[i, j] = dual.sum() + svc.intercept_[0]
        mirrored = (part - part.swapaxes(0, 1) for part in (quadratic, linear, constant))
        return cls(labels, centre, spread, *mirrored)

    def leads(self, features: np.ndarray) -> np.ndarray:
        """For each row, the margin of each label over each other label."""
        x = (features - self.centre) / self.spread
        slopes = np.einsum("ne,ijde->nijd", x, self.quadratic) + self.linear
        return np.einsum("nijd,nd->nij", slopes, x) + self.constant

    def decide(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the label with the most pairwise wins, and its closest competitor."""
        leads = self.leads(features)
        total = leads.sum(axis=2)
        winners = ((leads > 0).sum(axis=2) + total / (3 * (abs(total) + 1))).argmax(axis=1)
        margins = leads[np.arange(len(leads)), winners]
        margins[np.arange(len(leads)), winners] = np.inf
        return winners, margins.argmin(axis=1)

    def classify(self, features: np.ndarray) -> np.ndarray:
        return np.array(self.labels)[self.decide(features)[0]]

    def predict(self, features: np.ndarray) -> np.ndarray:
        """The predicted label's margin over its closest competitor."""
        return self.leads(features)[np.arange(len(features)), *self.decide(features)]

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]:
        """Shapley values of that margin: each interaction of two features is split equally."""
        (i,), (j,) = self.decide(features[None])
        x = (features - self.centre) / self.spread
        expected = self.quadratic[i, j].diagonal()  # a scaled feature's square has mean 1
        values = x * (self.quadratic[i, j] @ x + self.linear[i, j]) - expected
        return float(self.constant[i, j] + expected.sum()), values
