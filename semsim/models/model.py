"""A trained model: from a pair to a score whose parts add up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from semsim import resources
from semsim.lexicon import Lexicon
from semsim.measures import MEASURES
from semsim.pair import Pair
from semsim.text import Text
from semsim.version import __version__

ADJUSTMENT = "adjustment"
"""The family of contributions that come from a rule, not from a measure."""


class Predictor(Protocol):
    def predict(self, features: np.ndarray) -> np.ndarray: ...

    def explain(self, features: np.ndarray) -> tuple[float, np.ndarray]: ...


@dataclass(frozen=True)
class Contribution:
    """What one feature adds to the score, or takes from it."""

    name: str
    family: str
    value: float
    contribution: float
    title: str
    meaning: str


@dataclass(frozen=True)
class Explanation:
    score: float
    baseline: float
    contributions: tuple[Contribution, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    measures: tuple[str, ...]
    predictor: Predictor
    scale: tuple[float, float]
    word_measure: str
    """The word measure whose links are shown unless another is asked for."""
    statistics: Mapping[str, Any] = field(default_factory=dict)
    card: Mapping[str, Any] = field(default_factory=dict)
    digest: str = "unsaved"
    """The start of the model file's checksum."""

    def __repr__(self) -> str:
        return f"<semsim model {self.name}, {len(self.measures)} features>"

    @property
    def signature(self) -> str:
        return (
            f"semsim:{__version__}|model:{self.name}@{self.digest}"
            f"|parser:{resources.PARSER.version}|encoder:{resources.ENCODER.version}|wordnet:3.0"
        )

    def pair(self, a: Text, b: Text) -> Pair:
        return Pair(a, b, Lexicon(), self.statistics)

    def features(self, pair: Pair) -> np.ndarray:
        return np.array([MEASURES[name](pair) for name in self.measures])

    def explain(self, pair: Pair) -> Explanation:
        values = self.features(pair)
        baseline, parts = self.predictor.explain(values)
        contributions = [
            Contribution(m.name, m.family.name, float(value), float(part), m.title, m.meaning)
            for m, value, part in zip(
                map(MEASURES.__getitem__, self.measures), values, parts, strict=True
            )
        ]
        raw = baseline + float(parts.sum())
        score = float(np.clip(raw, *self.scale))
        if score != raw:
            meaning = "The sum fell outside the scale, and is moved to its nearer end."
            contributions.append(
                Contribution("clipping", ADJUSTMENT, raw, score - raw, "Kept on the scale", meaning)
            )
        return Explanation(score, baseline, tuple(contributions))
