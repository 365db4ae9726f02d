"""Fits the chance that a word says what the other text does not, on DEMETR train's sources."""

from pathlib import Path

import numpy as np
from semsim.lang.common.rules.numbers import changed_numbers
from semsim.lang.common.rules.sides import sides_of
from semsim.lang.common.rules.words import suspects
from sklearn.linear_model import LogisticRegression

from benchmarks.languages import against_sources, where_edited
from semsim.core.pair import Pair

_EDITS = [
    f"critical_{name}"
    for name in ("addition", "antonym", "ne_replaced", "noun_removed", "adj_adv_removed")
] + ["major_pp_removed"]


def _evidence(pair: Pair, chosen: tuple[set[int], set[int]] | None = None) -> list[np.ndarray]:
    """Of the chosen words of A and B, or of all."""
    if len(pair.passages) > 1:
        return []
    sides, rows = sides_of(pair), []
    changed_numbers(*sides)  # for the words that it explains
    for number, side in enumerate(sides):
        for word, row in zip(*suspects(side), strict=True):
            if chosen is None or word.position in chosen[number]:
                rows.append(row)
    return rows


def examples() -> tuple[np.ndarray, np.ndarray]:
    kept, changed = [], []
    for correct, edits in against_sources("train", _EDITS):
        kept += _evidence(correct)
        for edited in edits.values():
            changed += _evidence(edited, where_edited(correct, edited))
    return np.array(kept + changed), np.arange(len(kept + changed)) >= len(kept)


def train(path: Path) -> None:
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=2000).fit(*examples())
    np.save(path, fitted.coef_[0])
