"""Finds, reads and writes model files."""

import dataclasses
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from semsim import resources
from semsim.errors import InputError, ModelError
from semsim.measures import MEASURES
from semsim.measures.statistics import STATISTICS, needs
from semsim.models.interval import Interval
from semsim.models.learners.additive import AdditiveRegressor
from semsim.models.learners.classifier import QuadraticClassifier
from semsim.models.learners.linear import LogLinearRegressor
from semsim.models.learners.svr import RbfRegressor
from semsim.models.model import Model
from semsim.models.overrides import RULES
from semsim.models.own_resources import relocate
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.files import sha256

FORMAT = 1
SHIPPED_FOLDER = resources.PACKAGE_DATA / "models"
SCORING = (
    "contextual",
    "semantiklue",
    "ukp",
    "ukp-run2",
    "paragraph-sentence",
    "sentence-phrase",
    "phrase-word",
    "word-sense",
)
SHIPPED = (*SCORING, "entailment")
DEFAULT = SHIPPED[0]

ModelChoice = Model | str | os.PathLike[str] | None

_PREDICTORS: dict[str, Any] = {
    "additive": AdditiveRegressor,
    "rbf-svr": RbfRegressor,
    "log-linear": LogLinearRegressor,
    "quadratic-svc": QuadraticClassifier,
}


def save(model: Model, path: Path) -> None:
    content = {field.name: getattr(model, field.name) for field in dataclasses.fields(model)}
    kind = next(name for name, cls in _PREDICTORS.items() if type(model.predictor) is cls)
    content["predictor"] = {"kind": kind, **vars(model.predictor)}
    content["interval"] = model.interval and vars(model.interval)
    del content["digest"]
    write_archive(path, "model", FORMAT, content)


def load(choice: ModelChoice = None) -> Model:
    if isinstance(choice, Model):
        return choice
    choice = DEFAULT if choice is None else choice
    if not isinstance(choice, str | os.PathLike):
        raise ModelError(f"A model is a name or a path, not {type(choice).__name__}.")
    path = SHIPPED_FOLDER / f"{choice}.semsim" if choice in SHIPPED else Path(choice).expanduser()
    if not path.is_file():
        raise ModelError(
            f'There is no model "{choice}". Use {", ".join(SHIPPED)} or the path of a model file.'
        )
    stat = path.stat()
    return _read(path.absolute(), stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=16)
def _read(path: Path, *file_state: int) -> Model:
    try:
        content = read_archive(path, "model", FORMAT)
    except InputError as error:
        raise ModelError(str(error)) from error
    try:
        unknown = [name for name in content["measures"] if name not in MEASURES]
        if unknown := unknown + [name for name in content["rules"] if name not in RULES]:
            raise ModelError(f"{path} needs {', '.join(unknown)}. Upgrade semsim to open it.")
        fields = content["predictor"]
        content["predictor"] = _PREDICTORS[fields.pop("kind")](**fields)
        content["interval"] = content["interval"] and Interval(**content["interval"])
        content["own_resources"] = relocate(content["own_resources"], path)
        content |= {name: tuple(value) for name, value in content.items() if type(value) is list}
        model = Model(**content, digest=sha256(path)[:8])
        if not np.isfinite(model.predictor.explain(np.zeros(len(model.measures)))[1]).all():
            raise ValueError("its weights are not all numbers")
        if missing := (needs(model.measures) & STATISTICS.keys()) - model.statistics.keys():
            raise ValueError(f"it lacks the statistics {', '.join(missing)}")
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is damaged ({type(error).__name__}: {error}). "
            "Restore it from a copy, or train it again."
        ) from error
    return model
