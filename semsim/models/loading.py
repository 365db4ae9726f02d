"""Finds a model by its name or path, and checks it as it opens."""

import os
import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np

from semsim.errors import InputError, ModelError, SemsimWarning
from semsim.lang import registry
from semsim.measures.statistics import STATISTICS, needs
from semsim.models import files
from semsim.models.files import SHIPPED_FOLDER
from semsim.models.languages import MULTILINGUAL, in_languages, is_plain
from semsim.models.model import Model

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
SHIPPED = (*SCORING, "entailment")
DEFAULT = SHIPPED[0]

ModelChoice = Model | str | os.PathLike[str] | None


def load(choice: ModelChoice = None, language: str | None = None) -> Model:
    """Without a language, a model keeps those that it was trained with."""
    choice = default_for(language) if choice is None else choice
    model = choice if isinstance(choice, Model) else _find(choice)
    return model if language is None else in_languages(model, registry.chosen(language))


def default_for(language: str | None) -> str:
    return DEFAULT if is_plain(language) else MULTILINGUAL


def _find(choice: str | os.PathLike[str]) -> Model:
    if not isinstance(choice, str | os.PathLike):
        raise ModelError(f"A model is a name or a path, not {type(choice).__name__}.")
    path = SHIPPED_FOLDER / f"{choice}.semsim" if choice in SHIPPED else Path(choice).expanduser()
    if not path.is_file():
        raise ModelError(
            f'There is no model "{choice}". Use {", ".join(SHIPPED)} or the path of a model file.'
        )
    stat = path.stat()
    model, warning = _open(path.absolute(), stat.st_mtime_ns, stat.st_size)
    if warning:
        warnings.warn(warning, SemsimWarning, stacklevel=4)
    return model


@lru_cache(maxsize=16)
def _open(path: Path, *file_state: int) -> tuple[Model, str]:
    return open_file(path)


def open_file(path: Path) -> tuple[Model, str]:
    """The model, and a warning if features no longer have their stored values on its probes."""
    try:
        fields, probes = files.read(path)
        model = Model(**fields)
        if not np.isfinite(model.predictor.explain(np.zeros(len(model.measures)))[1]).all():
            raise ValueError("its weights are not all numbers")
        if missing := (needs(model.measures) & STATISTICS.keys()) - model.statistics.keys():
            raise ValueError(f"it lacks the statistics {', '.join(missing)}")
        # The tests hold the shipped models' probes, and a cached job need not load the parser.
        is_checked = probes.pairs and path.parent != SHIPPED_FOLDER and not probes.retired
        moved = model.drifted_measures(probes) if is_checked else []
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
            f"{model.pipeline.encoder.name} with its own weights, so its scores may move a little. "
            "Save it again to keep it so."
        )
    warning = (
        f"This semsim computes {', '.join(moved)} otherwise than the one that saved {path}, "
        "so its scores have moved. Train it again."
    )
    return model, warning if moved else ""
