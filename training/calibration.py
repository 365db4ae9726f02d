"""Fits what a pipeline adds to its networks, on dev parts that those never saw.

In every regression the data sets weigh alike, and so do their right and their wrong cases, but for
the weights below.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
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
from semsim.pipeline.scoring.models.interval import Interval
from semsim.pipeline.tasks.claims import ClaimTask

_LEXICAL_FALSE_ALARMS = 0.22
"""The share of right translations that the lexical finder may flag, in the worse of two sets."""
_TURNS = 3
"""How often the worst claims are chosen and the weights fitted on them."""
_WEIGHTS_OF_SETS = {
    dev_sets.SPLICED: 0.5,  # the rule's labels are noisy: two subjects may name one person
    dev_sets.WRITTEN_REPLIES: 2.0,  # the only set of chatbots' replies, among seven of other text
}
_WEIGHT_OF_BACKED_TEXTS = 1.25
"""For `support`. With 1, it flagged more right summaries and was no more accurate."""


class CaseGroup(NamedTuple):
    """The right or the wrong cases of one data set, which share a weight."""

    title: str
    is_right: bool


class Observation(NamedTuple):
    """One row of a regression. All the rows without a group weigh alike."""

    group: CaseGroup | None
    features: list[float]
    is_wrong: bool


class _MarkedChange(NamedTuple):
    """A change that the finder saw in a passage, and whether people marked its words."""

    passage: Observation
    change: Change
    is_marked: bool


class _CheckedClaim(NamedTuple):
    """One claim of a case, under one of its references."""

    features: list[float]
    pair: AlignedPair
    linked: LinkedPassage


def _regression(rows: Sequence[Observation], weight_of_right: float = 1.0) -> tuple[float, ...]:
    """Return the weights of a logistic regression, with the bias last."""

    def weight(group: CaseGroup | None) -> float:
        if group is None:
            return 1.0
        return _WEIGHTS_OF_SETS.get(group.title, 1) * (weight_of_right if group.is_right else 1)

    groups, features, targets = zip(*rows, strict=True)
    sizes = Counter(groups)
    weights = np.array([weight(group) / sizes[group] for group in groups])
    fitted = LogisticRegression(max_iter=1000).fit(features, targets, weights / weights.mean())
    return (*fitted.coef_[0].tolist(), float(fitted.intercept_[0]))


def _change_weights(
    risk_weights: Sequence[float], changes: Sequence[_MarkedChange]
) -> tuple[float, ...]:
    """Return the weights for a change's confidence, which depends on its passage's risk."""
    rows = []
    for passage, change, is_marked in changes:
        risk = calibration.probability(risk_weights, passage.features)
        rows.append(Observation(None, calibration.change_features(change, risk), is_marked))
    return _regression(rows)


def _cases(model: Model) -> Iterator[tuple[CaseGroup, Case, list[AlignedPair]]]:
    """Yield each case of the calibration part, with a pair for each of its references."""
    for title, dev_set in dev_sets.for_calibration(model).items():
        for (case, _), pairs in zip(dev_set, dev_sets.read(model, dev_set), strict=True):
            yield CaseGroup(title, case.is_right), case, pairs


def _is_marked(pair: AlignedPair, case: Case, change: Change) -> bool | None:
    """Return whether people marked the words of a change in the pair as read, if that is known."""
    if case.is_right:
        return False
    in_b = change.a if pair.is_mirrored else change.b
    if not in_b or not case.spans:
        return None
    return dev_sets.overlaps(pair.b.typed.spans(in_b), [*case.spans, *case.doubted])


def coverage(
    interval: Interval, scale: tuple[float, float], scores: np.ndarray, gold: np.ndarray
) -> float:
    """Return the share of the gold scores that lie in the interval around their prediction."""
    low, high = np.array([interval.around(score, scale) for score in scores]).T
    return float(np.mean((low <= gold) & (gold <= high)))


def linker(model: Model) -> ReaderLinker:
    """Return a linker whose weights are fitted on people's links in MultiMWA's dev parts."""
    rows = datasets.alignments("mtref-dev")[:400] + datasets.alignments("wiki-dev")[:200]
    pairs = model.read([(a, b) for a, b, _ in rows], cache.parse)
    features, targets = [], []
    for pair, (_, _, links) in zip(pairs, rows, strict=True):
        logits = ReaderLinker().logits(pair)
        features.append(logits.reshape(-1, logits.shape[-1]))
        targets += [cell in links for cell in np.ndindex(logits.shape[:2])]
    fitted = LogisticRegression().fit(np.vstack(features), targets)
    return ReaderLinker(tuple(fitted.coef_[0].tolist()), float(fitted.intercept_[0]))


def cost_curve(pairs: Sequence[AlignedPair], scores: np.ndarray) -> tuple[float, ...]:
    """Return the parameters of the cost curve, fitted by least squares on people's scores."""
    rows = []
    for pair, gold in zip(pairs, scores, strict=True):
        passages = dev_sets.as_read(pair).linked_passages
        if len(passages) == 1:
            (linked,) = passages
            mass = costs.mass(NetworkFinder().detect(linked))
            rows.append((mass, linked.passage.similarity, predict(linked.texts).distance, gold))

    def errors(parameters: np.ndarray) -> list[float]:
        curve = CostCurve(*parameters)
        return [
            TOP_SCORE - curve.points_lost(mass, similarity, distance) - gold
            for mass, similarity, distance, gold in rows
        ]

    return tuple(scipy.optimize.least_squares(errors, CostCurve(), bounds=(0, np.inf)).x.tolist())


def network_finder(model: Model, curve: tuple[float, ...]) -> NetworkFinder:
    """Return a calibrated finder.

    The risk is fitted on each case's worst passage, and then the confidence of its changes.
    """
    passages, changes = [], []
    for group, case, (pair,) in _cases(model):
        detected = []
        for linked in dev_sets.as_read(pair).linked_passages:
            detection = NetworkFinder().detect(linked)
            if detection.probabilities[0].any():
                detected.append(
                    (calibration.passage_features(linked, detection), linked, detection)
                )
        if not detected:
            continue
        features, linked, detection = max(detected, key=itemgetter(0))
        passage = Observation(group, features, not case.is_right)
        passages.append(passage)
        for change in detection.changes:
            is_marked = _is_marked(pair, case, change.placed(linked.passage))
            if is_marked is not None:
                changes.append(_MarkedChange(passage, change, is_marked))
    risk_weights = _regression(passages)
    return NetworkFinder(curve, risk_weights, _change_weights(risk_weights, changes))


def lexical_finder(model: Model) -> LexicalFinder:
    """Return a calibrated finder, whose bias is set by its false alarms on right translations."""
    rows = []
    right_translations = defaultdict(list)
    for group, case, (pair,) in _cases(model):
        features_of_changes = []
        for linked in dev_sets.as_read(pair).linked_passages:
            for change in LexicalFinder().detect(linked).changes:
                features = calibration.lexical_features(linked, change)
                features_of_changes.append(features)
                is_marked = _is_marked(pair, case, change.placed(linked.passage))
                if is_marked is not None:
                    rows.append(Observation(group, features, is_marked))
        if case.is_right and "translations" in group.title.lower():
            right_translations[group].append(features_of_changes)
    *weights, _ = _regression(rows)
    threshold = max(_threshold(weights, cases) for cases in right_translations.values())
    return LexicalFinder((*weights, -threshold))


def _threshold(weights: Sequence[float], right_cases: list[list[list[float]]]) -> float:
    """Return the logit that the allowed share of the cases exceeds, given their changes."""
    no_change = -1e9  # finite, since a quantile interpolates
    highest_logits = [
        max((np.dot(weights, features) for features in changes), default=no_change)
        for changes in right_cases
    ]
    return float(np.quantile(highest_logits, 1 - _LEXICAL_FALSE_ALARMS))


def _claims_by_reference(task: ClaimTask, pairs: list[AlignedPair]) -> list[list[_CheckedClaim]]:
    """Return a case's claims under each reference that has any."""
    by_reference = []
    for pair in pairs:
        read = dev_sets.as_read(pair)
        claims = [
            _CheckedClaim(task.features(linked.texts, read), pair, linked)
            for linked in read.linked_passages
        ]
        if claims:
            by_reference.append(claims)
    return by_reference


def _deciding_claim(
    by_reference: list[list[_CheckedClaim]], risk_weights: Sequence[float]
) -> _CheckedClaim:
    """Return a case's worst claim under its best reference."""

    def risk(claim: _CheckedClaim) -> float:
        return calibration.probability(risk_weights, claim.features)

    return min((max(claims, key=risk) for claims in by_reference), key=risk)


def claim_task(model: Model, task: ClaimTask) -> ClaimTask:
    """Return the task with its weights, fitted on the claim that decides each case.

    Which claim that is depends on the weights, so the two are found in turns.
    """
    groups, cases, claims_of_cases = [], [], []
    for group, case, pairs in _cases(model):
        if by_reference := _claims_by_reference(task, pairs):
            groups.append(group)
            cases.append(case)
            claims_of_cases.append(by_reference)

    is_support = task.source == "a"
    risk_weights: tuple[float, ...] = ()
    for _ in range(_TURNS):
        deciding = [_deciding_claim(claims, risk_weights) for claims in claims_of_cases]
        rows = [
            Observation(group, claim.features, not group.is_right)
            for group, claim in zip(groups, deciding, strict=True)
        ]
        risk_weights = _regression(rows, _WEIGHT_OF_BACKED_TEXTS if is_support else 1)

    changes = []
    for row, case, claim in zip(rows, cases, deciding, strict=True):
        for change in NetworkFinder().detect(claim.linked).changes:
            is_marked = _is_marked(claim.pair, case, change.placed(claim.linked.passage))
            if is_marked is None and not is_support:
                is_marked = True  # answers have no marked words: any fault of a wrong one counts
            if change.b and is_marked is not None:
                changes.append(_MarkedChange(row, change, is_marked))
    change_weights = _change_weights(risk_weights, changes)
    return replace(task, risk_weights=risk_weights, change_weights=change_weights)
