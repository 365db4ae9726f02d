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
from semsim.pipeline.scoring.models.own_resources import References, build_lexicon, refer_to
from semsim.pipeline.scoring.models.pipelines import runs_the_large_network
from semsim.pipeline.scoring.models.recipes import Recipe
from semsim.runtime.time_left import current_estimator

FEWEST_PAIRS = 20
"""Training refuses fewer different pairs than this."""

MOST_LABELS = 20
"""A gold column with more labels than this is taken to be the wrong column."""

FOLDS = 5
"""The folds of cross-validation."""

_PAIRS_PARSED_AT_ONCE = 250
_PAIRS_MEASURED_AT_ONCE = 100
"""Progress is reported after so many, which take some seconds."""

_PROGRESS_PER_PASS = 0.45
"""The share of the progress bar for parsing, and again for measuring. Fitting has the rest."""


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
    """Return a model that is fitted to the texts' gold scores or labels, and cross-validated."""
    _check_gold(gold, scale)
    if is_labels(gold):
        recipe = recipe.for_labels()
    needed = needs(recipe.measures) | {recipe.word_measure}
    references = refer_to(resources or {})
    _check_needs(recipe, needed, references, translators)
    bridges: tuple[str, ...] = ()
    if "translator" in needed:
        bridges = tuple(translators or installed_bridges())
    lexicon = build_lexicon(recipe.pipeline, references, bridges)

    # The two passes go at speeds that say nothing of each other, so each has its own estimate.
    estimator = current_estimator()
    estimator.begin(len(texts), "Parsing (pass 1 of 2)")
    pairs: list[AlignedPair] = []
    for start in range(0, len(texts), _PAIRS_PARSED_AT_ONCE):
        unparsed = texts[start : start + _PAIRS_PARSED_AT_ONCE]
        pairs += read_pairs(unparsed, recipe.pipeline, lexicon, {}, recipe.expands_words)
        estimator.note_chunk(len(unparsed))
        progress(_PROGRESS_PER_PASS * len(pairs) / len(texts))

    statistics = fit_statistics(recipe.measures, pairs, gold)
    is_large = runs_the_large_network(recipe.pipeline, needs(recipe.measures))
    estimator.begin(len(texts), "Measuring (pass 2 of 2)")
    blocks = []
    for start in range(0, len(texts), _PAIRS_MEASURED_AT_ONCE):
        parsed = pairs[start : start + _PAIRS_MEASURED_AT_ONCE]
        chunk = [replace(pair, statistics=statistics) for pair in parsed]
        blocks.append(feature_matrix(recipe.measures, chunk))
        estimator.note_chunk(len(chunk), on_the_large_network=len(chunk) if is_large else 0)
        progress(_PROGRESS_PER_PASS + _PROGRESS_PER_PASS * (start + len(chunk)) / len(texts))

    features = hold_out(recipe.measures, pairs, np.vstack(blocks), gold)
    model = fit_and_validate(recipe, pairs, features, gold, scale)
    progress(1)
    return replace(model, statistics=statistics, own_resources=references, translators=bridges)


def fit(
    recipe: Recipe, features: np.ndarray, gold: np.ndarray, scale: tuple[float, float] | None
) -> Model:
    """Return a model with only its learner fitted. The scale is by default the gold's range."""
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
    """Return the fitted model with its card, and with intervals from cross-validation."""
    model = fit(recipe, features, gold, scale)
    held_out = cross_validate(recipe, pairs, features, gold, model.scale)
    validation = replace(quality(held_out, gold), folds=FOLDS)
    return replace(
        model,
        interval=None if is_labels(gold) else Interval.calibrate(held_out, gold),
        trained_on=np.unique([fingerprint(pair.a.string, pair.b.string) for pair in pairs]),
        about=Card(
            title=f"Your own {recipe.name} model",
            recipe=recipe.name,
            training_pairs=len(gold),
            cross_validation=validation,
        ),
    )


def predict(model: Model, pairs: Sequence[AlignedPair], features: np.ndarray) -> np.ndarray:
    """Return the scores or, from a classifier, the labels."""
    labels = model.classify(features)
    return model.predict(pairs, features) if labels is None else labels


def _folds(pairs: Sequence[AlignedPair], count: int) -> np.ndarray:
    """Return the fold of each pair. Copies of a pair share one."""
    fingerprints = [fingerprint(pair.a.string, pair.b.string) for pair in pairs]
    distinct, copy_of = np.unique(fingerprints, return_inverse=True)
    if len(distinct) < FEWEST_PAIRS:
        raise ModelError(
            f"Training needs at least {FEWEST_PAIRS} different pairs, and there are "
            f"{len(distinct)}. Add more; a few hundred give a usable model."
        )
    return np.random.default_rng(0).permutation(len(distinct))[copy_of] % count


def hold_out(
    measures: Sequence[str], pairs: Sequence[AlignedPair], features: np.ndarray, gold: np.ndarray
) -> np.ndarray:
    """Return the features, with those that have seen the gold computed again fold by fold.

    Otherwise the learner would overrate them.
    """
    features = features.copy()
    fold_of = _folds(pairs, FOLDS)
    columns = [column for column, name in enumerate(measures) if needs([name]) & LEARNT_FROM_GOLD]
    if not columns:
        return features
    names = [measures[column] for column in columns]
    for fold in range(FOLDS):
        held = np.flatnonzero(fold_of == fold).tolist()
        rest = np.flatnonzero(fold_of != fold).tolist()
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
    """Return each pair's prediction by a model that saw neither it nor a copy of it."""
    fold_of = _folds(pairs, folds)
    predictions = np.empty_like(gold)
    for fold in range(folds):
        held = np.flatnonzero(fold_of == fold).tolist()
        model = fit(recipe, features[fold_of != fold], gold[fold_of != fold], scale)
        predictions[held] = predict(model, [pairs[row] for row in held], features[held])
    return predictions


def quality(predictions: np.ndarray, gold: np.ndarray) -> Quality:
    """Return the accuracy of labels, or the correlations and the squared error of scores."""
    if is_labels(gold):
        commonest = max(Counter(gold).values()) / len(gold)
        return Quality(accuracy=float(np.mean(predictions == gold)), commonest_label=commonest)
    varies = np.ptp(predictions) > 0
    return Quality(
        pearson=float(scipy.stats.pearsonr(predictions, gold)[0]) if varies else 0.0,
        spearman=float(scipy.stats.spearmanr(predictions, gold)[0]) if varies else 0.0,
        mse=float(np.mean((predictions - gold) ** 2)),
    )


def _check_needs(
    recipe: Recipe, needed: set[str], references: References, translators: Sequence[str]
) -> None:
    """Refuse a resource or a translator that is not needed, and a pipeline that lacks a need."""
    for role in references:
        if role not in needed:
            raise ModelError(f"No measure of {recipe.name} uses {role}. Leave that resource out.")
    if "reader" in needed and not recipe.pipeline.finder.prices_words:
        raise ModelError("The reader's measures need its pipeline. Use the recipe reader.")
    if translators and "translator" not in needed:
        raise ModelError(f"{recipe.name} does not translate. Use ukp-run2, or name no translator.")


def _check_gold(gold: np.ndarray, scale: tuple[float, float] | None) -> None:
    """Refuse gold that nothing can be learnt from, or that does not fit the scale."""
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
