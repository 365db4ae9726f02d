"""Examples from the model-written replies and graded answers in corpora/written."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from corpora import miscalculations, written_sets
from corpora.natural_sets import Case
from semsim.networks.reader_input import ANSWER, contexts_of
from training.claims import reading
from training.claims.example import BACKED, UNBACKED, claim, marked
from training.reader.example import Example, LabelledSide

_READ_WIDELY = 0.8
"""The share of replies that get wide evidence, as the default model gives them."""


def distinct_sentences(replies: Iterable[Case]) -> list[Example]:
    """Return each sentence once, though most recur in every faulty version of their reply."""
    rng = random.Random(0)
    support = reading.WIDE_SUPPORT
    distinct = {}
    for case in reading.parsed(replies):
        if case.is_right:  # its faulty versions follow it, and are read at the same width
            is_wide = rng.random() < _READ_WIDELY
            support = reading.WIDE_SUPPORT if is_wide else reading.NARROW_SUPPORT
        for example in reading.every_sentence(reading.pair_of(case, support), support, case.spans):
            plain = example.plain()
            distinct[plain.a.text, plain.b.text, plain.contexts] = example
    return list(distinct.values())


@cache
def _sentences() -> list[Example]:
    return distinct_sentences(written_sets.replies("train"))


def right_sentences(rng: random.Random) -> Iterator[Example]:
    return (example for example in _sentences() if not example.differs)


def wrong_sentences(rng: random.Random) -> Iterator[Example]:
    return (example for example in _sentences() if example.differs)


def right_sums(rng: random.Random) -> Iterator[Example]:
    return iter(distinct_sentences(miscalculations.right_sums("train")))


def wrong_sums(rng: random.Random) -> Iterator[Example]:
    """Yield sentences with a wrong result. Many have a working, which must not be trusted."""
    for miscalculation in (miscalculations.slip, miscalculations.coincidence):
        sentences = distinct_sentences(miscalculations.wrong_sums("train", miscalculation))
        yield from (example for example in sentences if example.differs)


def graded(case: Case) -> Example:
    """Return a whole reply as the source from which its reference answer must follow."""
    reply, wanted = LabelledSide.of(case.text), LabelledSide.of(case.references[0], 0)
    if case.is_right:
        example = claim(reply, wanted, BACKED)
    else:
        example = claim(reply, marked(wanted), UNBACKED)
    return replace(example, task=ANSWER, contexts=contexts_of(ANSWER, case.question, None))


def graded_answers(rng: random.Random) -> Iterator[Example]:
    return map(graded, written_sets.answers("train"))
