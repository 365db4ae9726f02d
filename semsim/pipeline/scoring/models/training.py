"""Fits a recipe to pairs and their gold scores or labels, and cross-validates it."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import scipy

from semsim.errors import ModelError
from semsim.lang.en.translation import installed_bridges
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.intake import read_pairs
from semsim.pipeline.measures import feature_matrix, fit_statistics
from semsim.pipeline.measures.statistics import LEARNT_FROM_GOLD, needs
from semsim.pipeline.scoring.models.cards import Card, Quality
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.model import Model, Predictor, fingerprint
from semsim.pipeline.scoring.models.own_resources import build_lexicon, refer_to
from semsim.pipeline.scoring.models.recipes import Recipe

FEWEST_PAIRS, MOST_LABELS, FOLDS = 20, 20, 5

_CHUNK = 250


def is_labels(gold: np.ndarray) -> bool:
    return gold.dtype.kind in "UO"


def train(
    recipe: Recipe,
    texts: Sequence[tuple[str, str]],
    gold: np.ndarray,
    *,
    scale: tuple[float, float] | None = None,
    resources: Mapping[str, str | os.PathLike[str]] | None = None,
    translators: Sequence[str] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Model:
    _check(gold, scale)
    recipe = recipe.for_labels() if is_labels(gold) else recipe
    needed = needs(recipe.measures) | {recipe.word_measure}
    references = refer_to(resources or {})
    if unused := [role for role in references if role not in needed]:
        raise ModelError(f"No measure of {recipe.name} uses {unused[0]}. Leave that resource out.")
    if "reader" in needed and not recipe.pipeline.finder.prices_words:
        raise ModelError("The reader's measures need its pipeline. Use the recipe reader.")
    if translators and "translator" not in needed:
        raise ModelError(f"{recipe.name} does not translate. Use ukp-run2, or name no translator.")
    bridges = tuple(translators or installed_bridges()) if "translator" in needed else ()
    lexicon = build_lexicon(recipe.pipeline, references, bridges)

    starts = range(0, len(texts), _CHUNK)
    pairs: list[AlignedPair] = []
    for start in starts:
        pairs += read_pairs(
            texts[start : start + _CHUNK], recipe.pipeline, lexicon, {}, recipe.expands_words
        )
        progress(0.45 * len(pairs) / len(texts))
    statistics = fit_statistics(recipe.measures, pairs, gold)
    blocks = []
    for start in starts:
        chunk = [replace(pair, statistics=statistics) for pair in pairs[start : start + _CHUNK]]
        blocks.append(feature_matrix(recipe.measures, chunk))
        progress(0.45 + 0.45 * (start + len(chunk)) / len(texts))
    features = hold_out(recipe.measures, pairs, np.vstack(blocks), gold)
    model = fit_and_validate(recipe, pairs, features, gold, scale)
    progress(1)
    return replace(model, statistics=statistics, own_resources=references, translators=bridges)


def fit(
    recipe: Recipe, features: np.ndarray, gold: np.ndarray, scale: tuple[float, float] | None
) -> Model:
    """The learner alone. Without a scale, scores stay within the range of the gold."""
    if is_labels(gold):
        predictor: Predictor = QuadraticClassifier.fit(features, gold)
        scale = None
    else:
        low, high = scale or (gold.min(), gold.max())
        scale = (float(low), float(high))
        predictor = recipe.learner(features, gold, recipe.measures, scale)
    return Model(
        recipe.name,
        recipe.pipeline,
        recipe.measures,
        predictor,
        scale,
        recipe.word_measure,
        overrides=recipe.overrides if scale else (),
        expands_words=recipe.expands_words,
    )


def fit_and_validate(
    recipe: Recipe,
    pairs: Sequence[AlignedPair],
    features: np.ndarray,
    gold: np.ndarray,
    scale: tuple[float, float] | None,
) -> Model:
    model = fit(recipe, features, gold, scale)
    held_out = cross_validate(recipe, pairs, features, gold, model.scale)
    validation = replace(quality(held_out, gold), folds=FOLDS)
    return replace(
        model,
        interval=None if is_labels(gold) else Interval.calibrate(held_out, gold),
        trained_on=np.unique([fingerprint(pair.a.string, pair.b.string) for pair in pairs]),
        about=Card(f"Your own {recipe.name} model", recipe.name, len(gold), validation),
    )


def predict(model: Model, pairs: Sequence[AlignedPair], features: np.ndarray) -> np.ndarray:
    """Scores, or from a classifier its labels."""
    labels = model.classify(features)
    return model.predict(pairs, features) if labels is None else labels


def _folds(pairs: Sequence[AlignedPair], count: int) -> np.ndarray:
    """The fold of each pair. Copies of a pair share one."""
    prints = [fingerprint(pair.a.string, pair.b.string) for pair in pairs]
    distinct, copy_of = np.unique(prints, return_inverse=True)
    if len(distinct) < FEWEST_PAIRS:
        raise ModelError(
            f"Training needs at least {FEWEST_PAIRS} different pairs, and there are "
            f"{len(distinct)}. Add more; a few hundred give a usable model."
        )
    return np.random.default_rng(0).permutation(len(distinct))[copy_of] % count


def hold_out(
    measures: Sequence[str], pairs: Sequence[AlignedPair], features: np.ndarray, gold: np.ndarray
) -> np.ndarray:
    """Recompute, fold by fold, the features that have seen the gold, or they would be overrated."""
    features, fold_of = features.copy(), _folds(pairs, FOLDS)
    columns = [k for k, name in enumerate(measures) if needs([name]) & LEARNT_FROM_GOLD]
    names = [measures[column] for column in columns]
    for fold in range(FOLDS) if names else ():
        held, rest = (np.flatnonzero(m).tolist() for m in (fold_of == fold, fold_of != fold))
        statistics = fit_statistics(names, [pairs[row] for row in rest], gold[rest])
        unseen = [replace(pairs[row], statistics=statistics) for row in held]
        features[np.ix_(held, columns)] = feature_matrix(names, unseen)
    return features


def cross_validate(
    recipe: Recipe,
    pairs: Sequence[AlignedPair],
    features: np.ndarray,
    gold: np.ndarray,
    scale: tuple[float, float] | None,
    folds: int = FOLDS,
) -> np.ndarray:
    """Each pair's prediction by a model that saw neither it nor a copy of it."""
    fold_of = _folds(pairs, folds)
    predictions = np.empty_like(gold)
    for fold in range(folds):
        held = np.flatnonzero(fold_of == fold).tolist()
        model = fit(recipe, features[fold_of != fold], gold[fold_of != fold], scale)
        predictions[held] = predict(model, [pairs[row] for row in held], features[held])
    return predictions


def quality(predictions: np.ndarray, gold: np.ndarray) -> Quality:
    if is_labels(gold):
        commonest = max(Counter(gold).values()) / len(gold)
        return Quality(accuracy=float(np.mean(predictions == gold)), commonest_label=commonest)
    varies = np.ptp(predictions) > 0
    return Quality(
        pearson=float(scipy.stats.pearsonr(predictions, gold)[0]) if varies else 0.0,
        spearman=float(scipy.stats.spearmanr(predictions, gold)[0]) if varies else 0.0,
        mse=float(np.mean((predictions - gold) ** 2)),
    )


def _check(gold: np.ndarray, scale: tuple[float, float] | None) -> None:
    values = Counter(gold.tolist())
    if len(gold) < FEWEST_PAIRS:
        raise ModelError(
            f"Training needs at least {FEWEST_PAIRS} pairs with gold, and there are {len(gold)}. "
            "Add more; a few hundred give a usable model."
        )
    if len(values) == 1:
        raise ModelError(
            f"Every pair has the same gold, {gold[0]}, so there is nothing to learn. "
            "Check the gold column, or add pairs with other values."
        )
    if is_labels(gold) and scale:
        raise ModelError("The gold holds labels, which have no scale. Leave the scale out.")
    if is_labels(gold) and len(values) > MOST_LABELS:
        raise ModelError(
            f"The gold has {len(values)} different labels, and the limit is {MOST_LABELS}. "
            "Check that the gold column is the right one."
        )
    if scale and not -np.inf < scale[0] <= gold.min() < gold.max() <= scale[1] < np.inf:
        raise ModelError(
            f"The gold runs from {gold.min():g} to {gold.max():g}, which is outside the scale "
            f"{scale[0]:g} to {scale[1]:g}. Give the lowest and highest possible score."
        )
