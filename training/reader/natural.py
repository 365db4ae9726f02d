"""Examples from errors and edits that nobody inserted."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from corpora import more_sets, natural_sets
from corpora.natural_sets import Case, RatedRow
from training.reader.example import ENGLISH, Example, Languages, differing, sides_of

# The ranges of scores for a translation with a major error, and for an edit of content.
_MISTRANSLATED = (2.5, 4.1)
_REVISED = (2.5, 4.3)
_TRUST_IN_RIGHT = 0.9  # raters overlook some errors
_TRUST_IN_WRONG = 0.8  # and an error against the source may not show against a reference
_VOTES = {"Major": 0.4, "Minor": 0.12}
"""What one rater's mark adds to a word's label."""
_REFERENCES_PER_TRANSLATION = 2
"""At most this many other translations of its segment are drawn as references."""


def rated(cases: Iterable[Case], languages: Languages = ENGLISH) -> Iterator[Example]:
    """Yield translations with a clear verdict.

    Only the translation has marks, so the reference's unshared words are left open.
    """
    for case in cases:
        (reference,) = case.references
        if case.is_right:
            yield Example.same(reference, case.text, _TRUST_IN_RIGHT, languages)
            continue
        a, b = sides_of(reference, case.text, 0, languages)
        a.doubt_words_not_in(b)
        b.doubt(b.within_any(case.doubted))
        b.mark(
            position
            for position in b.within_any(case.spans)
            if b.is_content[position] or b.forms[position] not in a.forms
        )
        yield Example(a, b, True, _MISTRANSLATED, trust=_TRUST_IN_WRONG)


def disputed(
    rows: Iterable[tuple[RatedRow, str]], languages: Languages = ENGLISH
) -> Iterator[Example]:
    """Yield translations without a clear verdict. A word's label is the raters' weighted vote."""
    for row, reference in rows:
        if natural_sets.rated(row, reference):
            continue
        a, b = sides_of(reference, row["text"], 0, languages)
        a.doubt_words_not_in(b)
        for error in chain.from_iterable(natural_sets.accuracy_errors(row)):
            if error.span:
                vote = _VOTES.get(error.severity, 0)
                for position in b.within(*error.span):
                    b.changed[position] = min(b.changed[position] + vote, 1)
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
        passed = [text for text, row in translations.items() if natural_sets.is_passed(row)]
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
    return rated(natural_sets.rated_cases(paired))


def mqm_peers_disputed(rng: random.Random, year: int) -> Iterator[Example]:
    """Return the disputed translations, each against about one other translation."""
    paired = _with_peers(_chinese_to_english(year), rng)
    return disputed(paired[::_REFERENCES_PER_TRANSLATION])


def revisions(rng: random.Random) -> Iterator[Example]:
    """Yield authors' edits. In one of content, the content words that came or went are marked."""
    for case in natural_sets.edits("train"):
        (before,) = case.references
        if case.is_right:
            yield Example.same(before, case.text)
            continue
        a, b = sides_of(before, case.text, 0)
        gone, added = differing(a, b)
        a.doubt(gone)
        a.mark(a.new_content(gone, b))
        b.doubt(added)
        b.mark(b.new_content(added, a))
        yield Example(a, b, True, _REVISED, trust=_TRUST_IN_WRONG)
