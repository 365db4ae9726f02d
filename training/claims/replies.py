"""Replies to questions as claims: the reply is the source, and the reference must follow."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpora import source_sets
from semsim.networks.reader_input import ANSWER, contexts_of
from training.claims.example import ABSENT, BACKED, CONTRADICTED, UNBACKED, claim, marked
from training.reader.example import UNKNOWN, Example, Side

_ASSERTIONS = (
    *("{}", "{}", "{}.", "The answer is {}.", "It's {}.", "I believe it is {}.", "Answer: {}"),
    "Good question! From what I can tell, that would be {}. Let me know if you need more.",
    "Based on the information given, the correct answer is {}.",
)
_CORRECTIONS = (
    *("{}, not {}.", "It is {} rather than {}.", "{1} is a common guess, but it is really {0}."),
    *("Not {1}. It is {0}.", "Many people think it is {1}. The right answer is {0}."),
    "At first I thought {1}, but on checking, the answer is {0}.",
)
_HEDGES = (
    *("Either {} or {}.", "{} or {}", "It could be {}, or it might be {}."),
    *("I am not sure whether it is {} or {}.", "Some say {}, others {}. It is hard to tell."),
    "Possibly {}, though {} is just as likely.",
)
_DENIALS = (
    *("It is not {}.", "Definitely not {}.", "The answer isn't {}.", "It can't be {}."),
    *("I don't know, but it wasn't {}.", "Anything but {}.", "{} is the wrong answer."),
)
_REFUSALS = (
    *("I don't know.", "Sorry, I can't help with that.", "Unknown", "It depends."),
    *("The text does not say.", "There is not enough information to answer this question."),
)
_YES = ("Yes", "Yes.", "yes", "Yes, indeed.", "Correct.", "True", "Absolutely.", "That's right.")
_NO = ("No", "No.", "no", "No, not at all.", "Nope.", "False", "Certainly not.", "I'm afraid not.")


def _rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


def _example(question: str, reference: str, reply: str, verdict: str, fault: str = "") -> Example:
    """`fault` is the part of the reply that stands in the reference's place."""
    replied, wanted = (
        Side.of(reply, 0 if fault or verdict != UNBACKED else UNKNOWN),
        Side.of(reference, 0),
    )
    if fault:
        start = reply.index(fault)
        replied.mark(replied.within(start, start + len(fault)))
    if verdict != BACKED:
        marked(wanted)
    made = claim(replied, wanted, verdict)
    return replace(made, task=ANSWER, contexts=contexts_of(ANSWER, question, None))


def _variations(
    question: str, reference: str, right: str, wrong: str, statement: str, rng: random.Random
) -> Iterator[Example]:
    for frame in (rng.choice(_ASSERTIONS), statement):
        yield _example(question, reference, frame.format(right), BACKED)
        yield _example(question, reference, frame.format(wrong), CONTRADICTED, wrong)
    frame = rng.choice(_CORRECTIONS)
    yield _example(question, reference, frame.format(right, wrong), BACKED)
    faulty = [
        (frame.format(wrong, right), CONTRADICTED, wrong),
        (rng.choice(_HEDGES).format(*rng.sample([right, wrong], 2)), ABSENT, wrong),
        (statement.format(" or ".join(rng.sample([right, wrong], 2))), ABSENT, wrong),
        (rng.choice(_DENIALS).format(right), CONTRADICTED, ""),
        (rng.choice(_REFUSALS), ABSENT, ""),
    ]
    for reply, verdict, fault in rng.sample(faulty, 2):
        yield _example(question, reference, reply, verdict, fault)


def written_replies(rng: random.Random) -> Iterator[Example]:
    for question, first, others, wrong, statement in _rows("questions.tsv") * 2:
        forms = [first, *others.split("|")]
        reference = first if rng.random() < 0.7 else rng.choice(forms)
        right, rival = rng.choice(forms), rng.choice(wrong.split("|"))
        asked = rng.choice([question, question, question.lower().rstrip("?"), ""])
        yield from _variations(asked, reference, right, rival, statement, rng)
    for question, truth, *statements in _rows("yes_or_no.tsv"):
        for reference in (truth, rng.choice(["Yes", "No"])):
            for words, statement, said in zip((_YES, _NO), statements, ("yes", "no"), strict=True):
                verdict = BACKED if said == reference.lower() else CONTRADICTED
                word = rng.choice(words)
                yield _example(rng.choice([question, ""]), reference, word, verdict, word)
                reply = rng.choice([statement, f"{said.title()}. {statement}"])
                yield _example(question, reference, reply, verdict)
        yield _example(question, truth, rng.choice([*_REFUSALS, "Maybe, maybe not."]), ABSENT)


def evasions(rng: random.Random) -> Iterator[tuple[str, str, str, bool]]:
    """Hedges, denials and corrections, which NQ301 lacks, for questions that were not learnt."""
    rows = [row for row in source_sets.nq301("dev") if not row.accepted and len(row.answer) < 30]
    for question, (right, *_), wrong, _ in rows:
        frames = [rng.choice(_HEDGES + _DENIALS), rng.choice(_CORRECTIONS + _ASSERTIONS)]
        for frame, is_right in zip(frames, (False, True), strict=True):
            yield question, right, frame.format(right, wrong.rstrip(".")), is_right
