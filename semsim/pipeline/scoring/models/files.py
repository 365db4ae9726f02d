"""A model's fields, to and from its file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from semsim import resources
from semsim.core.parts import PARTS
from semsim.errors import ModelError
from semsim.pipeline.measures import MEASURES
from semsim.pipeline.scoring.models import migration
from semsim.pipeline.scoring.models.cards import Card
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.learners.linear import LogLinearRegressor
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor
from semsim.pipeline.scoring.models.overrides import OVERRIDES
from semsim.pipeline.scoring.models.own_resources import relocate
from semsim.pipeline.scoring.models.pipelines import assemble
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.files import sha256

FORMAT = 3
SHIPPED_FOLDER = resources.PACKAGE_DATA / "models"
FAST_FOLDER = SHIPPED_FOLDER / "fast"
"""The shipped models that have a calibration of their own for the small network."""
_PREDICTORS: dict[str, Any] = {
    "additive": AdditiveRegressor,
    "rbf-svr": RbfRegressor,
    "log-linear": LogLinearRegressor,
    "quadratic-svc": QuadraticClassifier,
}


class Probes(NamedTuple):
    """A few pairs, and each feature's values on them."""

    pairs: Sequence[tuple[str, str]] = ()
    values: Mapping[str, Sequence[float]] = {}
    retired: str = ""
    """The network that gave those values, if the model has been moved to its successor."""


def write(path: Path, fields: Mapping[str, Any], probes: Probes) -> None:
    content: dict[str, Any] = {**fields, "probes": {"pairs": probes.pairs, "values": probes.values}}
    predictor = content["predictor"]
    kind = next(name for name, learner in _PREDICTORS.items() if type(predictor) is learner)
    content["predictor"] = {"kind": kind, **vars(predictor)}
    parts = content["pipeline"].parts
    content["calibration"] = {role: vars(part) for role, part in parts.items() if vars(part)}
    content["pipeline"] = content["pipeline"].names
    content["interval"] = content["interval"] and vars(content["interval"])
    content["card"] = content.pop("about").to_dict()
    del content["digest"]
    write_archive(path, "model", FORMAT, content)


def _shipped(name: str) -> dict[str, Any]:
    return read_archive(SHIPPED_FOLDER / f"{name}.semsim", "model", FORMAT)


def read(path: Path) -> tuple[dict[str, Any], Probes]:
    content = read_archive(path, "model", FORMAT)
    probes = Probes(**content.pop("probes", {}))
    probes = probes._replace(retired=migration.upgrade(content, _shipped))
    parts, overrides = content["pipeline"], content["overrides"]
    named = (content["measures"], MEASURES), (overrides, OVERRIDES), (parts.values(), PARTS)
    if unknown := [name for names, known in named for name in names if name not in known]:
        raise ModelError(f"{path} needs {', '.join(unknown)}. Upgrade semsim to open it.")
    weights = content["predictor"]
    content["predictor"] = _PREDICTORS[weights.pop("kind")](**weights)
    content["pipeline"] = assemble(parts, content.pop("calibration"))
    content["interval"] = content["interval"] and Interval(**content["interval"])
    content["about"] = Card.from_dict(content.pop("card"))
    content["own_resources"] = relocate(content["own_resources"], path)
    content |= {name: tuple(value) for name, value in content.items() if type(value) is list}
    return content | {"digest": sha256(path)[:8]}, probes
