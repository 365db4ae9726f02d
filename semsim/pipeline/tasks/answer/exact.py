"""Compares a reply with its reference where both name an option, or both give one number.

Such a comparison may fail a reply. It passes one only if the reply says nothing else; otherwise it
says what the network must read to confirm that the reply commits to that answer.
"""

import math
import re
from typing import NamedTuple

from semsim.core.difference import CRITICAL, Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.wording import quote
from semsim.pipeline.tasks.answer.final_answer import FinalAnswer, final_answer
from semsim.pipeline.tasks.answer.options import Question, choice, multiple_choice
from semsim.pipeline.tasks.answer.results import lone_number

_MOST_SAID_WITHOUT_A_NUMBER = 12
"""Up to this, a reply may say “twice” or “none”, or name the things one by one."""
_NEAR = 0.1
"""Whether a number this near will do depends on the question, so the network judges it."""
_WORDLIKE = re.compile(r"(?<![\\\w])\w")
"""Matches neither punctuation nor a LaTeX command."""


class Ruling(NamedTuple):
    fault: Change | None
    """None if the reply is the reference in another form. In its reason, B is the reply."""
    unless: ParsedPair | None = None
    """The fault stands only if, of these two texts, the first does not give the second."""


def ruling(texts: ParsedPair, said: list[int], wanted: list[int]) -> Ruling | None:
    """Return what is exact about the words `said` of the reply, A, and `wanted` of B, if any is."""
    given = final_answer(texts.a, said, texts.language)
    expected = final_answer(texts.b, wanted, texts.language_of_b)
    if question := multiple_choice(texts.question):
        return _on_options(texts, question, said, given, wanted, expected)
    if not expected:
        return None
    return (given and _on_numbers(texts, given, expected)) or _on_a_missing_number(texts, expected)


def _on_options(
    texts: ParsedPair,
    question: Question,
    said: list[int],
    given: FinalAnswer | None,
    wanted: list[int],
    expected: FinalAnswer | None,
) -> Ruling | None:
    cues = texts.language.cues.answers
    chosen = given and choice(given.string, question, cues)
    right = expected and choice(expected.string, question, cues)
    if not right or right.by_label != right.by_text:
        if not (given and chosen and chosen.by_label == chosen.by_text):
            return None
        # The reference words its option otherwise, and a bare letter says nothing to the network.
        reason = f"B chooses option {chosen.by_label}, not {quote(texts.b, tuple(wanted))}"
        reading = _reading(texts, chosen.by_label.text, texts.b.part(wanted), question.stem)
        return Ruling(_denial("replacement", given, wanted, reason), reading)
    option = right.by_label
    lack = Change("addition", (), tuple(wanted), reason=f"B does not choose option {option}")
    if not (given and chosen):
        reply = texts.a.part(said)
        if any(word.form.rstrip(".") == option.label and word.pos != "DET" for word in reply.words):
            spelt_out = f"{option.label}) {option.text}"
            return Ruling(lack, _reading(texts, reply, spelt_out, texts.question))
        # Without the options, or the network finds the answer in the question itself.
        return Ruling(lack, _reading(texts, reply, option.text, question.stem))
    if chosen == right:
        return _confirmed(texts, given, given.string, lack)
    if chosen.by_label == chosen.by_text:
        reason = f"B chooses option {chosen.by_label}, not {option}"
    else:
        reason = (
            f"B names option {chosen.by_label.label} but says “{chosen.by_text.text}”; "
            f"the answer is {option}"
        )
    return Ruling(_denial("replacement", given, wanted, reason))


def _on_numbers(texts: ParsedPair, given: FinalAnswer, expected: FinalAnswer) -> Ruling | None:
    result = lone_number(given.string, texts.language)
    right = lone_number(expected.string, texts.language_of_b)
    if not (result and right):
        return None
    if result.quantity.equals(right.quantity):
        if result.counts_otherwise_than(right):  # only the network knows pills from bottles
            return None
        reason = f"B does not give “{right.written}” as its answer"
        lack = Change("addition", (), tuple(expected.words), reason=reason)
        return _confirmed(texts, given, result.written, lack)
    if not given.is_marked:  # "two weeks" may be the 14 that "how many days?" asks for
        return None
    reason = f"B's result is “{result.written}”, not “{right.written}”"
    return Ruling(_denial("number", given, expected.words, reason))


def _on_a_missing_number(texts: ParsedPair, expected: FinalAnswer) -> Ruling | None:
    """Return the fault of a reply whose one number is far from a reference that is a bare number.

    The network hardly tells 7,000 from 70000.
    """
    right = lone_number(expected.string, texts.language_of_b)
    if not right or right.quantity.unit or right.quantity.value <= _MOST_SAID_WITHOUT_A_NUMBER:
        return None
    given = [quantity for quantity in texts.language.quantities(texts.a) if not quantity.is_loose]
    if len(given) != 1:
        return None
    (only,) = given
    is_near = math.isclose(only.value, right.quantity.value, rel_tol=_NEAR)
    may_be_converted = only.unit and not only.unit.is_money  # the question may name another unit
    if only.equals(right.quantity) or is_near or may_be_converted or only.is_in_code:
        return None
    words = tuple(word.position for word in only.phrase)
    reason = f"B says {quote(texts.a, words)}, not “{right.written}”"
    return Ruling(Change("number", words, tuple(expected.words), severity=CRITICAL, reason=reason))


def _confirmed(texts: ParsedPair, given: FinalAnswer, answer: str, otherwise: Change) -> Ruling:
    """Return a pass if the answer stands alone, and otherwise what the network must confirm.

    It cannot tell that ¾ is 0.75, so it is asked about the reply's own spelling.
    """
    others = set(given.closing).difference(given.words)
    if not any(_WORDLIKE.search(texts.a.words[position].form) for position in others):
        return Ruling(None)
    return Ruling(otherwise, _reading(texts, texts.a.part(given.closing), answer, texts.question))


def _denial(kind: str, given: FinalAnswer, wanted: list[int], reason: str) -> Change:
    return Change(kind, tuple(given.words), tuple(wanted), severity=CRITICAL, reason=reason)


def _reading(texts: ParsedPair, reply: Text | str, answer: Text | str, question: str) -> ParsedPair:
    a, b = (
        language.parse([text])[0] if isinstance(text, str) else text
        for text, language in zip((reply, answer), texts.pipeline.languages, strict=True)
    )
    return ParsedPair(a, b, texts.pipeline, question=question)
