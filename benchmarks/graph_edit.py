"""What the graph edit distance adds, into docs/results.md: python -m benchmarks.graph_edit"""

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.figures import accuracy, pearson, predict, publish, short
from corpora import change_sets, datasets
from corpora.datasets import Dataset
from semsim.pipeline.scoring.models.recipes import find_recipe

# The families of measures in SemantiKLUE's complete system.
_PAPER = "simple document vector-alignment wordnet dependency"
_FEATURES = {
    "The graph edit distance alone": "graph-edit",
    "The three dependency measures": "dependency",
    "Those and the graph edit distance": "dependency graph-edit",
    "SemantiKLUE": _PAPER,
    "SemantiKLUE and the graph edit distance": f"{_PAPER} graph-edit",
}
# How many pairs are taken from the start of each part of PAWS.
_PAWS_PAIRS = 1500


def _paws(part: str) -> Dataset:
    rows = change_sets.paws(part)[:_PAWS_PAIRS]
    gold = np.array([float(is_same) for _, _, is_same in rows])
    return Dataset([(a, b) for a, b, _ in rows], gold, np.array(["paws"] * len(rows)))


def main() -> None:
    rated_train = datasets.sick_training()
    rated_test = datasets.sick("test")
    labelled_train = datasets.sick_training(labels=True)
    labelled_test = datasets.sick("test", labels=True)
    paws_train = _paws("train")
    paws_dev = _paws("dev")
    rows = []
    for title, families in _FEATURES.items():
        recipe = find_recipe("semantiklue", families.split())
        figures = [
            pearson(predict(recipe, rated_train, rated_test), rated_test),
            accuracy(predict(recipe, labelled_train, labelled_test), labelled_test),
            roc_auc_score(paws_dev.gold, predict(recipe, paws_train, paws_dev)),
        ]
        rows.append([title, *map(short, figures)])
    publish("graph-edit", ["features", "SICK r", "SICK accuracy", "PAWS AUC"], rows)


if __name__ == "__main__":
    main()
