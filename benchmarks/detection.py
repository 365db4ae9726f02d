"""Measures language detection on data that it was not fitted on. It needs no network.

python -m benchmarks.detection [TABLE ...]
"""

from collections import Counter
from collections.abc import Iterable

from benchmarks.command_line import chosen_tables
from benchmarks.figures import publish
from corpora import detection_sets
from corpora.detection_sets import ENGLISH, KnownPair
from semsim.lang.common.prose import LATIN
from semsim.lang.detection import Evidence, codes_of

_LENGTHS = {"1 or 2": 2, "3 to 5": 5, "6 to 10": 10, "more": float("inf")}
"""The greatest number of words in each class of length."""

_OUTCOMES = ("right", "`xx`", "another", "English")
_EVERY = 3
"""Only every third pair of the large sets is read, to save time."""


def false_alarms() -> None:
    """Count the pairs of English sets that are not read as English, by the script that did it."""
    rows = []
    for name, pairs in detection_sets.english("dev").items():
        flagged: Counter[bool] = Counter()
        for pair in pairs:
            texts = [Evidence(pair.a), Evidence(pair.b)]
            if set(codes_of(texts)) != {ENGLISH}:
                flagged[all(text.script == LATIN for text in texts)] += 1
                print(f"{name}: {pair.a[:70]!r} and {pair.b[:70]!r}")
        rows.append([name, f"{len(pairs):,}", str(flagged[True]), str(flagged[False])])
    head = ["English set", "pairs", "not read as English, Latin script", "has another script"]
    publish("false-alarms", head, rows)


def _outcome(found: str, right: str) -> str:
    if found == right:
        return "right"
    return {"xx": "`xx`", ENGLISH: "English"}.get(found, "another")


def _length_of(string: str) -> str:
    return next(name for name, most in _LENGTHS.items() if len(string.split()) <= most)


def _rows(title: str, pairs: Iterable[KnownPair], by_length: bool = True) -> list[list[str]]:
    """Return the shares of the outcomes for the texts that are not English."""
    groups: dict[tuple[str, str], Counter[str]] = {}
    for pair in pairs:
        texts = [Evidence(pair.a), Evidence(pair.b)]
        found = codes_of(texts)
        for string, text, code, right in zip(pair[:2], texts, found, pair.codes, strict=True):
            if right == ENGLISH:
                continue
            script = "Latin" if text.script == LATIN else "other"
            length = "any"
            if by_length and text.script == LATIN:
                length = _length_of(string)
            groups.setdefault((script, length), Counter())[_outcome(code, right)] += 1
    order = [*_LENGTHS, "any"]
    rows = []
    for script, length in sorted(groups, key=lambda group: (group[0], order.index(group[1]))):
        counts = groups[script, length]
        shares = [f"{counts[outcome] / counts.total():.1%}" for outcome in _OUTCOMES]
        rows.append([title, script, length, f"{counts.total():,}", *shares])
    return rows


def hits() -> None:
    rows = [
        *_rows("NTREX and Tatoeba, beside English", detection_sets.translations(1)[::_EVERY]),
        *_rows("STS-B test and PAWS, both texts", detection_sets.within_one_language()[::_EVERY]),
        *_rows("Tokenised, beside English", detection_sets.tokenised(), by_length=False),
    ]
    publish("detected", ["set", "script", "words", "texts", *_OUTCOMES], rows)


TABLES = {"false-alarms": false_alarms, "hits": hits}

if __name__ == "__main__":
    for table in chosen_tables(__doc__, TABLES):
        TABLES[table]()
