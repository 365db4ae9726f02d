"""Fits the thresholds of language detection, and prints them for `semsim/lang/detection.py`.

python -m training.detection
"""

from collections.abc import Sequence
from dataclasses import replace

from corpora import detection_sets
from semsim.lang import registry
from semsim.lang.common.prose import LATIN
from semsim.lang.detection import Evidence, Thresholds, codes_of

_COST_OF_A_FALSE_ALARM = 100
"""How much worse it is to take English for foreign than the reverse, in shares of each."""

_WRONG_LANGUAGES = 1 / 200
"""The share of the texts that are given a parser for which it may be the wrong one."""

_LEADS = range(41)
_EVERY = 2
"""Only every second translation of the half for fitting is used, to save time."""

Labelled = Sequence[tuple[Evidence, str]]


def _code(text: Evidence, thresholds: Thresholds) -> str:
    return codes_of([text], thresholds)[0]


def _needs_a_parser(code: str) -> bool:
    return code != "en" and bool(registry.LANGUAGES[code].downloads)


def fit_over_english(foreign: Labelled) -> int:
    """Return the lead with the least cost of false alarms and misses.

    A few answers in the English sets are in fact foreign, so no lead leaves none flagged.
    """
    pairs = [pair for pairs in detection_sets.english("train").values() for pair in pairs]
    english = [Evidence(text) for text in {text for pair in pairs for text in pair[:2]}]
    suspects = [text for text in english if text.script == LATIN and text.may_be_foreign]

    def cost(lead: int) -> float:
        thresholds = Thresholds(over_english=lead)
        false_alarms = sum(_code(text, thresholds) != "en" for text in suspects) / len(english)
        misses = sum(_code(text, thresholds) == "en" for text, _ in foreign) / len(foreign)
        return _COST_OF_A_FALSE_ALARM * false_alarms + misses

    return min(_LEADS, key=cost)


def fit_over_rivals(foreign: Labelled, thresholds: Thresholds) -> int:
    """Return the least lead at which a parser that is chosen is seldom the wrong one."""
    for lead in _LEADS:
        tried = replace(thresholds, over_rivals=lead)
        found = [(_code(text, tried), code) for text, code in foreign]
        is_wrong = [named != code for named, code in found if _needs_a_parser(named)]
        if sum(is_wrong) <= _WRONG_LANGUAGES * len(is_wrong):
            return lead
    raise ValueError("No lead keeps the wrong languages rare enough.")


def fit_over_usual(foreign: Labelled) -> int:
    """Return the lead at which most texts in other scripts get their language, the largest such."""

    def right(lead: int) -> int:
        return sum(_code(text, Thresholds(over_usual=lead)) == code for text, code in foreign)

    return max(reversed(_LEADS), key=right)


def fit() -> Thresholds:
    texts = [(Evidence(pair.a), pair.codes[0]) for pair in detection_sets.translations(0)[::_EVERY]]
    in_latin = [(text, code) for text, code in texts if text.script == LATIN]
    in_others = [(text, code) for text, code in texts if text.script != LATIN]
    thresholds = Thresholds(fit_over_english(in_latin), over_usual=fit_over_usual(in_others))
    return replace(thresholds, over_rivals=fit_over_rivals(in_latin, thresholds))


if __name__ == "__main__":
    print(fit())
