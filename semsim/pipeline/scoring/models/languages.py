"""Gives a model or a recipe the languages that the user chose."""

from dataclasses import replace
from functools import lru_cache

from semsim.core.parts import Language
from semsim.errors import ModelError
from semsim.lang import registry
from semsim.pipeline.measures.statistics import needs
from semsim.pipeline.scoring.models.model import Model

MULTILINGUAL = "multilingual"
_OF_ONE_LANGUAGE = {"lemma-vectors", "form-vectors"}


def is_plain(language: str | None) -> bool:
    """Whether the choice is none, or the default language for both texts."""
    return language is None or set(registry.chosen(language)) == {registry.DEFAULT}


def takes(model: Model, languages: tuple[Language, Language]) -> bool:
    is_tied = needs(model.measures) & _OF_ONE_LANGUAGE
    is_free = model.pipeline.encoder.is_multilingual and not is_tied
    return is_free or model.pipeline.languages == languages


@lru_cache(maxsize=64)
def in_languages(model: Model, languages: tuple[Language, Language]) -> Model:
    if model.pipeline.languages == languages:
        return model
    if not takes(model, languages):
        raise ModelError(
            f"The model {model.name} knows only {registry.titles(model.pipeline.languages)}. "
            f"For {registry.titles(languages)}, use the model {MULTILINGUAL}."
        )
    return replace(model, pipeline=model.pipeline.with_languages(*languages))
