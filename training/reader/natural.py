"""Examples from errors and edits that nobody inserted."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, starmap
from typing import Any

from corpora import more_sets, natural_sets
from corpora.natural_sets import Case
from training.reader.example import UNKNOWN, Example, Side, differing

# The ranges of scores for a translation with a major error, and for an edit of content.
_MISTRANSLATED = (2.5, 4.1)
_REVISED = (2.5, 4.3)
_TRUST_IN_RIGHT = 0.9  # raters overlook some errors
_TRUST_IN_WRONG = 0.8  # and an error against the source may not show against a reference
_VOTES = {"Major": 0.4, "Minor": 0.12}
"""What one rater's mark adds to a word's label."""
_REFERENCES_PER_TRANSLATION = 2

RatedRow = dict[str, Any]


def rated(cases: Iterable[Case], languages: tuple[str, str] = ("en", "en")) -> Iterator[Example]:
    """Only the translation has marks, so the reference's unshared words are left open."""
    for case in cases:
        (reference,) = case.references
        if case.is_right:
            yield Example.same(reference, case.text, _TRUST_IN_RIGHT, languages)
            continue
        a, b = Side.of(reference, 0, languages[0]), Side.of(case.text, 0, languages[1])
        a.changed = [0 if form in b.forms else UNKNOWN for form in a.forms]
        for position in (k for span in case.doubted for k in b.within(*span)):
            b.changed[position] = UNKNOWN
        marked = [k for span in case.spans for k in b.within(*span)]
        b.mark([k for k in marked if b.is_content[k] or b.forms[k] not in a.forms])
        yield Example(a, b, True, _MISTRANSLATED, trust=_TRUST_IN_WRONG)


def disputed(
    rows: Iterable[tuple[RatedRow, str]], languages: tuple[str, str] = ("en", "en")
) -> Iterator[Example]:
    """Where the raters give no verdict, each word's label is their weighted vote."""
    for row, reference in rows:
        if natural_sets.rated(row, reference):
            continue
        a, b = Side.of(reference, 0, languages[0]), Side.of(row["text"], 0, languages[1])
        a.changed = [0 if form in b.forms else UNKNOWN for form in a.forms]
        for kind, severity, *span in chain(*natural_sets.accuracy_errors(row)):
            if "Omission" not in kind and None not in span:
                for position in b.within(*span):
                    b.changed[position] = min(b.changed[position] + _VOTES.get(severity, 0), 1)
        if any(b.changed):
            yield Example(a, b, trust=_TRUST_IN_WRONG)


def mqm_disputed(rng: random.Random) -> Iterator[Example]:
    return disputed(natural_sets.rows_with_references("train"))


def mqm(rng: random.Random) -> Iterator[Example]:
    return rated(natural_sets.against_references("train"))


def _with_peers(rows: Iterable[RatedRow], rng: random.Random) -> list[tuple[RatedRow, str]]:
    """Return each translation with references: others of its segment that the raters passed."""
    segments: dict[tuple[str, int], dict[str, RatedRow]] = defaultdict(dict)
    for row in rows:
        segments[row["doc"], row["segment"]][row["text"]] = row
    paired = []
    for translations in segments.values():
        cases = (natural_sets.rated(row, "") for row in translations.values())
        passed = [case.text for case in cases if case and case.is_right]
        for text, row in translations.items():
            peers = [peer for peer in passed if peer != text]
            count = min(_REFERENCES_PER_TRANSLATION, len(peers))
            paired += [(row, reference) for reference in rng.sample(peers, count)]
    return paired


def _chinese_to_english(year: int) -> list[RatedRow]:
    if year == 2020:
        return natural_sets.records("mqm-zh-en", "train")
    return more_sets.records("mqm23-zh-en")


def mqm_peers(rng: random.Random, year: int) -> Iterator[Example]:
    """Return translations against other translations, where the raters give a verdict."""
    paired = _with_peers(_chinese_to_english(year), rng)
    return rated(filter(None, starmap(natural_sets.rated, paired)))


def mqm_peers_disputed(rng: random.Random, year: int) -> Iterator[Example]:
    """Return the disputed translations, each against about one other translation."""
    paired = _with_peers(_chinese_to_english(year), rng)
    return disputed(paired[::_REFERENCES_PER_TRANSLATION])


def revisions(rng: random.Random) -> Iterator[Example]:
    for (before,), after, is_right, *_ in natural_sets.edits("train"):
        if is_right:
            yield Example.same(before, after)
            continue
        a, b = Side.of(before, 0), Side.of(after, 0)
        for side, other, edited in zip((a, b), (b, a), differing(a, b), strict=True):
            for position in edited:
                side.changed[position] = UNKNOWN
            side.mark(
                [k for k in edited if side.is_content[k] and side.forms[k] not in other.forms]
            )
        yield Example(a, b, True, _REVISED, trust=_TRUST_IN_WRONG)
