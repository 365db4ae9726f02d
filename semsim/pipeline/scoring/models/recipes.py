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
    """All that is needed to train a model, but for the pairs and their gold."""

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
        """Return the recipe under a new name, with one more family of measures."""
        return replace(self, name=name, measures=self.measures + select([family]))

    def for_labels(self) -> "Recipe":
        """Return the recipe with its measures for labels added."""
        return replace(self, measures=self.measures + self.label_measures, label_measures=())


def _fit_additive(
    features: np.ndarray, gold: np.ndarray, names: Sequence[str], scale: tuple[float, float]
) -> AdditiveRegressor:
    directions = [MEASURES[name].direction for name in names]
    return AdditiveRegressor.fit(features, gold, directions, top=scale[1])


def _fit_svr(
    features: np.ndarray, gold: np.ndarray, names: Sequence[str], scale: tuple[float, float]
) -> RbfRegressor:
    return RbfRegressor.fit(features, gold, span=scale[1] - scale[0])


def _fit_log_linear(
    features: np.ndarray, gold: np.ndarray, names: Sequence[str], scale: tuple[float, float]
) -> LogLinearRegressor:
    return LogLinearRegressor.fit(features, gold)


_SURFACE = ("character_3grams", "lemma_overlap", "form_centroid_cosine")
CONTEXTUAL = Recipe(
    name="contextual",
    measures=select(["meaning", "coverage", "differences", *_SURFACE]),
    learner=_fit_additive,
    word_measure=LEARNED,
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
    name="semantiklue",
    measures=select(["simple", "document", "vector-alignment", "wordnet", "dependency"]),
    learner=_fit_svr,
    word_measure="lemma-vectors",
    pipeline=READER_PIPELINE,
    calibrated_by=READER.name,
)

UKP = Recipe(
    name="ukp",
    measures=select(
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
    learner=_fit_log_linear,
    word_measure="resnik",
    pipeline=READER_PIPELINE,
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
    """Return the named recipe or, with `measures`, its learner on those measures and families."""
    if not name:
        name = CONTEXTUAL.name if is_plain(language) else MULTILINGUAL.name
    if name not in RECIPES:
        raise ModelError(f'There is no recipe "{name}". Use: {", ".join(RECIPES)}')
    recipe = RECIPES[name]
    if language is not None:
        registry.chosen(language)  # a model is trained in named languages, so `auto` is refused
    if not is_plain(language):
        recipe = _in_languages(recipe, str(language))
    calibrated = load(recipe.calibrated_by, fast=fast).pipeline
    recipe = replace(recipe, pipeline=calibrated.with_languages(*recipe.pipeline.languages))
    if measures is not None:
        recipe = _with_measures(recipe, measures)
    return recipe


def _with_measures(recipe: Recipe, measures: Sequence[str]) -> Recipe:
    if not measures:
        raise ModelError("The list of measures is empty. Name a measure or a family.")
    usable = usable_with(recipe.pipeline)
    chosen = select(measures)
    for measure in chosen:
        if measure not in usable:
            raise ModelError(
                f"The measure {measure} does not work with the recipe {recipe.name} in "
                f"{registry.titles(recipe.pipeline.languages)}. These do: {', '.join(usable)}"
            )
    return replace(recipe, name=f"{recipe.name}-custom", measures=chosen, label_measures=())


def _in_languages(recipe: Recipe, language: str) -> Recipe:
    """Return the recipe on the multilingual pipeline, with the measures that work there.

    SemantiKLUE keeps its features that are tied to no language, as its authors suggest.
    """
    pipeline = MULTILINGUAL_PIPELINE.with_languages(*registry.chosen(language))
    is_one_language = pipeline.language_b is None
    can_train = recipe is MULTILINGUAL or (recipe is SEMANTIKLUE and is_one_language)
    if not can_train:
        raise ModelError(
            f"The recipe {recipe.name} does not train on {registry.titles(pipeline.languages)}. "
            f"Use {MULTILINGUAL.name} or, within one language, {SEMANTIKLUE.name}."
        )
    usable = usable_with(pipeline)
    measures = tuple(name for name in recipe.measures if name in usable)
    return replace(recipe, pipeline=pipeline, measures=measures, calibrated_by=MULTILINGUAL.name)
