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
from semsim.pipeline.scoring.models.pipelines import assemble, with_tuples
from semsim.resources.archive import read_archive, write_archive
from semsim.runtime.files import sha256

FORMAT = 3
"""The version of the files that are written. `migration.py` opens older ones."""
SHIPPED_FOLDER = resources.PACKAGE_DATA / "models"
FAST_FOLDER = SHIPPED_FOLDER / "fast"
"""The shipped models that have a calibration of their own for the small network."""
MULTILINGUAL_FOLDER = SHIPPED_FOLDER / "multilingual"
"""The shipped models that have a calibration of their own for the multilingual network."""
_PREDICTORS: dict[str, Any] = {
    "additive": AdditiveRegressor,
    "rbf-svr": RbfRegressor,
    "log-linear": LogLinearRegressor,
    "quadratic-svc": QuadraticClassifier,
}
"""Each learner, by the name that a file gives it."""


class Probes(NamedTuple):
    """A few pairs, and each feature's values on them."""

    pairs: Sequence[tuple[str, str]] = ()
    values: Mapping[str, Sequence[float]] = {}
    retired: str = ""
    """The network that gave those values, if the model has been moved to its successor."""


def write(path: Path, fields: Mapping[str, Any], probes: Probes) -> None:
    """Write the fields of a `Model`, with its probes."""
    content = dict(fields)
    content["probes"] = {"pairs": probes.pairs, "values": probes.values}

    predictor = fields["predictor"]
    kind = next(name for name, learner in _PREDICTORS.items() if type(predictor) is learner)
    content["predictor"] = {"kind": kind, **vars(predictor)}

    pipeline = fields["pipeline"]
    content["pipeline"] = pipeline.names
    content["calibration"] = {
        role: vars(part) for role, part in pipeline.parts.items() if vars(part)
    }

    if fields["interval"]:
        content["interval"] = vars(fields["interval"])
    content["card"] = content.pop("about").to_dict()
    del content["digest"]
    content.pop("detection", None)  # it is chosen when a model is loaded
    write_archive(path, "model", FORMAT, content)


def read(path: Path) -> tuple[dict[str, Any], Probes]:
    """Return the fields of a `Model`, and its probes, from a file of any format so far."""
    content = read_archive(path, "model", FORMAT)
    probes = Probes(**content.pop("probes", {}))
    retired_network = migration.upgrade(content, _shipped)
    _check_names(path, content)

    weights = content["predictor"]
    learner = _PREDICTORS[weights.pop("kind")]
    content["predictor"] = learner(**weights)
    content["pipeline"] = assemble(content["pipeline"], content.pop("calibration"))
    if content["interval"]:
        content["interval"] = Interval(**content["interval"])
    content["about"] = Card.from_dict(content.pop("card"))
    content["own_resources"] = relocate(content["own_resources"], path)
    content["digest"] = digest(path)
    return with_tuples(content), probes._replace(retired=retired_network)


def digest(path: Path) -> str:
    """Return the short checksum by which a signature names a model's file."""
    return sha256(path)[:8]


def _shipped(name: str) -> dict[str, Any]:
    return read_archive(SHIPPED_FOLDER / f"{name}.semsim", "model", FORMAT)


def _check_names(path: Path, content: Mapping[str, Any]) -> None:
    """Refuse a file that names a measure, an override or a part that this version lacks."""
    unknown = [name for name in content["measures"] if name not in MEASURES]
    unknown += [name for name in content["overrides"] if name not in OVERRIDES]
    unknown += [name for name in content["pipeline"].values() if name not in PARTS]
    if unknown:
        raise ModelError(f"{path} needs {', '.join(unknown)}. Upgrade semsim to open it.")
