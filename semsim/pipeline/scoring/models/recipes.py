"""A recipe is a pipeline, a list of measures and a learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from semsim.core.lexicon import LEARNED
from semsim.core.pipeline import Pipeline
from semsim.errors import ModelError
from semsim.lang import registry
from semsim.pipeline.measures import MEASURES, select
from semsim.pipeline.measures.multilingual import usable_with
from semsim.pipeline.scoring.models.languages import is_plain
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.linear import LogLinearRegressor
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor
from semsim.pipeline.scoring.models.loading import load
from semsim.pipeline.scoring.models.model import Predictor
from semsim.pipeline.scoring.models.pipelines import (
    LEXICAL_PIPELINE,
    MULTILINGUAL_PIPELINE,
    READER_PIPELINE,
)

Learner = Callable[[np.ndarray, np.ndarray, Sequence[str], tuple[float, float]], Predictor]
"""From features, gold scores, the features' names and the scale to a predictor."""


@dataclass(frozen=True)
class Recipe:
    name: str
    measures: tuple[str, ...]
    learner: Learner
    """For scores. Labels are always learnt by the quadratic classifier."""
    word_measure: str
    pipeline: Pipeline = LEXICAL_PIPELINE
    overrides: tuple[str, ...] = ()
    expands_words: bool = False
    label_measures: tuple[str, ...] = ()
    """Added for labels, which unlike similarity may depend on which text is which."""
    calibrated_by: str = "contextual"
    """The shipped model whose pipeline has the fitted parameters."""

    def extended(self, name: str, family: str) -> "Recipe":
        return replace(self, name=name, measures=self.measures + select([family]))

    def for_labels(self) -> "Recipe":
        return replace(self, measures=self.measures + self.label_measures, label_measures=())


def _fit_additive(
    features: np.ndarray, gold: np.ndarray, names: Sequence[str], scale: tuple[float, float]
) -> AdditiveRegressor:
    return AdditiveRegressor.fit(features, gold, [MEASURES[n].direction for n in names], scale[1])


_SURFACE = ("character_3grams", "lemma_overlap", "form_centroid_cosine")
CONTEXTUAL = Recipe(
    "contextual",
    select(["meaning", "coverage", "differences", *_SURFACE]),
    _fit_additive,
    LEARNED,
    overrides=("identical",),
    label_measures=select(["direction", "negation_mismatch", "length_difference"]),
)


READER = replace(
    CONTEXTUAL,
    name="reader",
    pipeline=READER_PIPELINE,
    measures=select(["reader", "meaning"]),
    calibrated_by="reader",
)
MULTILINGUAL = replace(
    CONTEXTUAL,
    name="multilingual",
    pipeline=MULTILINGUAL_PIPELINE,
    measures=select(["reader", "sentence_cosine", "covered"]),
    label_measures=select(["direction", "length_difference"]),
    calibrated_by="multilingual",
)
SEMANTIKLUE = Recipe(
    "semantiklue",
    select(["simple", "document", "vector-alignment", "wordnet", "dependency"]),
    lambda features, gold, names, scale: RbfRegressor.fit(features, gold, scale[1] - scale[0]),
    "lemma-vectors",
    READER_PIPELINE,
    calibrated_by=READER.name,
)

UKP = Recipe(
    "ukp",
    select(
        [
            "greedy_string_tiling",
            "longest_common_subsequence",
            "longest_common_subsequence_of_a",
            "longest_common_substring",
            *(f"character_{n}grams" for n in (2, 3, 4)),
            *(f"content_{n}gram_containment" for n in (1, 2)),
            *(f"word_{n}gram_jaccard" for n in (1, 3, 4)),
            *(f"content_{n}gram_jaccard" for n in (2, 4)),
            "resnik_aggregated",
            "resnik_aggregated_different",
            "esa_wikipedia",
            "esa_wiktionary",
            "thesaurus_numbers",
        ]
    ),
    lambda features, gold, names, scale: LogLinearRegressor.fit(features, gold),
    "resnik",
    READER_PIPELINE,
    calibrated_by=READER.name,
)

_VARIANTS = [
    CONTEXTUAL,
    READER,
    MULTILINGUAL,
    SEMANTIKLUE,
    SEMANTIKLUE.extended("semantiklue-experimental", "experimental"),
    replace(SEMANTIKLUE, name="word-sense", expands_words=True),
    UKP,
    replace(UKP.extended("ukp-run2", "expansion"), overrides=("same_letters",)),
]
RECIPES = {recipe.name: recipe for recipe in _VARIANTS}


def find_recipe(
    name: str | None,
    measures: Sequence[str] | None = None,
    language: str | None = None,
    fast: bool | None = None,
) -> Recipe:
    """A recipe by name; with `measures`, its learner on those measures and families instead."""
    name = name or (CONTEXTUAL if is_plain(language) else MULTILINGUAL).name
    if name not in RECIPES:
        raise ModelError(f'There is no recipe "{name}". Use: {", ".join(RECIPES)}')
    recipe = RECIPES[name] if is_plain(language) else _in_languages(RECIPES[name], str(language))
    shipped = load(recipe.calibrated_by, fast=fast).pipeline
    recipe = replace(recipe, pipeline=shipped.with_languages(*recipe.pipeline.languages))
    if measures is None:
        return recipe
    if not measures:
        raise ModelError("The list of measures is empty. Name a measure or a family.")
    usable = usable_with(recipe.pipeline)
    if unusable := [measure for measure in select(measures) if measure not in usable]:
        raise ModelError(
            f"The measure {unusable[0]} does not work with the recipe {name} in "
            f"{registry.titles(recipe.pipeline.languages)}. These do: {', '.join(usable)}"
        )
    return replace(recipe, name=f"{name}-custom", measures=select(measures), label_measures=())


def _in_languages(recipe: Recipe, language: str) -> Recipe:
    """SemantiKLUE keeps its features that are tied to no language, as its authors suggest."""
    pipeline = MULTILINGUAL_PIPELINE.with_languages(*registry.chosen(language))
    if recipe is not MULTILINGUAL and (recipe is not SEMANTIKLUE or pipeline.language_b):
        raise ModelError(
            f"The recipe {recipe.name} does not train on {registry.titles(pipeline.languages)}. "
            f"Use {MULTILINGUAL.name} or, within one language, {SEMANTIKLUE.name}."
        )
    measures = tuple(name for name in recipe.measures if name in usable_with(pipeline))
    return replace(recipe, pipeline=pipeline, measures=measures, calibrated_by=MULTILINGUAL.name)
