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
"""The digest of a model that has no file."""
ADJUSTMENT = "adjustment"
"""The family of contributions that come from an override or from clipping, not from a measure."""

CHECKS = "exact_checks"
"""The name of the adjustment for what the exact checks find."""

UNREAD_QUESTION = (
    "The model {} reads no question, so it was left out. The models answer and support read one."
)

_ROUNDING = 1e-3
"""The relative and absolute difference up to which a feature still has its stored value."""

_NOTICEABLE = 0.02
"""The share of the scale by which a probe's score may move without a warning."""

_NOTICEABLE_IF_QUANTISED = 0.12
"""The same with eight-bit networks. Other kernels have moved a probe's score by up to 0.06."""


class Predictor(Protocol):
    """A fitted learner. `explain` takes one row, and gives a baseline and each feature's part."""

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
    """A score, with the baseline and the contributions that add up to it."""

    score: float
    """From a classifier, the lead of `label` over `rival`."""
    baseline: float
    contributions: tuple[Contribution, ...]
    interval: tuple[float, float] | None = None
    label: str | None = None
    rival: str | None = None


def fingerprint(a: str, b: str) -> int:
    """Return a hash by which a pair is known again, whatever its order, case and punctuation."""
    sides = []
    for text in (a, b):
        letters = "".join(filter(str.isalnum, text.casefold()))
        sides.append(letters or text)
    joined = "\0".join(sorted(sides)).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(joined, digest_size=8).digest(), signed=True)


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
    detection: str = ""
    """`auto`, or a choice such as `auto,en`, if `routing.py` is to detect each pair's languages."""

    def __repr__(self) -> str:
        return f"<semsim model {self.name}, {len(self.measures)} features>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file. An interrupted write leaves an older file intact.

        Args:
            path: The file to write, which `semsim.load_model` opens.
        """
        values = {attribute.name: getattr(self, attribute.name) for attribute in fields(self)}
        files.write(Path(path), values, self.probe(self.pipeline.language.probes))

    def probe(self, pairs: Sequence[tuple[str, str]]) -> files.Probes:
        """Return the features' values on the pairs.

        A translator is not semsim's code, and may be absent, so its features are left out.
        """
        names = [name for name in self.measures if "translator" not in MEASURES[name].needs]
        columns = feature_matrix(names, self.read(pairs)).T.tolist()
        return files.Probes(pairs, dict(zip(names, columns, strict=True)))

    def drifted_measures(self, stored: files.Probes) -> list[str]:
        """Return the measures that have left their stored values, if a score moves noticeably."""
        before = self._probed_features(stored)
        after = self._probed_features(self.probe(stored.pairs))
        shift = abs(self.predictor.predict(after) - self.predictor.predict(before)).max()

        is_quantised = "reader" in needs(self.measures) or self.pipeline.encoder.is_multilingual
        noticeable = _NOTICEABLE_IF_QUANTISED if is_quantised else _NOTICEABLE
        if shift > noticeable * np.ptp(self.scale or (0, 1)):
            has_moved = ~np.isclose(before, after, rtol=_ROUNDING, atol=_ROUNDING).all(axis=0)
            return list(compress(self.measures, has_moved))
        return []

    def _probed_features(self, probes: files.Probes) -> np.ndarray:
        """Return a row for each probe, with 0 for a feature that was left out."""
        zeros = [0.0] * len(probes.pairs)
        return np.array([probes.values.get(name, zeros) for name in self.measures]).T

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
        sources = [source for language in self.pipeline.languages for source in language.sources]
        parts = [f"semsim:{__version__}", f"model:{self.name}@{self.digest}"]
        parts += [f"{role}:{name}" for role, name in self.pipeline.names.items()]
        parts += dict.fromkeys(sources)
        parts += [f"{role}:{file['sha256'][:8]}" for role, file in self.own_resources.items()]
        parts += [f"translator:{translator}" for translator in self.translators]
        return "|".join(parts)

    @cached_property
    def lexicon(self) -> Lexicon:
        return build_lexicon(self.pipeline, self.own_resources, self.translators)

    def read(
        self, pairs: Sequence[RawPair], parse: Parse | None = None, questions: Sequence[str] = ()
    ) -> list[AlignedPair]:
        """Return the pairs parsed for this model. `questions` has one for each, or is empty."""
        return read_pairs(
            pairs,
            self.pipeline,
            self.lexicon,
            self.statistics,
            self.expands_words,
            parse,
            questions,
            self.known_kinds,
        )

    def align(self, pairs: Sequence[AlignedPair]) -> list[list[Link]]:
        prepare({"encoder" if self.word_measure == LEARNED else self.word_measure}, pairs)
        return [pair.alignment(self.word_measure).links for pair in pairs]

    def features(self, pairs: Sequence[AlignedPair]) -> np.ndarray:
        return feature_matrix(self.measures, pairs)

    def predict(self, pairs: Sequence[AlignedPair], features: np.ndarray) -> np.ndarray:
        """Return the scores of `explain`, without the work of splitting them up."""
        scores = self.predictor.predict(features)
        if self.scale is None:
            return scores
        overruled = [self._override_for(pair) is not None for pair in pairs]
        clipped = scores.clip(*self.scale)
        checked = [
            self._after_checks(pair, score) for pair, score in zip(pairs, clipped, strict=True)
        ]
        return np.where(overruled, self.scale[1], checked)

    def is_out_of_range(self, features: np.ndarray) -> np.ndarray:
        """Return which pairs are too unlike the training pairs for a score to mean anything."""
        if isinstance(self.predictor, RbfRegressor):
            return self.predictor.is_blind(features)
        return np.zeros(len(features), bool)

    def classify(self, features: np.ndarray) -> np.ndarray | None:
        """Return the label of each row, or None if the model is not a classifier."""
        if isinstance(self.predictor, QuadraticClassifier):
            return self.predictor.classify(features)
        return None

    def explain(self, pair: AlignedPair) -> Explanation:
        """Return the pair's score, with a baseline and the contributions that add up to it."""
        (values,) = self.features([pair])
        baseline, parts = self._split(values)
        raw = baseline + float(parts.sum())
        contributions = tuple(map(_contribution, self.measures, values, parts))

        if isinstance(self.predictor, QuadraticClassifier):
            (winner,), (rival,) = self.predictor.decide(values[None])
            labels = self.predictor.labels
            return Explanation(
                raw, baseline, contributions, label=labels[winner], rival=labels[rival]
            )

        assert self.scale is not None
        score, adjustment = self._adjusted(pair, raw, self.scale)
        if adjustment:
            contributions += (adjustment,)
        interval = self.interval.around(score, self.scale) if self.interval else None
        return Explanation(score, baseline, contributions, interval)

    def _split(self, values: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the baseline, and what each feature adds to it with these values."""
        baseline, parts = self.predictor.explain(values)
        if not isinstance(self.predictor, AdditiveRegressor):
            return baseline, parts
        # Measured from the average pair, a change that is absent would seem to add something.
        _, when_absent = self.predictor.explain(np.zeros(len(values)))
        counts_changes = [MEASURES[name].family.counts_changes for name in self.measures]
        shift = np.where(counts_changes, when_absent, 0)
        return baseline + float(shift.sum()), parts - shift

    def _adjusted(
        self, pair: AlignedPair, raw: float, scale: tuple[float, float]
    ) -> tuple[float, Contribution | None]:
        """Return the final score, and the contribution that leads there from the learner's sum."""
        if name := self._override_for(pair):
            override = OVERRIDES[name]
            top = scale[1]
            return top, Contribution(
                name, ADJUSTMENT, 1.0, top - raw, override.title, override.meaning
            )

        clipped = float(np.clip(raw, *scale))
        checked = self._after_checks(pair, clipped)
        if checked < clipped:
            meaning = "What these find costs points, however alike the texts otherwise are."
            return checked, Contribution(
                CHECKS, ADJUSTMENT, raw, checked - raw, "Exact checks", meaning
            )
        if clipped != raw:
            title = "Kept on the scale"
            meaning = "The sum is off the scale, so it moves to the end."
            return clipped, Contribution("clipping", ADJUSTMENT, raw, clipped - raw, title, meaning)
        return clipped, None

    def _after_checks(self, pair: AlignedPair, score: float) -> float:
        """Return the score less the exact checks' costs, which join as a root sum of squares.

        A model that prices words has paid them already.
        """
        assert self.scale is not None
        low, top = self.scale
        if self.scores_by_word_costs:
            return score
        if not self._scores_by_differences:
            return low if is_one_empty(pair) else score
        costs = [change.least_cost * (top - low) / TOP_SCORE for change in pair.changes]
        if not any(costs):
            return score
        return max(top - math.hypot(top - score, *costs), low)

    @cached_property
    def _scores_by_differences(self) -> bool:
        return any(MEASURES[name].family.counts_changes for name in self.measures)

    def _override_for(self, pair: AlignedPair) -> str | None:
        """Return the name of the first override that applies to the pair, or None."""
        if self.task.source:  # its score and its verdict come from one number
            return None
        return next((name for name in self.overrides if OVERRIDES[name].applies(pair)), None)


def _contribution(name: str, value: float, part: float) -> Contribution:
    measure = MEASURES[name]
    return Contribution(
        name, measure.family.name, float(value), float(part), measure.title, measure.meaning
    )
