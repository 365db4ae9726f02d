"""Gives a model or a recipe the languages that the user chose."""

from dataclasses import replace
from functools import cache, lru_cache

from semsim.core.parts import Language
from semsim.errors import ModelError
from semsim.lang import registry
from semsim.pipeline.measures.statistics import needs
from semsim.pipeline.scoring.models import files
from semsim.pipeline.scoring.models.model import Model

MULTILINGUAL = "multilingual"
"""The name of the shipped model for all languages but the default one."""

_WITH_A_TWIN = ("support", "answer")
"""The shipped English models for which the multilingual network has a calibration too."""

_OF_ONE_LANGUAGE = {"lemma-vectors", "form-vectors"}
"""The resources that tie a model to the language that it was trained in."""


def is_plain(language: str | None) -> bool:
    """Return whether the choice names no language but the default one."""
    return language is None or set(registry.chosen_or_open(language)) <= {registry.DEFAULT, None}


def _multilingual_twin(model: Model) -> Model | None:
    """Return the model that does a shipped English model's task in other languages, if any does."""
    if model.name in _WITH_A_TWIN and model.digest in shipped_digests(model.name):
        return _shipped_twin(model.name)
    return None


@cache
def shipped_digests(name: str) -> set[str]:
    """Return the digests of a shipped model, on the large network and on the small one."""
    paths = [folder / f"{name}.semsim" for folder in (files.SHIPPED_FOLDER, files.FAST_FOLDER)]
    return {files.digest(path) for path in paths if path.exists()}


@cache
def _shipped_twin(name: str) -> Model:
    fields, _ = files.read(files.MULTILINGUAL_FOLDER / f"{name}.semsim")
    return Model(**fields)


def takes(model: Model, languages: tuple[Language, Language]) -> bool:
    """Return whether the model can compare texts in these languages."""
    if model.pipeline.languages == languages:
        return True
    if _multilingual_twin(model):
        return True
    is_tied = bool(needs(model.measures) & _OF_ONE_LANGUAGE)
    return model.pipeline.encoder.is_multilingual and not is_tied


@lru_cache(maxsize=64)
def in_languages(model: Model, languages: tuple[Language, Language]) -> Model:
    """Return the model for texts in these languages, or raise an error if it cannot take them."""
    if model.pipeline.languages == languages:
        return replace(model, detection="") if model.detection else model
    model = _multilingual_twin(model) or model
    if not takes(model, languages):
        raise ModelError(
            f"The model {model.name} knows only {registry.titles(model.pipeline.languages)}. "
            f"For {registry.titles(languages)}, use the model {MULTILINGUAL}."
        )
    return replace(model, pipeline=model.pipeline.with_languages(*languages), detection="")
