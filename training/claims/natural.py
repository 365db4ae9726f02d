"""Real replies and summaries, cut into claims and evidence as the product cuts them."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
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
from training.reader.example import Example, Side, differing

_RIGHT_PER_WRONG = {"qa": 2.0, "summary": 3.5, "data2txt": 1.3}
"""For each of RAGTruth's tasks, how many supported claims a balanced sample has for each other."""
_PROSE_TASKS = ("qa", "summary")
_SENTENCES_READ_WIDELY = 2 / 3
_ACCEPTED_PER_REJECTED = 1.3


class JudgedClaims(NamedTuple):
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
                marks = [k for k, label in enumerate(claimed.changed) if label]
                if any(claimed.is_content[k] for k in marks):
                    judged.wrong.append(claim.example(claimed, UNBACKED))
                elif not marks:
                    judged.right.append(claim)
        if task in _PROSE_TASKS:
            support = WIDE_SUPPORT if rng.random() < _SENTENCES_READ_WIDELY else NARROW_SUPPORT
            sentences += reading.every_sentence(pair, support, case.spans)
    return ReadReplies(claims, sentences)


def ragtruth(rng: random.Random) -> Iterator[Example]:
    """Return every claim, once with narrow evidence and once with wide."""
    for task in _RIGHT_PER_WRONG:
        for wrong, right in _read_ragtruth(task).claims.values():
            yield from wrong
            yield from (claim.example(claim.side(), BACKED) for claim in right)


def ragtruth_balanced(rng: random.Random) -> Iterator[Example]:
    """Return the rare unsupported claims twice, each time beside a sample of the others."""
    for task, ratio in _RIGHT_PER_WRONG.items():
        wrong, right = _read_ragtruth(task).claims[NARROW_SUPPORT]
        for _ in range(2):
            yield from wrong
            for claim in rng.sample(right, int(ratio * len(wrong))):
                yield claim.example(claim.side(), BACKED)


def ragtruth_sentences(rng: random.Random) -> Iterator[Example]:
    """Return every sentence of the answers and summaries, whether it is a claim or not."""
    for task in _PROSE_TASKS:
        yield from _read_ragtruth(task).sentences


def edited_summaries(rng: random.Random) -> Iterator[Example]:
    """Return supported sentences of real summaries with one edit, and often without it."""
    for claim in rng.sample(_read_ragtruth("summary").claims[NARROW_SUPPORT].right, 700):
        text = claim.pair.b.part(claim.passage.b)
        edits = [edit for edit in edits_of(text, rng, 2) if edit.logic == "contradiction"]
        if not edits:
            continue
        claimed = Side.of(edits[0].applied_to(text), 0)
        claimed.mark(differing(Side.of(text.string), claimed)[1], edits[0].kind)
        yield claim.example(claimed, edits[0].logic)
        if rng.random() < 0.6:
            yield claim.example(Side.of(text.string, 0), BACKED)


def defacto(rng: random.Random) -> Iterator[Example]:
    """A summary is wrong where people corrected it, and their correction is right."""
    rows = [row for row in natural_sets.records("defacto", "train") if len(row["source"]) < 2200]
    cases = reading.parsed(
        Case([row["source"]], row["summary"], not row["has_error"]) for row in rows
    )
    for row, case in zip(rows, cases, strict=True):
        found = reading.claims_in(reading.pair_of(case, NARROW_SUPPORT), NARROW_SUPPORT)
        if len(found) != 1:
            continue
        claimed = Side.of(case.text, 0)
        if case.is_right:
            yield found[0].example(claimed, BACKED)
        elif row["corrected"]:
            corrected = Side.of(row["corrected"], 0)
            claimed.mark([k for k in differing(claimed, corrected)[0] if claimed.is_content[k]])
            yield found[0].example(claimed, UNBACKED)
            if rng.random() < 0.6:
                yield found[0].example(corrected, BACKED)


def _recall(reference: str, reply: str) -> float:
    stems, given = ({form[:4] for form in Side.of(text).forms} for text in (reference, reply))
    return len(stems & given) / len(stems)


def _replies(cases: Iterable[Case]) -> Iterator[Example]:
    """Each with its nearest reference, which decides its score."""
    nearest = [
        case._replace(references=[max(case.references, key=lambda text: _recall(text, case.text))])
        for case in cases
    ]
    task = Answer(reads_widely=False)
    for case in reading.parsed(nearest):
        for claim in reading.claims_in(reading.pair_of(case, task), task)[:1]:
            wanted = claim.side()
            verdict = BACKED if case.is_right else UNBACKED
            made = claim.example(wanted if case.is_right else marked(wanted), verdict, ANSWER)
            is_a_guess = case.is_right and not _recall(case.references[0], case.text)
            yield replace(made, trust=0.5) if is_a_guess else made


def evouna(rng: random.Random) -> Iterator[Example]:
    """Most accepted replies simply hold a reference, so those that do not are preferred."""
    cases = list(natural_sets.evouna("train"))
    rejected = [case for case in cases if not case.is_right]
    accepted = [case for case in cases if case.is_right]

    def plainness(case: Case) -> float:
        holds_one = any(text.lower() in case.text.lower() for text in case.references)
        return rng.random() + (0.4 if holds_one else 0)

    return _replies(
        rejected + sorted(accepted, key=plainness)[: int(_ACCEPTED_PER_REJECTED * len(rejected))]
    )


def nq301(rng: random.Random) -> Iterator[Example]:
    rows = source_sets.nq301("train")
    return _replies(Case(row.references, row.answer, row.accepted, row.question) for row in rows)
