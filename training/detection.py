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

_COST_OF_A_WRONG_PARSER = 10
"""How much worse it is to download and use another language's parser than to use none."""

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
    sets = detection_sets.english("train").values()
    distinct = {pair.a: pair.b for pairs in sets for pair in pairs}  # many answers share an A
    english = [[Evidence(a), Evidence(b)] for a, b in distinct.items()]
    suspects = [
        texts
        for texts in english
        if all(text.script == LATIN for text in texts) and _is_flagged(texts, Thresholds(0))
    ]

    def cost(lead: int) -> float:
        thresholds = Thresholds(over_english=lead)
        false_alarms = sum(_is_flagged(texts, thresholds) for texts in suspects) / len(english)
        misses = sum(_code(text, thresholds) == "en" for text, _ in foreign) / len(foreign)
        return _COST_OF_A_FALSE_ALARM * false_alarms + misses

    return min(_LEADS, key=cost)


def _is_flagged(texts: Sequence[Evidence], thresholds: Thresholds) -> bool:
    return set(codes_of(texts, thresholds)) != {"en"}


def fit_over_rivals(foreign: Labelled, thresholds: Thresholds) -> int:
    """Return the lead with the least cost of wrong parsers and of texts without their language."""

    def cost(lead: int) -> int:
        tried = replace(thresholds, over_rivals=lead)
        wrong = [found for text, code in foreign if (found := _code(text, tried)) != code]
        return sum(_COST_OF_A_WRONG_PARSER if _needs_a_parser(found) else 1 for found in wrong)

    return min(_LEADS, key=cost)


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
