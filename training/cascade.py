"""Fits the thresholds beyond which the small network's reading stands without the large one's.

The model keeps the calibration that the large network has alone. Each threshold is the loosest one
that costs hardly any of the verdicts that the large network gets right, on the calibration parts.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from corpora import cache, datasets, dev_sets
from corpora.dev_sets import Judged
from semsim.core.difference import CONFIDENT
from semsim.networks.cross_encoder import Prediction, predict
from semsim.networks.readers import LargeReader
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.scoring import models
from semsim.pipeline.scoring.models import Model

# All figures are to stay within one point. These are less, since other data will fit less well.
_MOST_VERDICTS_LOST = 0.005
"""As a share of the wrong cases for one threshold, and of the right cases for the other."""
_MOST_CORRELATION_LOST = 0.004
_MOST_CORRELATION_LOST_IN_ONE_SOURCE = 0.009
_SHARE_BELOW_THE_COSINE = 0.99
"""Of the pairs that are clearly apart. The others only take longer."""
_SHARE_ABOVE_THE_ENTAILMENT = 0.97
"""The same, of the claims that are clearly right."""


class _Candidate(NamedTuple):
    """A case that the small network would get wrong, if it settled the case."""

    sureness: float
    judged: Judged


def fitted(model: Model) -> Model:
    """Return a calibrated model of the large network with its cascade."""
    model = _with_reader(model, LargeReader())
    if model.task.source:  # a claim is always far from its evidence, which says more
        logit = _clearly_right(model)
        reader = LargeReader(clearly_right=logit, least_entailment=_least_entailment(model, logit))
    else:
        # The small network never settles that two texts mean the same. It can be sure of that and
        # wrong on text unlike the calibration sets, such as two different questions.
        distance = max(_clearly_apart_by_verdicts(model), _clearly_apart_by_scores(model))
        reader = LargeReader(clearly_apart=distance, highest_cosine=_highest_cosine(distance))
    print(model.name, reader, flush=True)
    return _with_reader(model, reader)


def _with_reader(model: Model, reader: LargeReader) -> Model:
    return replace(model, pipeline=replace(model.pipeline, encoder=reader))


def _clearly_right(model: Model) -> float:
    candidates = [
        _Candidate(-_highest(attrgetter("wrong_logit"), pair, judged), judged)
        for judged, (pair,) in _read_by_the_small_network(model, is_right=False)
    ]
    return -_least_safe_sureness(model, candidates)


def _least_entailment(model: Model, logit: float) -> float:
    """Return the probability of entailment that nearly all right claims below that logit reach.

    The small network passes some reversed claims, and is then a little less sure of entailment.
    """
    predictions = [
        predict(read.excerpt(passage))
        for _, (read,) in _read_by_the_small_network(model, is_right=True)
        for passage in read.passages
        if passage.a and not passage.is_doubted
    ]
    entailments = [each.b_given_a.entailment for each in predictions if each.wrong_logit < logit]
    return float(np.quantile(entailments, 1 - _SHARE_ABOVE_THE_ENTAILMENT))


def _clearly_apart_by_verdicts(model: Model) -> float:
    candidates = [
        _Candidate(_highest(attrgetter("distance"), pair, judged), judged)
        for judged, (pair,) in _read_by_the_small_network(model, is_right=True)
    ]
    return _least_safe_sureness(model, candidates)


def _read_by_the_small_network(
    model: Model, is_right: bool
) -> Iterator[tuple[Judged, list[AlignedPair]]]:
    """Yield the right or the wrong cases. Fast mode gives the small network the same input."""
    small = models.load(model.name, "en", fast=True)
    for dev_set in dev_sets.for_calibration(model).values():
        chosen = [judged for judged in dev_set if judged.case.is_right == is_right]
        yield from zip(chosen, dev_sets.read(small, chosen), strict=True)


def _highest(output: Callable[[Prediction], float], pair: AlignedPair, judged: Judged) -> float:
    """Return the highest output on any passage, or on any that people marked, if they did."""
    read = dev_sets.as_read(pair)
    passages = [passage for passage in read.passages if passage.a and passage.b]
    marked = [
        passage
        for passage in passages
        if dev_sets.overlaps(
            pair.b.typed.spans(passage.a if pair.is_mirrored else passage.b), judged.case.spans
        )
    ]
    outputs = (
        np.inf if passage.is_doubted else output(predict(read.excerpt(passage)))
        for passage in marked or passages
    )
    return max(outputs, default=0.0)


def _least_safe_sureness(model: Model, candidates: list[_Candidate]) -> float:
    """Return the sureness of the first case that would be one lost verdict too many.

    A verdict is lost unless the large network is confidently wrong too, since "unsure" misleads
    nobody. The surest cases come first, so the large network has to read only a few.
    """
    lost = 0
    surest_first = sorted(candidates, key=attrgetter("sureness"), reverse=True)
    for sureness, judged in surest_first:
        [(pair,)] = dev_sets.read(model, [judged])
        is_wrong = pair.findings.passed != judged.case.is_right
        is_confident = (pair.findings.confidence or 0) >= CONFIDENT
        lost += not (is_wrong and is_confident)
        if lost > _MOST_VERDICTS_LOST * len(candidates):
            return sureness
    return surest_first[-1].sureness


def _clearly_apart_by_scores(model: Model) -> float:
    """Return the distance below which the small network's scores cost too much of Pearson's r."""
    data = datasets.stsb("dev")

    def read(reader: LargeReader) -> tuple[list[AlignedPair], np.ndarray]:
        with_reader = _with_reader(model, reader)
        pairs = with_reader.read(data.pairs, cache.parse)
        return pairs, with_reader.predict(pairs, with_reader.features(pairs))

    _, scores = read(LargeReader())
    sources = [data.groups == source for source in np.unique(data.groups)]

    def correlations() -> np.ndarray:
        """Return r over all the pairs, and then for each source."""
        parts = [slice(None), *sources]
        return np.array([np.corrcoef(scores[part], data.gold[part])[0, 1] for part in parts])

    allowed = [_MOST_CORRELATION_LOST] + [_MOST_CORRELATION_LOST_IN_ONE_SOURCE] * len(sources)
    least_correlations = correlations() - allowed
    pairs, small_scores = read(LargeReader(clearly_apart=0.0))
    distances = np.array([_least_distance(pair) for pair in pairs])
    for row in np.argsort(-distances):
        scores[row] = small_scores[row]
        if (correlations() < least_correlations).any():
            break
    return float(distances[row])


def _highest_cosine(distance: float) -> float:
    """Return the cosine that nearly all pairs stay below, if they are more than so far apart."""
    small = models.load("reader", "en", fast=True)
    pairs = small.read(datasets.stsb("dev").pairs, cache.parse)
    cosines = [pair.embedding_cosine for pair in pairs if _least_distance(pair) > distance]
    return float(np.quantile(cosines, _SHARE_BELOW_THE_COSINE))


def _least_distance(pair: AlignedPair) -> float:
    read = dev_sets.as_read(pair)
    return min((predict(linked.texts).distance for linked in read.linked_passages), default=0.0)
