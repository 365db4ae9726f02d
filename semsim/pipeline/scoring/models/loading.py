"""Finds a model by its name or path, and checks it as it opens."""

import os
import warnings
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from semsim.errors import InputError, ModelError, SemsimWarning
from semsim.lang import registry
from semsim.networks.readers import LargeReader
from semsim.pipeline.measures.statistics import STATISTICS, needs
from semsim.pipeline.scoring.models import files
from semsim.pipeline.scoring.models.files import FAST_FOLDER, SHIPPED_FOLDER
from semsim.pipeline.scoring.models.languages import (
    MULTILINGUAL,
    in_languages,
    is_plain,
    shipped_digests,
)
from semsim.pipeline.scoring.models.model import Model
from semsim.pipeline.tasks.answer.task import Answer
from semsim.pipeline.tasks.support.task import Support
from semsim.runtime import environment

_CROSS_LEVEL = ("paragraph-sentence", "sentence-phrase", "phrase-word", "word-sense")
SCORING = (
    "reader",
    "contextual",
    "support",
    "answer",
    MULTILINGUAL,
    "semantiklue",
    "ukp",
    "ukp-run2",
    *_CROSS_LEVEL,
)
"""The shipped models that give a score, and not a label."""

SHIPPED = (*SCORING, "entailment")
DEFAULT = "reader"
_FOR_ANY_LANGUAGE = ("support", "answer", MULTILINGUAL)
_CALIBRATED_FOR = {Support.name: "support", Answer.name: "answer"}
"""The shipped model that holds a task's calibration, where that is not the default model."""

ModelChoice = Model | str | os.PathLike[str] | None


def load(
    choice: ModelChoice = None, language: str | None = None, fast: bool | None = None
) -> Model:
    """Return the model for the languages, or one that detects those of each pair.

    Without a language, the default model and the shipped ones for any language detect it. Any other
    model keeps the languages that it was trained with.

    If `fast` is None, the environment decides for a name or a path, and a loaded model stays as is.
    """
    if isinstance(choice, Model):
        model = choice
    else:
        fast = environment.is_fast(fast)
        if language is None and choice in (None, *_FOR_ANY_LANGUAGE):
            language = registry.AUTO
        if choice is None:
            choice = default_for(language)
        model = _find(choice, fast)
    if fast:
        model = _on_the_small_network(model)
    if language is None:
        return model
    a, b = registry.chosen_or_open(language)
    if a and b:
        return in_languages(model, (a, b))
    return _detecting(model, ",".join(dict.fromkeys(registry.codes_of(language))))


@lru_cache(maxsize=32)
def _detecting(model: Model, choice: str) -> Model:
    """Return the model set to detect the languages that the choice leaves open.

    One that cannot hand a pair on to other languages keeps its own there.
    """
    if _can_detect(model):
        return replace(model, detection=choice)
    named_a, named_b = registry.chosen_or_open(choice)
    usual_a, usual_b = model.pipeline.languages
    return in_languages(model, (named_a or usual_a, named_b or usual_b))


def _can_detect(model: Model) -> bool:
    """Return whether it is a shipped model whose task the multilingual network does too."""
    if model.name not in (DEFAULT, *_FOR_ANY_LANGUAGE):
        return False
    return model.digest in shipped_digests(model.name)


def default_for(language: str | None) -> str:
    return DEFAULT if is_plain(language) else MULTILINGUAL


@lru_cache(maxsize=32)
def _on_the_small_network(model: Model) -> Model:
    """Return the model with the small network and its calibration in the large one's place."""
    if not isinstance(model.pipeline.encoder, LargeReader):
        return model
    name = _CALIBRATED_FOR.get(model.task.name, DEFAULT)
    twin = _find(FAST_FOLDER / f"{name}.semsim")
    if model.digest == _find(name).digest:
        return replace(twin, detection=model.detection) if model.detection else twin
    task = twin.task if model.task.name == twin.task.name else model.task
    return replace(model, pipeline=replace(twin.pipeline, task=task))


def _find(choice: str | os.PathLike[str], fast: bool = False) -> Model:
    if not isinstance(choice, str | os.PathLike):
        raise ModelError(f"A model is a name or a path, not {type(choice).__name__}.")
    if choice in SHIPPED:
        path = SHIPPED_FOLDER / f"{choice}.semsim"
        fast = False  # it is not checked, so one copy serves both networks
    else:
        path = Path(choice).expanduser()
    if not path.is_file():
        raise ModelError(
            f'There is no model "{choice}". Use {", ".join(SHIPPED)} or the path of a model file.'
        )
    stat = path.stat()
    model, warning = _open(path.absolute(), fast, stat.st_mtime_ns, stat.st_size)
    if warning:
        warnings.warn(warning, SemsimWarning, stacklevel=4)
    return model


@lru_cache(maxsize=32)
def _open(path: Path, fast: bool, modified: int, size: int) -> tuple[Model, str]:
    """Call `open_file` once for each state of a file. The last two arguments are only the key."""
    return open_file(path, fast)


def open_file(path: Path, fast: bool = False) -> tuple[Model, str]:
    """Return the model as stored, and a warning if its features have moved on its probes.

    `fast` says that it will run on the small network, so the large one is not probed.
    """
    try:
        fields, probes = files.read(path)
        model = Model(**fields)
        _check_intact(model)
        as_run = _on_the_small_network(model) if fast else model
        drifted = []
        # The tests hold the shipped models' probes, and a cached job need not load the parser.
        is_shipped = path.is_relative_to(SHIPPED_FOLDER)
        if probes.pairs and not is_shipped and not probes.retired and as_run is model:
            drifted = model.drifted_measures(probes)
    except InputError as error:
        raise ModelError(str(error)) from error
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is damaged ({type(error).__name__}: {error}). "
            "Restore it from a copy, or train it again."
        ) from error
    if probes.retired:
        return model, (
            f"{path} was saved with the network {probes.retired}, which is retired. It now runs on "
            f"{as_run.pipeline.encoder.name} with its own weights, so its scores may move a "
            "little. Save it again to keep it so."
        )
    if drifted:
        return model, (
            f"This semsim computes {', '.join(drifted)} otherwise than the one that saved {path}, "
            "so its scores have moved. Train it again."
        )
    return model, ""


def _check_intact(model: Model) -> None:
    """Raise a ValueError if the model could not score a pair."""
    _, contributions = model.predictor.explain(np.zeros(len(model.measures)))
    if not np.isfinite(contributions).all():
        raise ValueError("its weights are not all numbers")
    needed = needs(model.measures) & STATISTICS.keys()
    if missing := needed - model.statistics.keys():
        raise ValueError(f"it lacks the statistics {', '.join(missing)}")
