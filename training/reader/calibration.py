"""Fits what the reader's pipeline adds to its network, on dev parts that the network never saw."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy
from sklearn.linear_model import LogisticRegression

from benchmarks import cache, change_sets, datasets
from semsim.core.difference import TOP_SCORE
from semsim.core.pair import Pair
from semsim.core.pipeline import Pipeline
from semsim.differences import costs
from semsim.differences.costs import CostCurve
from semsim.differences.finders import CalibratedFinder
from semsim.linking.linker import ReaderLinker
from semsim.models.pipelines import READER_PIPELINE
from semsim.networks.cross_encoder import predict
from semsim.structure.intake import RawPair, read_pairs
from training import thresholds

FALSE_ALARMS = 0.105


def calibrated() -> Pipeline:
    pipeline = replace(READER_PIPELINE, linker=_linker())
    finder = CalibratedFinder(tuple(_cost_curve(pipeline)))
    right = _read(_right_pairs(), pipeline)
    odds = thresholds.odds_per_word(finder, right, FALSE_ALARMS)
    return replace(pipeline, finder=replace(finder, odds_per_word=odds))


def _read(raw: Sequence[RawPair], pipeline: Pipeline) -> list[Pair]:
    return read_pairs(raw, pipeline, pipeline.lexicon, {}, parse=cache.parse)


def _linker() -> ReaderLinker:
    rows = datasets.alignments("mtref-dev") + datasets.alignments("wiki-dev")
    logits, targets = [], []
    for pair, (*_, links) in zip(_read([r[:2] for r in rows], READER_PIPELINE), rows, strict=True):
        own = ReaderLinker().logits(pair)
        logits.append(own.reshape(-1, own.shape[-1]))
        targets += [cell in links for cell in np.ndindex(own.shape[:2])]
    fitted = LogisticRegression().fit(np.vstack(logits), targets)
    return ReaderLinker(tuple(fitted.coef_[0].tolist()), float(fitted.intercept_[0]))


def _cost_curve(pipeline: Pipeline) -> list[float]:
    """By least squares on STS-B's scores."""
    data, rows = datasets.stsb("dev"), []
    for pair, gold in zip(_read(data.pairs, pipeline), data.gold, strict=True):
        linked, *others = (pair.mirror if pair.is_mirrored else pair).linked_passages
        if not others:
            mass, distance = (
                costs.mass(pipeline.finder.detect(linked)),
                predict(linked.texts).distance,
            )
            rows.append((gold, mass, linked.passage.similarity, distance))

    def errors(parameters: np.ndarray) -> list[float]:
        return [TOP_SCORE - CostCurve(*parameters).points_lost(*own) - gold for gold, *own in rows]

    return scipy.optimize.least_squares(errors, CostCurve(), bounds=(0, np.inf)).x.tolist()


def _right_pairs() -> list[RawPair]:
    """Translations and rewordings that keep the meaning."""
    pairs: list[RawPair] = [(r.reference, r.translation) for r in change_sets.demetr("dev")]
    pairs += [(r.reference, r.translation) for r in change_sets.mqm("dev") if not r.errors]
    pairs += [(a, b) for a, b, is_same in change_sets.paws("dev") if is_same]
    for row in change_sets.written("dev"):
        pairs.append(
            (change_sets.fill(row.text, False)[0], change_sets.fill(row.rewording, False)[0])
        )
    return pairs
