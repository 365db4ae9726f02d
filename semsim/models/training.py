"""Fits a recipe to pairs and their gold scores."""

from collections.abc import Sequence

import numpy as np

from semsim.lexicon import Lexicon
from semsim.measures import MEASURES, fit_statistics
from semsim.models.model import Model
from semsim.models.recipes import Recipe
from semsim.pair import Pair
from semsim.text import Text


def fit(
    recipe: Recipe, texts: Sequence[tuple[Text, Text]], gold: np.ndarray, scale: tuple[float, float]
) -> Model:
    statistics = fit_statistics(recipe.measures, [Pair(a, b) for a, b in texts], gold)
    pairs = (Pair(a, b, Lexicon(), statistics) for a, b in texts)
    features = np.array([[MEASURES[name](pair) for name in recipe.measures] for pair in pairs])
    predictor = recipe.learner(features, gold)
    return Model(recipe.name, recipe.measures, predictor, scale, recipe.word_measure, statistics)
