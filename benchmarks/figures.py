"""Figures with 95% bootstrap intervals, and the tables in docs/ that hold them."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from corpora import cache
from corpora.datasets import ROOT, Dataset
from semsim.pipeline.scoring.models import training
from semsim.pipeline.scoring.models.recipes import Recipe
from semsim.workflows.evaluation import metrics

Metric = Callable[[np.ndarray, Dataset], float]


def predict(recipe: Recipe, train: Dataset, test: Dataset) -> np.ndarray:
    features = cache.training_features(recipe.measures, train)
    model = training.fit(recipe, features, train.gold, None)
    return training.predict(model, cache.pairs(test), cache.features(recipe.measures, test, train))


def pearson(scores: np.ndarray, data: Dataset) -> float:
    return float(metrics.pearson(scores, data.gold)(np.ones(len(scores))))


def accuracy(labels: np.ndarray, data: Dataset) -> float:
    return float(np.mean(labels == data.gold))


def weighted_mean(scores: np.ndarray, data: Dataset) -> float:
    """Pearson's r of each source, weighted by its size."""
    members = [data.groups == group for group in np.unique(data.groups)]
    each = [pearson(scores[own], Dataset([], data.gold[own], data.groups[own])) for own in members]
    return float(np.average(each, weights=[own.sum() for own in members]))


def short(value: float) -> str:
    return (
        f"{value:.3f}".replace("0.", ".", 1).replace("-", "−") if abs(value) < 1 else f"{value:.3f}"
    )


def with_interval(metric: Metric, scores: np.ndarray, data: Dataset) -> str:
    def of_resample(counts: np.ndarray) -> float:
        rows = np.repeat(np.arange(len(scores)), counts.astype(int))
        return metric(scores[rows], Dataset([], data.gold[rows], data.groups[rows]))

    value, low, high = metrics.estimate(
        lambda counts: np.apply_along_axis(of_resample, 0, counts), len(scores)
    )
    return f"**{short(value)}** ({short(low)}–{short(high)})"


def publish(page: str, name: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table, and put it between its two markers in docs/."""
    lines = [head, ["---"] * len(head), *rows]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    print(f"\n{name}\n{table}", flush=True)
    path = ROOT / "docs" / page
    markers = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.S)
    text, found = markers.subn(lambda m: f"{m[1]}{table}\n{m[2]}", path.read_text("utf-8"))
    if not found:
        raise SystemExit(f"{path} has no place marked <!-- {name} -->.")
    path.write_text(text, "utf-8")
