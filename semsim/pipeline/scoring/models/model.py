"""A trained model: from a pair to a score whose parts add up."""

import hashlib
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import compress
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from semsim.core.difference import KINDS, TOP_SCORE
from semsim.core.lexicon import LEARNED, Lexicon
from semsim.core.link import Link
from semsim.core.pipeline import Pipeline, Task
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.differences.unrelated import is_one_empty
from semsim.pipeline.intake import Parse, RawPair, read_pairs
from semsim.pipeline.measures import MEASURES, feature_matrix
from semsim.pipeline.measures.statistics import needs, prepare
from semsim.pipeline.scoring.models import files
from semsim.pipeline.scoring.models.cards import Card
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.scoring.models.learners.additive import AdditiveRegressor
from semsim.pipeline.scoring.models.learners.classifier import QuadraticClassifier
from semsim.pipeline.scoring.models.learners.svr import RbfRegressor
from semsim.pipeline.scoring.models.overrides import OVERRIDES
from semsim.pipeline.scoring.models.own_resources import References, build_lexicon
from semsim.runtime.caching import cached_property
from semsim.runtime.version import __version__

UNSAVED = "unsaved"
ADJUSTMENT = "adjustment"
"""The family of contributions that come from an override or from clipping, not from a measure."""
UNREAD_QUESTION = (
    "The model {} reads no question, so it was left out. The models answer and support read one."
)
_ROUNDING, _NOTICEABLE, _NOTICEABLE_IF_QUANTISED = 1e-3, 0.02, 0.12
"""Shares of the scale. Other eight-bit kernels have moved a probe's score by up to 0.06 of it."""
CHECKS = "exact_checks"
_CHECKED = "Exact checks", "What these find costs points, however alike the texts otherwise are."
_CLIPPED = ("Kept on the scale", "The sum is off the scale, so it moves to the end.")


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
    """From a classifier, the lead of `label` over `rival`."""
    baseline: float
    contributions: tuple[Contribution, ...]
    interval: tuple[float, float] | None = None
    label: str | None = None
    rival: str | None = None


def fingerprint(a: str, b: str) -> int:
    """Recognises a pair, whatever its order, case and punctuation, without keeping its text."""
    sides = sorted("".join(filter(str.isalnum, text.casefold())) or text for text in (a, b))
    digest = hashlib.blake2b("\0".join(sides).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A trained model, as returned by `semsim.load_model` and `semsim.train`.

    Its public members are `name`, `measures` (the names of its features), `scale` (the lowest and
    the highest score), `card`, `signature` and `save`.

    >>> import semsim
    >>> semsim.load_model("ukp").scale
    (0.0, 5.0)
    """

    name: str
    pipeline: Pipeline
    measures: tuple[str, ...]
    predictor: Predictor
    scale: tuple[float, float] | None
    """None for a classifier."""
    word_measure: str
    """The word measure whose links are shown unless another is asked for."""
    statistics: Mapping[str, Any] = field(default_factory=dict)
    overrides: tuple[str, ...] = ()
    expands_words: bool = False
    known_kinds: tuple[str, ...] = KINDS
    """The kinds of difference that there were when it was trained."""
    own_resources: References = field(default_factory=dict)
    translators: tuple[str, ...] = ()
    interval: Interval | None = None
    trained_on: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    """The fingerprints of the training pairs."""
    about: Card = field(default_factory=Card)
    digest: str = UNSAVED
    """The start of the model file's checksum."""

    def __repr__(self) -> str:
        return f"<semsim model {self.name}, {len(self.measures)} features>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file. An interrupted write leaves an older file intact.

        Args:
            path: The file to write, which `semsim.load_model` opens.
        """
        own = {part.name: getattr(self, part.name) for part in fields(self)}
        files.write(Path(path), own, self.probe(self.pipeline.language.probes))

    def probe(self, pairs: Sequence[tuple[str, str]]) -> files.Probes:
        """A translator is not semsim's code, and may be absent, so its features are left out."""
        names = [name for name in self.measures if "translator" not in MEASURES[name].needs]
        columns = feature_matrix(names, self.read(pairs)).T.tolist()
        return files.Probes(pairs, dict(zip(names, columns, strict=True)))

    def drifted_measures(self, stored: files.Probes) -> list[str]:
        """Those that have left their stored values, if that moves a probe's score noticeably."""
        now, zeros = self.probe(stored.pairs), [0.0] * len(stored.pairs)
        before, after = (
            np.array([own.values.get(name, zeros) for name in self.measures]).T
            for own in (stored, now)
        )
        shift = abs(self.predictor.predict(after) - self.predictor.predict(before)).max()
        has_moved = ~np.isclose(before, after, _ROUNDING, _ROUNDING).all(axis=0)
        is_quantised = "reader" in needs(self.measures) or self.pipeline.encoder.is_multilingual
        noticeable = _NOTICEABLE_IF_QUANTISED if is_quantised else _NOTICEABLE
        is_noticeable = shift > noticeable * np.ptp(self.scale or (0, 1))
        return list(compress(self.measures, has_moved)) if is_noticeable else []

    @property
    def borrows_differences(self) -> bool:
        """Whether it shows the reader's differences, which have no part in its score."""
        return self.pipeline.finder.prices_words and not self._scores_by_differences

    @cached_property
    def scores_by_word_costs(self) -> bool:
        return any(MEASURES[name].family.name == "reader" for name in self.measures)

    @property
    def task(self) -> Task:
        return self.pipeline.task

    @property
    def card(self) -> dict[str, Any]:
        """The model card: training data, licence, accuracy and limits."""
        return self.about.to_dict()

    @property
    def signature(self) -> str:
        """One line that names the version, the model and the resources behind a score."""
        parts = [
            f"semsim:{__version__}",
            f"model:{self.name}@{self.digest}",
            *(f"{role}:{name}" for role, name in self.pipeline.names.items()),
            *dict.fromkeys(source for own in self.pipeline.languages for source in own.sources),
            *(f"{role}:{file['sha256'][:8]}" for role, file in self.own_resources.items()),
            *(f"translator:{translator}" for translator in self.translators),
        ]
        return "|".join(parts)

    @cached_property
    def lexicon(self) -> Lexicon:
        return build_lexicon(self.pipeline, self.own_resources, self.translators)

    def read(
        self, pairs: Sequence[RawPair], parse: Parse | None = None, questions: Sequence[str] = ()
    ) -> list[AlignedPair]:
        """`questions` has one for each pair, or is empty."""
        known = self.pipeline, self.lexicon, self.statistics
        return read_pairs(pairs, *known, self.expands_words, parse, questions, self.known_kinds)

    def align(self, pairs: Sequence[AlignedPair]) -> list[list[Link]]:
        prepare({"encoder" if self.word_measure == LEARNED else self.word_measure}, pairs)
        return [pair.alignment(self.word_measure).links for pair in pairs]

    def features(self, pairs: Sequence[AlignedPair]) -> np.ndarray:
        return feature_matrix(self.measures, pairs)

    def predict(self, pairs: Sequence[AlignedPair], features: np.ndarray) -> np.ndarray:
        """The scores of `explain`, without the work of splitting them up."""
        scores = self.predictor.predict(features)
        if self.scale is None:
            return scores
        overruled = [self._override_for(pair) is not None for pair in pairs]
        checked = list(map(self._after_checks, pairs, scores.clip(*self.scale)))
        return np.where(overruled, self.scale[1], checked)

    def is_out_of_range(self, features: np.ndarray) -> np.ndarray:
        """Which pairs are too unlike the training pairs for their score to mean anything."""
        if isinstance(self.predictor, RbfRegressor):
            return self.predictor.is_blind(features)
        return np.zeros(len(features), bool)

    def classify(self, features: np.ndarray) -> np.ndarray | None:
        if isinstance(self.predictor, QuadraticClassifier):
            return self.predictor.classify(features)
        return None

    def explain(self, pair: AlignedPair) -> Explanation:
        (values,) = self.features([pair])
        baseline, parts = self.predictor.explain(values)
        measures = [MEASURES[name] for name in self.measures]
        if isinstance(self.predictor, AdditiveRegressor):
            # Measured from the average pair, a change that is absent would seem to add something.
            _, when_absent = self.predictor.explain(np.zeros(len(values)))
            shift = np.where([m.family.counts_changes for m in measures], when_absent, 0)
            baseline, parts = baseline + float(shift.sum()), parts - shift
        contributions = tuple(
            Contribution(m.name, m.family.name, float(value), float(part), m.title, m.meaning)
            for m, value, part in zip(measures, values, parts, strict=True)
        )
        raw = baseline + float(parts.sum())
        if isinstance(self.predictor, QuadraticClassifier):
            label, rival = (
                self.predictor.labels[k] for (k,) in self.predictor.decide(values[None])
            )
            return Explanation(raw, baseline, contributions, None, label, rival)

        assert self.scale is not None
        score = float(np.clip(raw, *self.scale))
        if override := self._override_for(pair):
            score, (_, title, meaning) = self.scale[1], OVERRIDES[override]
            contributions += (Contribution(override, ADJUSTMENT, 1.0, score - raw, title, meaning),)
        elif score > (checked := self._after_checks(pair, score)):
            score = checked
            contributions += (Contribution(CHECKS, ADJUSTMENT, raw, score - raw, *_CHECKED),)
        elif score != raw:
            contributions += (Contribution("clipping", ADJUSTMENT, raw, score - raw, *_CLIPPED),)
        interval = self.interval.around(score, self.scale) if self.interval else None
        return Explanation(score, baseline, contributions, interval)

    def _after_checks(self, pair: AlignedPair, score: float) -> float:
        """Where no words are priced, the checks' costs join here, as a root sum of squares."""
        assert self.scale is not None
        low, top = self.scale
        if self.scores_by_word_costs:
            return score
        if not self._scores_by_differences:
            return low if is_one_empty(pair) else score
        costs = [change.least_cost * (top - low) / TOP_SCORE for change in pair.changes]
        return max(top - math.hypot(top - score, *costs), low) if any(costs) else score

    @cached_property
    def _scores_by_differences(self) -> bool:
        return any(MEASURES[name].family.counts_changes for name in self.measures)

    def _override_for(self, pair: AlignedPair) -> str | None:
        if self.task.source:  # its score and its verdict come from one number
            return None
        return next((name for name in self.overrides if OVERRIDES[name].applies(pair)), None)
