"""Names and other words that only one text has, or that were replaced."""

import numpy as np

from semsim import resources
from semsim.core.difference import CRITICAL, MAJOR, MINOR, Change
from semsim.core.text import Word
from semsim.core.vectors import unit_rows
from semsim.lang.common.rules.sides import LanguageSide
from semsim.lang.common.spelling import likeness
from semsim.runtime.caching import load_once

FILE = resources.PACKAGE_DATA / "multilingual_words.npy"

_LEAST_MINOR, _LEAST_SERIOUS = 0.25, 0.4
"""Odds for each word of the two texts. Chosen on DEMETR train."""
_SURELY_KEPT = 0.9
_CLASSES = ("PROPN", "VERB", "ADJ", "ADV")
_LONGEST_GAP = 3


def suspects(side: LanguageSide) -> tuple[list[Word], np.ndarray]:
    """The content words that may lack a counterpart, and a row of evidence on each."""
    other = side.other
    nearest = (side.vectors @ other.vectors.T).max(axis=1)
    nearest_share = (unit_rows(side.shares) @ unit_rows(other.shares).T).max(axis=1)
    importance = np.linalg.norm(side.shares, axis=1)
    written = likeness(side.words, other.words).max(axis=1)
    words = [
        word
        for word in side.words
        if _is_free_content(side, word)
        and nearest[word.position] < _SURELY_KEPT
        and not (written[word.position] > 0.999 and word.position in side.linked)
    ]
    rows = []
    for word in words:
        k, likeliest = word.position, np.argsort(other.vectors @ side.vectors[word.position])[-2:]
        rivals = [*side.partners(word), *(other.words[n] for n in likeliest)]
        alone = max(side.alike(word, rival) for rival in rivals)
        beside = side.link_weights[max(k - 2, 0) : k + 3].mean()
        rows.append(
            [
                *(side.link_weights[k], beside, nearest[k], nearest_share[k], alone, written[k]),
                *(np.median(nearest), np.log(importance[k] / importance.mean() + 0.01)),
                *(side.language.rarity(word.lower), *(word.pos == own for own in _CLASSES)),
                *((word.pos == "PROPN") * written[k], other.link_weights.mean(), 1),
            ]
        )
    return words, np.array(rows)


@load_once
def _weights() -> np.ndarray:
    return np.load(FILE)


def _odds(side: LanguageSide) -> dict[Word, float]:
    """That a word says what the other text does not, by a logistic regression on its evidence."""
    words, evidence = suspects(side)
    return dict(zip(words, np.exp(evidence @ _weights()) if words else [], strict=True))


def unshared_words(a: LanguageSide, b: LanguageSide) -> list[Change]:
    odds = {a: _odds(a), b: _odds(b)}
    runs = {side: _runs(side, odds[side]) for side in (a, b)}
    changes = []
    for side in (a, b):
        other = side.other
        while runs[side]:
            run = runs[side].pop(0)
            if rival := next((own for own in runs[other] if _in_one_place(side, run, own)), []):
                runs[other].remove(rival)
            else:
                partners = [partner for word in run for partner in side.partners(word)]
                rival = [w for w in partners if _is_free_content(other, w)][:1]
            other.explain(rival)
            total = sum(odds[side].get(w, 0) for w in run) + sum(
                odds[other].get(w, 0) for w in rival
            )
            # The more words there are, the likelier that one looks odd by chance.
            strength = total / (len(a.words) + len(b.words))
            if strength >= _LEAST_MINOR:
                changes.append(_change(side, run, rival, strength >= _LEAST_SERIOUS))
    return changes


def _is_free_content(side: LanguageSide, word: Word) -> bool:
    return side.language.is_content(word) and word.position not in side.explained


def _change(side: LanguageSide, run: list[Word], rival: list[Word], is_serious: bool) -> Change:
    if not rival:
        kind = "omission" if side.name == "a" else "addition"
    elif all(any(word.pos == "PROPN" for word in words) for words in (run, rival)):
        kind = "entity"
    else:
        kind = "replacement"
    severity = MINOR if not is_serious else CRITICAL if kind == "entity" else MAJOR
    return side.change(kind, run, rival)._replace(graded=severity)


def _in_one_place(side: LanguageSide, run: list[Word], other: list[Word]) -> bool:
    """Whether two runs are linked, or hang from, follow or precede linked words."""
    if any(side.are_linked(x, y) for x in run for y in other):
        return True
    for step, end in ((-1, 0), (1, -1)):
        if other[end].position + step in side.linked.get(run[end].position + step, ()):
            return True
    return any(x.pos == y.pos and y.head in side.linked.get(x.head, ()) for x in run for y in other)


def _runs(side: LanguageSide, odds: dict[Word, float]) -> list[list[Word]]:
    """Stretches of suspected words, with the small words between them."""
    runs: list[list[Word]] = []
    for word in (word for word in odds if odds[word] >= 1):
        gap = side.words[runs[-1][-1].position + 1 : word.position] if runs else ()
        is_bridged = not any(w.position in side.linked and side.language.is_content(w) for w in gap)
        if runs and len(gap) <= _LONGEST_GAP and is_bridged:
            runs[-1] += [*gap, word]
        else:
            runs.append([word])
    return runs
