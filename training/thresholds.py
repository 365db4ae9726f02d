"""Sets the odds from which a finder calls a change serious."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from semsim.core.pair import Pair
from semsim.differences.finders import CalibratedFinder, MultilingualFinder

_LOWEST_ODDS, _HIGHEST_ODDS = 0.001, 10


def odds_per_word(
    finder: CalibratedFinder | MultilingualFinder, right: Sequence[Pair], false_alarms: float
) -> float:
    """At which that share of the right pairs gets a serious difference."""
    read = [pair.mirror if pair.is_mirrored else pair for pair in right]

    def excess(log_odds: float) -> float:
        tried = replace(finder, odds_per_word=math.exp(log_odds))
        found = (p.pipeline.task.judge(p, p.passages, p.linked_passages, tried) for p in read)
        return np.mean([any(c.is_serious for c in own.changes) for own in found]) - false_alarms

    bounds = math.log(_LOWEST_ODDS), math.log(_HIGHEST_ODDS)
    return math.exp(scipy.optimize.bisect(excess, *bounds, xtol=0.02))
