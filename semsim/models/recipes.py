"""A recipe is a list of measures and a learner."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from semsim.measures import select
from semsim.models.model import Predictor
from semsim.models.svr import RbfRegressor


@dataclass(frozen=True)
class Recipe:
    name: str
    measures: tuple[str, ...]
    learner: Callable[[np.ndarray, np.ndarray], Predictor]
    word_measure: str


_SEMANTIKLUE = select(["simple", "document", "vector-alignment", "wordnet", "dependency"])

RECIPES = {
    recipe.name: recipe
    for recipe in [Recipe("semantiklue", _SEMANTIKLUE, RbfRegressor.fit, "lemma-vectors")]
}
