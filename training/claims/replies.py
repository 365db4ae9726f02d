"""Replies to questions as claims: the reply is the source, and the reference must follow."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from semsim.networks.reader_input import ANSWER, contexts_of
from training.claims.example import ABSENT, BACKED, CONTRADICTED, claim, marked
from training.reader.example import Example, LabelledSide

_ASSERTIONS = (
    "{}",
    "{}",
    "{}.",
    "The answer is {}.",
    "It's {}.",
    "I believe it is {}.",
    "Answer: {}",
    "Good question! From what I can tell, that would be {}. Let me know if you need more.",
    "Based on the information given, the correct answer is {}.",
)
_CORRECTIONS = (
    "{}, not {}.",
    "It is {} rather than {}.",
    "{1} is a common guess, but it is really {0}.",
    "Not {1}. It is {0}.",
    "Many people think it is {1}. The right answer is {0}.",
    "At first I thought {1}, but on checking, the answer is {0}.",
)
_HEDGES = (
    "Either {} or {}.",
    "{} or {}",
    "It could be {}, or it might be {}.",
    "I am not sure whether it is {} or {}.",
    "Some say {}, others {}. It is hard to tell.",
    "Possibly {}, though {} is just as likely.",
)
_DENIALS = (
    "It is not {}.",
    "Definitely not {}.",
    "The answer isn't {}.",
    "It can't be {}.",
    "I don't know, but it wasn't {}.",
    "Anything but {}.",
    "{} is the wrong answer.",
)
_REFUSALS = (
    "I don't know.",
    "Sorry, I can't help with that.",
    "Unknown",
    "It depends.",
    "The text does not say.",
    "There is not enough information to answer this question.",
)
_YES = ("Yes", "Yes.", "yes", "Yes, indeed.", "Correct.", "True", "Absolutely.", "That's right.")
_NO = ("No", "No.", "no", "No, not at all.", "Nope.", "False", "Certainly not.", "I'm afraid not.")


def _rows(name: str) -> list[list[str]]:
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


def _example(question: str, reference: str, reply: str, verdict: str, fault: str = "") -> Example:
    """Return a judged reply. `fault` is the part of it that stands in the reference's place."""
    replied = LabelledSide.of(reply, 0)
    if fault:
        start = reply.index(fault)
        replied.mark(replied.within(start, start + len(fault)))
    wanted = LabelledSide.of(reference, 0)
    if verdict != BACKED:
        marked(wanted)
    example = claim(replied, wanted, verdict)
    return replace(example, task=ANSWER, contexts=contexts_of(ANSWER, question, None))


def _variations(
    question: str, reference: str, right: str, wrong: str, statement: str, rng: random.Random
) -> Iterator[Example]:
    """Yield replies that assert, correct, hedge, deny or refuse. `statement` has a slot, `{}`."""
    for frame in (rng.choice(_ASSERTIONS), statement):
        yield _example(question, reference, frame.format(right), BACKED)
        yield _example(question, reference, frame.format(wrong), CONTRADICTED, wrong)
    correction = rng.choice(_CORRECTIONS)
    yield _example(question, reference, correction.format(right, wrong), BACKED)
    faulty = [
        (correction.format(wrong, right), CONTRADICTED, wrong),
        (rng.choice(_HEDGES).format(*rng.sample([right, wrong], 2)), ABSENT, wrong),
        (statement.format(" or ".join(rng.sample([right, wrong], 2))), ABSENT, wrong),
        (rng.choice(_DENIALS).format(right), CONTRADICTED, ""),
        (rng.choice(_REFUSALS), ABSENT, ""),
    ]
    for reply, verdict, fault in rng.sample(faulty, 2):
        yield _example(question, reference, reply, verdict, fault)


def _to_open_questions(rng: random.Random) -> Iterator[Example]:
    """Yield two draws of replies for each row of questions.tsv."""
    for question, usual_form, other_forms, wrong_answers, statement in _rows("questions.tsv") * 2:
        forms = [usual_form, *other_forms.split("|")]
        reference = usual_form if rng.random() < 0.7 else rng.choice(forms)
        right = rng.choice(forms)
        wrong = rng.choice(wrong_answers.split("|"))
        asked = rng.choice([question, question, question.lower().rstrip("?"), ""])
        yield from _variations(asked, reference, right, wrong, statement, rng)


def _to_yes_or_no_questions(rng: random.Random) -> Iterator[Example]:
    """Yield replies of one word and of a sentence for each row of yes_or_no.tsv."""
    for question, truth, affirmation, denial in _rows("yes_or_no.tsv"):
        for reference in (truth, rng.choice(["Yes", "No"])):
            for said, words, statement in (("yes", _YES, affirmation), ("no", _NO, denial)):
                verdict = BACKED if said == reference.lower() else CONTRADICTED
                word = rng.choice(words)
                yield _example(rng.choice([question, ""]), reference, word, verdict, word)
                reply = rng.choice([statement, f"{said.title()}. {statement}"])
                yield _example(question, reference, reply, verdict)
        yield _example(question, truth, rng.choice([*_REFUSALS, "Maybe, maybe not."]), ABSENT)


def written_replies(rng: random.Random) -> Iterator[Example]:
    yield from _to_open_questions(rng)
    yield from _to_yes_or_no_questions(rng)
