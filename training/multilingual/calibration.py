"""Fits the multilingual finder on DEMETR train's sources."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.languages import against_sources, where_edited
from semsim.core.pair import Pair
from semsim.differences import lexical_evidence
from semsim.differences.finders import MultilingualFinder
from semsim.differences.missing_words import word_features
from semsim.differences.sides import sides_of
from semsim.models.pipelines import MULTILINGUAL_PIPELINE
from training import thresholds

FALSE_ALARMS = 0.14
_EDITS = [
    f"critical_{name}"
    for name in ("addition", "antonym", "ne_replaced", "noun_removed", "adj_adv_removed")
] + ["major_pp_removed"]


def _features(pair: Pair, chosen: tuple[set[int], set[int]] | None = None) -> list[np.ndarray]:
    """Of the chosen words of A and B, or of all."""
    if len(pair.passages) > 1:
        return []
    sides, rows = sides_of(*pair.linked_passages), []
    # Quantities and negations are explained before the regression is asked.
    lexical_evidence.mark_alterations(*sides, (), MultilingualFinder.negation_reach)
    for number, side in enumerate(sides):
        for word, row in zip(*word_features(side), strict=True):
            if chosen is None or word.position in chosen[number]:
                rows.append(row)
    return rows


def calibrated_finder() -> MultilingualFinder:
    data, kept, changed = against_sources("train", _EDITS, MULTILINGUAL_PIPELINE), [], []
    for correct, edits in data:
        kept += _features(correct)
        for edited in edits.values():
            changed += _features(edited, where_edited(correct, edited))
    is_changed = np.arange(len(kept + changed)) >= len(kept)
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=2000)
    weights = tuple(fitted.fit(kept + changed, is_changed).coef_[0].tolist())
    right = [correct for correct, _ in data]
    odds = thresholds.odds_per_word(MultilingualFinder(weights), right, FALSE_ALARMS)
    return MultilingualFinder(weights, odds)
