"""Fits what a pipeline adds to its networks, on dev parts that those never saw.

In every regression the data sets weigh alike, and so do their right and their wrong cases, but for
the weights below.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy
from sklearn.linear_model import LogisticRegression

from corpora import cache, datasets, dev_sets
from corpora.natural_sets import Case
from semsim.core.difference import TOP_SCORE, Change
from semsim.core.parsed_pair import LinkedPassage
from semsim.networks.cross_encoder import predict
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.linker import ReaderLinker
from semsim.pipeline.differences import calibration, costs
from semsim.pipeline.differences.costs import CostCurve
from semsim.pipeline.differences.finders import LexicalFinder, NetworkFinder
from semsim.pipeline.scoring.models import Model
from semsim.pipeline.tasks.claims import ClaimTask

_LEXICAL_FALSE_ALARMS = 0.22
_TURNS = 3
_WEIGHTS_OF_SETS = {
    dev_sets.SPLICED: 0.5,  # the rule's labels are noisy: two subjects may name one person
    dev_sets.WRITTEN_REPLIES: 2.0,  # the only set of chatbots' replies, among seven of other text
}
_WEIGHT_OF_BACKED_TEXTS = 1.25
"""For `support`. With 1, it flagged more right summaries and was no more accurate."""


class Group(NamedTuple):
    title: str
    """Of the data set."""
    is_right: bool


class Row(NamedTuple):
    group: Group | None
    features: list[float]
    is_wrong: bool


def _regression(rows: Sequence[Row], weight_of_right: float = 1.0) -> tuple[float, ...]:
    """Return the weights of a logistic regression, with the bias last."""

    def weight(group: Group | None) -> float:
        if group is None:
            return 1.0
        return _WEIGHTS_OF_SETS.get(group.title, 1) * (weight_of_right if group.is_right else 1)

    groups, features, targets = zip(*rows, strict=True)
    sizes = Counter(groups)
    weights = np.array([weight(group) / sizes[group] for group in groups])
    fitted = LogisticRegression(max_iter=1000).fit(features, targets, weights / weights.mean())
    return (*fitted.coef_[0].tolist(), float(fitted.intercept_[0]))


def _change_weights(
    of_risk: Sequence[float], candidates: Sequence[tuple[Row, Change, bool]]
) -> tuple[float, ...]:
    rows = []
    for passage, change, is_marked in candidates:
        risk = calibration.probability(of_risk, passage.features)
        rows.append(Row(None, calibration.change_features(change, risk), is_marked))
    return _regression(rows)


def _as_read(pair: AlignedPair) -> AlignedPair:
    return pair.mirror if pair.is_mirrored else pair


def _cases(model: Model) -> Iterator[tuple[Group, Case, list[AlignedPair]]]:
    for title, listed in dev_sets.of(model.name, dev_sets.CALIBRATION).items():
        for (case, _), pairs in zip(listed, dev_sets.read(model, listed), strict=True):
            yield Group(title, case.is_right), case, pairs


def _is_marked(pair: AlignedPair, case: Case, change: Change) -> bool | None:
    """Whether people marked the words of a change in the pair as read; None if that is unknown."""
    in_b = change.a if pair.is_mirrored else change.b
    if case.is_right or not (in_b and case.spans):
        return False if case.is_right else None
    return dev_sets.overlaps(pair.b.typed.spans(in_b), [*case.spans, *case.doubted])


def linker(model: Model) -> ReaderLinker:
    rows = datasets.alignments("mtref-dev")[:400] + datasets.alignments("wiki-dev")[:200]
    logits, targets = [], []
    for pair, (*_, links) in zip(model.read([r[:2] for r in rows], cache.parse), rows, strict=True):
        own = ReaderLinker().logits(pair)
        logits.append(own.reshape(-1, own.shape[-1]))
        targets += [cell in links for cell in np.ndindex(own.shape[:2])]
    fitted = LogisticRegression().fit(np.vstack(logits), targets)
    return ReaderLinker(tuple(fitted.coef_[0].tolist()), float(fitted.intercept_[0]))


def cost_curve(pairs: Sequence[AlignedPair], scores: np.ndarray) -> tuple[float, ...]:
    """By least squares on people's scores."""
    rows = []
    for pair, gold in zip(pairs, scores, strict=True):
        if len(passages := _as_read(pair).linked_passages) == 1:
            mass = costs.mass(NetworkFinder().detect(passages[0]))
            rows.append(
                (gold, mass, passages[0].passage.similarity, predict(passages[0].texts).distance)
            )

    def errors(parameters: np.ndarray) -> list[float]:
        return [TOP_SCORE - CostCurve(*parameters).points_lost(*own) - gold for gold, *own in rows]

    return tuple(scipy.optimize.least_squares(errors, CostCurve(), bounds=(0, np.inf)).x.tolist())


def network_finder(model: Model, curve: tuple[float, ...]) -> NetworkFinder:
    """The risk is fitted on each case's worst passage, and then the confidence of its changes."""
    passages, candidates = [], []
    for group, case, (pair,) in _cases(model):
        found = [(own, NetworkFinder().detect(own)) for own in _as_read(pair).linked_passages]
        if found := [
            (own, detection) for own, detection in found if detection.probabilities[0].any()
        ]:
            linked, detection = max(found, key=lambda both: calibration.passage_features(*both))
            passages.append(
                Row(group, calibration.passage_features(linked, detection), not case.is_right)
            )
            for change in detection.changes:
                if (is_marked := _is_marked(pair, case, change.placed(linked.passage))) is not None:
                    candidates.append((passages[-1], change, is_marked))
    of_risk = _regression(passages)
    return NetworkFinder(curve, of_risk, _change_weights(of_risk, candidates))


def lexical_finder(model: Model) -> LexicalFinder:
    """The bias is set so that that share of the right translations is flagged, in the worse set."""
    rows: list[Row] = []
    of_right: dict[Group, list[list[list[float]]]] = {}
    for group, case, (pair,) in _cases(model):
        own = [
            (
                calibration.lexical_features(linked, change),
                _is_marked(pair, case, change.placed(linked.passage)),
            )
            for linked in _as_read(pair).linked_passages
            for change in LexicalFinder().detect(linked).changes
        ]
        rows += [Row(group, features, marked) for features, marked in own if marked is not None]
        if case.is_right and "translations" in group.title.lower():
            of_right.setdefault(group, []).append([features for features, _ in own])
    *weights, _ = _regression(rows)
    cuts = [
        np.quantile(
            [max((np.dot(weights, f) for f in own), default=-1e9) for own in cases],
            1 - _LEXICAL_FALSE_ALARMS,
        )
        for cases in of_right.values()
    ]
    return LexicalFinder((*weights, -float(max(cuts))))


def claim_task(model: Model, task: ClaimTask) -> ClaimTask:
    """The risk is fitted on each case's worst claim, under its best reference.

    Which claim is worst depends on the weights, so the two are found in turns.
    """
    rated = []
    for group, case, pairs in _cases(model):
        of_references = [
            [(task.features(own.texts, read), pair, own) for own in read.linked_passages]
            for pair, read in zip(pairs, map(_as_read, pairs), strict=True)
        ]
        if any(of_references):
            rated.append((group, case, list(filter(None, of_references))))

    def risk(claim: tuple[list[float], AlignedPair, LinkedPassage]) -> float:
        return calibration.probability(of_risk, claim[0])

    of_risk: tuple[float, ...] = ()
    for _ in range(_TURNS):
        worst = [min((max(own, key=risk) for own in claims), key=risk) for *_, claims in rated]
        rows = [
            Row(group, features, not case.is_right)
            for (group, case, _), (features, *_) in zip(rated, worst, strict=True)
        ]
        of_risk = _regression(rows, _WEIGHT_OF_BACKED_TEXTS if task.source == "a" else 1)
    candidates = []
    for row, (_, case, _), (_, pair, linked) in zip(rows, rated, worst, strict=True):
        for change in NetworkFinder().detect(linked).changes:
            # An answer has no marked words, so any fault of a wrong one counts.
            is_marked = _is_marked(pair, case, change.placed(linked.passage))
            if change.b and (is_marked is not None or task.source == "b"):
                candidates.append((row, change, is_marked is not False))
    return replace(task, risk_weights=of_risk, change_weights=_change_weights(of_risk, candidates))
