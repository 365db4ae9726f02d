"""Examples from errors and edits that nobody inserted."""

import random
from collections.abc import Iterable, Iterator

from benchmarks import natural_sets
from benchmarks.natural_sets import Case
from training.reader.example import UNKNOWN, Example, Side, differing

_MISTRANSLATED, _REVISED = (2.5, 4.1), (2.5, 4.3)
_TRUST_IN_RIGHT, _TRUST_IN_WRONG = 0.9, 0.8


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


def mqm(rng: random.Random) -> Iterator[Example]:
    return rated(natural_sets.against_references("train"))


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
