"""The verdicts that follow from what a reply ends up answering, with no network."""

import math
from typing import NamedTuple

from semsim.core.difference import CRITICAL, MAJOR, Change
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.differences.wording import quote
from semsim.runtime.caching import remembered
from semsim.tasks.answering.excerpt import Excerpt
from semsim.tasks.answering.final_answer import Answers, final_answers
from semsim.tasks.answering.guesses import guesses, is_among_those_asked_for
from semsim.tasks.answering.options import Choice, Option, Question
from semsim.tasks.answering.results import numbers_of

_MOST_SAID_WITHOUT_A_NUMBER = 12
"""Up to this, a reply may say “twice” or “none”, or name the things one by one."""
_NEAR = 0.1
"""Whether a number this near will do depends on the question, so the network judges it."""


class Ruling(NamedTuple):
    fault: Change | None = None
    """None if the reply is right."""
    reason: str = ""
    """The fault in a sentence. As for the user, B is the reply."""
    unless: TextPair | None = None
    """The fault stands only if, of these two texts, the first does not give the second."""


@remembered
def ruling(texts: TextPair) -> Ruling | None:
    """None where only the meaning of the words can tell."""
    answers = final_answers(texts)
    return (
        _on_declining(answers)
        or _on_options(answers, texts)
        or _on_guesses(answers, texts.question)
        or _on_results(answers)
        or _on_a_missing_number(answers)
        or _on_a_list(answers, texts.question)
    )


def _on_declining(answers: Answers) -> Ruling | None:
    reply, reference = answers.reply, answers.reference
    if reply.declines and reference.declines:
        return Ruling()
    if reply.declines:
        fault = Change("addition", (), reference.words.positions)
        return Ruling(fault, f"B declines to answer, where A gives {_quoted(reference.words)}")
    if reference.declines and reference.words.string.lower() not in reply.words.string.lower():
        reason = f"B says {_quoted(reply.words)}, where A says that there is no answer"
        return _fault("replacement", reply.words, reference.words, reason)
    return None


def _on_options(answers: Answers, texts: TextPair) -> Ruling | None:
    reply, reference, question = answers.reply.words, answers.reference.words, answers.choices
    if not question:
        return None
    right, chosen = answers.reference.choice, answers.reply.choice
    if not right or right.is_mismatched:
        return _on_a_reworded_reference(chosen, reference, question, texts) if chosen else None
    expected = _listed(right.options)
    if not chosen:
        fault = Change("addition", (), reference.positions)
        spelt_out = _parsed(" and ".join(own.text for own in sorted(right.options)), texts)
        unless = TextPair(reply.part, spelt_out, texts.pipeline, question=question.stem)
        return Ruling(fault, f"B does not choose option {expected}", unless)
    if chosen.is_mismatched:
        (label,), (text,) = chosen.by_label, chosen.by_text
        reason = f"B names option {label.label} but says “{text.text}”; the answer is {expected}"
        return _fault("replacement", chosen.clause, reference, reason)
    if chosen.options == right.options:
        return Ruling()
    reason = f"B chooses option {_listed(chosen.options)}, not {expected}"
    if chosen.options > right.options:
        reason = f"B names {len(chosen.options)} options, not only {expected}"
    severity = MAJOR if chosen.options & right.options else CRITICAL
    return _fault("replacement", chosen.clause, reference, reason, severity)


def _on_a_reworded_reference(
    chosen: Choice, reference: Excerpt, question: Question, texts: TextPair
) -> Ruling | None:
    """A bare letter says nothing to the network, so it reads that option's text."""
    if len(chosen.options) > 1 or chosen.by_text:
        return None
    (option,) = chosen.options
    reason = f"B chooses option {option}, not {_quoted(reference)}"
    spelt_out = _parsed(option.text, texts)
    unless = TextPair(spelt_out, reference.part, texts.pipeline, question=question.stem)
    return _fault("replacement", chosen.clause, reference, reason)._replace(unless=unless)


def _on_guesses(answers: Answers, question: str) -> Ruling | None:
    reply, reference = answers.reply.words, answers.reference
    wanted = reference.result.words if reference.result else reference.words
    if not (rivals := guesses(reply, wanted, question)):
        return None
    span = reply.after(rivals[0].positions[0] - 1).before(rivals[-1].positions[-1] + 1)
    reason = f"B offers {len(rivals)} guesses, {_quoted(span)}, instead of one answer"
    return _fault("replacement", span, wanted, reason, MAJOR)


def _on_results(answers: Answers) -> Ruling | None:
    result, expected = answers.reply.result, answers.reference.result
    if not (result and expected):
        return None
    if result.quantity.equals(expected.quantity):
        return None if result.sentence.main_part().is_negated else Ruling()
    reason = f"B's result is “{result.written}”, not “{expected.written}”"
    return _fault("number", result.words, expected.words, reason)


def _on_a_missing_number(answers: Answers) -> Ruling | None:
    """A reference that is a bare number is not given by a reply with no number near it."""
    reply, expected = answers.reply.words, answers.reference.result
    if not expected or expected.quantity.unit or expected.value <= _MOST_SAID_WITHOUT_A_NUMBER:
        return None
    given = reply.language.quantities(reply.part)
    if expected.written in reply.string or any(
        own.equals(expected.quantity)
        or math.isclose(own.value, expected.value, rel_tol=_NEAR)
        or (own.unit and not own.unit.is_money)  # the question may name another unit
        for own in given
    ):
        return None
    if len(numbers := numbers_of(reply)) == 1:
        reason = f"B says “{numbers[0].written}”, not “{expected.written}”"
        return _fault("number", numbers[0].words, expected.words, reason)
    fault = Change("addition", (), expected.words.positions)
    return Ruling(fault, f"B does not give “{expected.written}” as its answer")


def _on_a_list(answers: Answers, question: str) -> Ruling | None:
    """The network takes a bare list for guesses, even where the question asks for one."""
    is_listed = is_among_those_asked_for(answers.reply.words, answers.reference.words, question)
    return Ruling() if is_listed else None


def _fault(
    kind: str, given: Excerpt, wanted: Excerpt, reason: str, severity: str = CRITICAL
) -> Ruling:
    return Ruling(Change(kind, given.positions, wanted.positions, severity=severity), reason)


def _quoted(words: Excerpt) -> str:
    return quote(words.text, words.positions)


def _listed(options: frozenset[Option]) -> str:
    return " and ".join(map(str, sorted(options)))


def _parsed(string: str, texts: TextPair) -> Text:
    return texts.language.parse([string])[0]
