"""Real replies and summaries, cut into claims and evidence as the product cuts them."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from corpora import natural_sets, source_sets
from corpora.natural_sets import Case
from semsim.networks.reader_input import ANSWER
from semsim.pipeline.tasks.answer.task import Answer
from semsim.pipeline.tasks.support.task import Support
from training.claims import reading
from training.claims.example import BACKED, UNBACKED, marked
from training.claims.reading import NARROW_SUPPORT, WIDE_SUPPORT, ReadClaim
from training.reader.edits import edits_of
from training.reader.example import Example, LabelledSide, differing

_RIGHT_PER_WRONG = {"qa": 2.0, "summary": 3.5, "data2txt": 1.3}
"""For each of RAGTruth's tasks, how many supported claims a balanced sample has for each other."""
_PROSE_TASKS = ("qa", "summary")
_SENTENCES_READ_WIDELY = 2 / 3
"""The share of the replies whose sentences get wide evidence in `ragtruth_sentences`."""
_ACCEPTED_PER_REJECTED = 1.3
"""How many of EVOUNA's accepted replies are taken for each rejected one."""
_EDITED_SUMMARIES = 700
"""How many supported sentences are drawn to be edited."""
_ALSO_RIGHT = 0.6
"""The share of the faulty claims that are followed by their right version."""
_LONGEST_DEFACTO_SOURCE = 2200
"""In characters. Summaries of sources that are this long or longer are left out."""
_TRUST_IN_UNLIKE_ANSWERS = 0.5  # accepted with no word of the reference, from knowledge alone


class JudgedClaims(NamedTuple):
    """Claims that people found unsupported, as examples, and those that they let pass."""

    wrong: list[Example]
    right: list[ReadClaim]


class ReadReplies(NamedTuple):
    """The replies of one of RAGTruth's tasks."""

    claims: dict[Support, JudgedClaims]
    """At each width of evidence."""
    sentences: list[Example]


@cache
def _read_ragtruth(task: str) -> ReadReplies:
    """Return all that is made of a task's replies, since each is slow to encode."""
    rng = random.Random(0)
    claims = {support: JudgedClaims([], []) for support in (NARROW_SUPPORT, WIDE_SUPPORT)}
    sentences = []
    for case in reading.parsed(natural_sets.ragtruth("train", task)):
        pair = reading.pair_of(case, WIDE_SUPPORT)
        for support, judged in claims.items():
            for claim in reading.claims_in(pair, support):
                claimed = claim.side(case.spans)
                if any(claimed.changed[position] for position in claimed.content):
                    judged.wrong.append(claim.example(claimed, UNBACKED))
                elif not any(claimed.changed):
                    judged.right.append(claim)
        if task in _PROSE_TASKS:
            support = WIDE_SUPPORT if rng.random() < _SENTENCES_READ_WIDELY else NARROW_SUPPORT
            sentences += reading.every_sentence(pair, support, case.spans)
    return ReadReplies(claims, sentences)


def ragtruth(rng: random.Random) -> Iterator[Example]:
    """Yield every claim, once with narrow evidence and once with wide."""
    for task in _RIGHT_PER_WRONG:
        for wrong, right in _read_ragtruth(task).claims.values():
            yield from wrong
            yield from (claim.example(claim.side(), BACKED) for claim in right)


def ragtruth_balanced(rng: random.Random) -> Iterator[Example]:
    """Yield the rare unsupported claims twice, each time beside a sample of the others."""
    for task, ratio in _RIGHT_PER_WRONG.items():
        wrong, right = _read_ragtruth(task).claims[NARROW_SUPPORT]
        for _ in range(2):
            yield from wrong
            for claim in rng.sample(right, int(ratio * len(wrong))):
                yield claim.example(claim.side(), BACKED)


def ragtruth_sentences(rng: random.Random) -> Iterator[Example]:
    """Yield every sentence of the answers and summaries, whether it is a claim or not."""
    for task in _PROSE_TASKS:
        yield from _read_ragtruth(task).sentences


def edited_summaries(rng: random.Random) -> Iterator[Example]:
    """Yield supported sentences of real summaries with one edit, and often without it."""
    supported = _read_ragtruth("summary").claims[NARROW_SUPPORT].right
    for claim in rng.sample(supported, _EDITED_SUMMARIES):
        text = claim.pair.b.part(claim.passage.b)
        edits = [edit for edit in edits_of(text, rng, 2) if edit.logic == "contradiction"]
        if not edits:
            continue
        edit = edits[0]
        claimed = LabelledSide.of(edit.applied_to(text), 0)
        _, added = differing(LabelledSide.of(text.string), claimed)
        claimed.mark(added, edit.kind)
        yield claim.example(claimed, edit.logic)
        if rng.random() < _ALSO_RIGHT:
            yield claim.example(LabelledSide.of(text.string, 0), BACKED)


def defacto(rng: random.Random) -> Iterator[Example]:
    """Yield summaries of one claim. The words that people corrected are the fault."""
    rows = natural_sets.records("defacto", "train")
    rows = [row for row in rows if len(row["source"]) < _LONGEST_DEFACTO_SOURCE]
    cases = reading.parsed(
        Case([row["source"]], row["summary"], not row["has_error"]) for row in rows
    )
    for row, case in zip(rows, cases, strict=True):
        claims = reading.claims_in(reading.pair_of(case, NARROW_SUPPORT), NARROW_SUPPORT)
        if len(claims) != 1:
            continue
        (claim,) = claims
        claimed = LabelledSide.of(case.text, 0)
        if case.is_right:
            yield claim.example(claimed, BACKED)
        elif row["corrected"]:
            corrected = LabelledSide.of(row["corrected"], 0)
            gone, _ = differing(claimed, corrected)
            claimed.mark(position for position in gone if claimed.is_content[position])
            yield claim.example(claimed, UNBACKED)
            if rng.random() < _ALSO_RIGHT:
                yield claim.example(corrected, BACKED)


def _recall(reference: str, reply: str) -> float:
    """Return the share of the reference's stems that the reply has."""
    wanted = set(LabelledSide.of(reference).stems)
    return len(wanted.intersection(LabelledSide.of(reply).stems)) / len(wanted)


def _with_nearest_reference(case: Case) -> Case:
    nearest = max(case.references, key=lambda reference: _recall(reference, case.text))
    return case._replace(references=[nearest])


def _replies(cases: Iterable[Case]) -> Iterator[Example]:
    """Yield each reply against its nearest reference, since that one decides its score."""
    task = Answer(reads_widely=False)
    for case in reading.parsed(map(_with_nearest_reference, cases)):
        claims = reading.claims_in(reading.pair_of(case, task), task)
        if not claims:
            continue
        claim = claims[0]
        if not case.is_right:
            yield claim.example(marked(claim.side()), UNBACKED, ANSWER)
            continue
        example = claim.example(claim.side(), BACKED, ANSWER)
        if _recall(case.references[0], case.text) == 0:
            example.trust = _TRUST_IN_UNLIKE_ANSWERS
        yield example


def evouna(rng: random.Random) -> Iterator[Example]:
    """Return the rejected replies, and a sample of the accepted ones.

    Most accepted replies simply hold a reference, so those that do not are preferred.
    """
    cases = list(natural_sets.evouna("train"))
    rejected = [case for case in cases if not case.is_right]
    accepted = [case for case in cases if case.is_right]

    def plainness(case: Case) -> float:
        holds_one = any(text.lower() in case.text.lower() for text in case.references)
        return rng.random() + (0.4 if holds_one else 0)

    count = int(_ACCEPTED_PER_REJECTED * len(rejected))
    return _replies(rejected + sorted(accepted, key=plainness)[:count])


def nq301(rng: random.Random) -> Iterator[Example]:
    return _replies(source_sets.nq301("train"))
