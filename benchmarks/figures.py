"""Figures with 95% bootstrap intervals, and the tables of docs/results.md that hold them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from corpora import cache
from corpora.datasets import ROOT, Dataset
from semsim.networks.readers import LargeReader
from semsim.pipeline.intake import RawPair
from semsim.pipeline.scoring.models import Model, training
from semsim.pipeline.scoring.models.recipes import Recipe
from semsim.workflows import metrics

Metric = Callable[[np.ndarray, Dataset], float]

RESULTS = ROOT / "docs" / "results.md"


def without_cascade(model: Model) -> Model:
    """Return the model with the large network reading everything, if it has that network."""
    if not isinstance(model.pipeline.encoder, LargeReader):
        return model
    return replace(model, pipeline=replace(model.pipeline, encoder=LargeReader()))


def model_scores(model: Model, pairs: Sequence[RawPair]) -> np.ndarray:
    """Return a model's score for each pair, from cached parses."""
    parsed = model.read(pairs, cache.parse)
    return model.predict(parsed, model.features(parsed))


def predict(recipe: Recipe, train: Dataset, test: Dataset) -> np.ndarray:
    """Train the recipe on one set, and return its predictions for the other."""
    features = cache.training_features(recipe.measures, train)
    model = training.fit(recipe, features, train.gold, None)
    return training.predict(model, cache.pairs(test), cache.features(recipe.measures, test, train))


def pearson(scores: np.ndarray, data: Dataset) -> float:
    return float(metrics.pearson(scores, data.gold)(np.ones(len(scores))))


def accuracy(labels: np.ndarray, data: Dataset) -> float:
    return float(np.mean(labels == data.gold))


def weighted_mean(scores: np.ndarray, data: Dataset) -> float:
    """Return the mean of each source's Pearson's r, weighted by the source's size."""
    masks = [data.groups == group for group in np.unique(data.groups)]
    correlations = [pearson(scores[mask], _gold_of(data, mask)) for mask in masks]
    return float(np.average(correlations, weights=[mask.sum() for mask in masks]))


def _gold_of(data: Dataset, rows: np.ndarray) -> Dataset:
    """Return some rows of the data without their texts, which no metric needs."""
    return Dataset([], data.gold[rows], data.groups[rows])


def short(value: float) -> str:
    """Return a figure with three decimals and, as in the papers, no leading zero: .798."""
    written = f"{value:.3f}"
    if abs(value) < 1:
        return written.replace("0.", ".", 1).replace("-", "−")
    return written


def with_interval(metric: Metric, scores: np.ndarray, data: Dataset) -> str:
    """Return a table's cell: the metric in bold, and its 95% bootstrap interval."""

    def of_resample(counts: np.ndarray) -> float:
        rows = np.repeat(np.arange(len(scores)), counts.astype(int))
        return metric(scores[rows], _gold_of(data, rows))

    value, low, high = metrics.estimate(
        lambda counts: np.apply_along_axis(of_resample, 0, counts), len(scores)
    )
    return f"**{short(value)}** ({short(low)}–{short(high)})"


def beside_paper(name: str, paper: Sequence[str], ours: Sequence[str]) -> list[str]:
    """Return a row in which each cell has a paper's figure, and then semsim's."""
    return [name, *(f"{old} → {new}" for old, new in zip(paper, ours, strict=True))]


def publish(name: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table, and put it between its two markers on the page of results."""
    lines = [head, ["---"] * len(head), *rows]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    print(f"\n{name}\n{table}", flush=True)
    markers = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.S)
    old_text = RESULTS.read_text("utf-8")
    text, places = markers.subn(lambda match: f"{match[1]}{table}\n{match[2]}", old_text)
    if not places:
        raise SystemExit(f"{RESULTS} has no place marked <!-- {name} -->.")
    RESULTS.write_text(text, "utf-8")
