"""The words in which a reply ends up answering, and those in which a reference does."""

import re
from dataclasses import dataclass

from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.runtime.caching import remembered
from semsim.tasks.answering import results
from semsim.tasks.answering.excerpt import Excerpt, stems_of
from semsim.tasks.answering.options import Choice, Question, choice, multiple_choice
from semsim.tasks.answering.results import Result
from semsim.tasks.answering.retractions import last_revision
from semsim.tasks.replies import (
    CLAIM,
    DECLINE,
    FRAMING,
    SILENCE,
    ReplyPart,
    declines,
    reply_parts,
)

_SHORTEST_QUESTION, _LONGEST_BARE_ANSWER = 5, 3


@dataclass(frozen=True)
class Answered:
    """What one of the two texts answers."""

    words: Excerpt
    """Those that are judged."""
    framing: list[int]
    """Those that are no part of the answer or its working, or were taken back."""
    declines: bool = False
    result: Result | None = None
    is_worked: bool = False
    choice: Choice | None = None
    revised: tuple[int, ...] = ()
    """The words that took an earlier answer's place."""


@dataclass(frozen=True)
class Answers:
    reply: Answered
    reference: Answered
    choices: Question | None


@remembered
def final_answers(texts: TextPair) -> Answers:
    """Of the reply, A, and the reference, B."""
    choices = multiple_choice(texts.question)
    reference = _of_the_reference(texts, choices)
    return Answers(_of_the_reply(texts, reference, choices), reference, choices)


def _of_the_reference(texts: TextPair, choices: Question | None) -> Answered:
    whole = _without_traces(*texts.sides[1])
    if choices and (chosen := choice(whole, choices)):
        return Answered(whole, _others(whole), choice=chosen)
    if result := results.lone_number(whole):
        return Answered(whole, _others(whole), result=result)
    if not choices and (whole.announced() or results.is_solution(whole)):
        result = results.final_result(whole, texts.question)
        return Answered(
            result.sentence if result else whole, _others(whole), result=result, is_worked=True
        )
    has_a_verb = any(word.pos in ("VERB", "AUX") for word in whole.words)
    is_a_refusal = (
        has_a_verb and not _is_a_title(whole) and declines(reply_parts(texts.b, texts.pipeline))
    )
    return Answered(whole, _others(whole), _is_no_answer(whole) or is_a_refusal)


def _of_the_reply(texts: TextPair, reference: Answered, choices: Question | None) -> Answered:
    parts, question = reply_parts(texts.a, texts.pipeline), texts.question
    wanted = reference.result.words if reference.result else reference.words
    turn = _own_turn(_without_traces(*texts.sides[0]), parts, question)
    kept, revised = last_revision(turn, wanted, question, choices)
    parts = [part for part in parts if part.sentence.words[-1] in kept.positions]
    said = _unframed(kept, parts, wanted)
    if choices and (chosen := choice(kept, choices)):
        return Answered(chosen.clause, _others(said.joined(chosen.clause)), choice=chosen)
    if _declines(kept, parts, reference, question):
        return Answered(said, _others(said), declines=True)
    is_a_sum = reference.is_worked or results.sets_a_sum(question, kept.language)
    is_numeric = reference.result and not choices and (is_a_sum or results.is_worked(kept))
    if is_numeric and (result := results.final_result(said, question)):
        return Answered(result.sentence, _others(said), result=result)
    return Answered(said, _others(said), revised=revised)


def _without_traces(text: Text, language: Language) -> Excerpt:
    """Unless there is nothing else."""
    words = [k for block in text.blocks if block.kind != "trace" for k in block.words]
    return Excerpt(text, language, tuple(words or range(len(text.words))))


def _own_turn(reply: Excerpt, parts: list[ReplyPart], question: str) -> Excerpt:
    """Up to where, having said something, it goes on to put a question of its own."""
    asked, has_answered = stems_of(question), False
    may_ask_itself = results.sets_a_sum(question, reply.language)
    for part in parts:
        sentence, block = reply.of(part.sentence.words), part.sentence.block
        if block.kind == "trace":
            continue
        is_a_line = _SHORTEST_QUESTION <= len(sentence.words) == len(block.words)
        is_a_question = is_a_line and sentence.string.endswith("?") and not may_ask_itself
        if not (is_a_question or sentence.find(reply.cues.new_turn)):
            is_said = part.role != FRAMING or not sentence.words[-1].is_punctuation
            has_answered |= len(block.words) == 1 or (is_said and bool(sentence.stems - asked))
        elif has_answered:
            return reply.before(part.sentence.words[0])
    return reply


def _unframed(kept: Excerpt, parts: list[ReplyPart], wanted: Excerpt) -> Excerpt:
    """A bare answer can look like a heading, and one that is announced or hedged like framing."""
    framing = set[int]()
    for sentence in (kept.of(part.sentence.words) for part in parts if part.role == FRAMING):
        is_bare = (
            _names_something(sentence, set()) and len(sentence.content) <= _LONGEST_BARE_ANSWER
        )
        has_a_cue = sentence.announced() or sentence.find(kept.cues.guess)
        if not (
            is_bare or has_a_cue or results.is_worked(sentence) or sentence.stems & wanted.stems
        ):
            framing.update(sentence.positions)
    return kept.of(k for k in kept.positions if k not in framing) or kept


def _declines(kept: Excerpt, parts: list[ReplyPart], reference: Answered, question: str) -> bool:
    """Where there is no answer, a reply may go on to say what is known, but not to guess."""
    if _is_no_answer(kept) or all(block.kind == "trace" for block in kept.text.blocks):
        return True
    if not reference.declines:
        wanted = reference.words.stems
        is_given = wanted & kept.stems - stems_of(question) or wanted <= kept.stems
        return declines(parts) and not (is_given or _is_a_title(kept))
    cues, asked = kept.cues, stems_of(question)
    for part in parts:
        sentence = kept.of(part.sentence.words)
        for cue in sentence.find(cues.attempt):
            if part.role == CLAIM or _names_something(sentence.after(cue.positions[-1]), asked):
                return False
    if any(own.role in (DECLINE, SILENCE) or own.unsaid for own in parts):
        return True
    # A denial can answer “is it?”, but not “who?” or “when?”.
    is_open = re.search(cues.asks_openly, question, re.IGNORECASE)
    is_a_denial = kept.language.negations(kept.sentences[0].main_part().part)
    return bool(is_open and is_a_denial) and not _names_something(kept, asked)


def _names_something(text: Excerpt, asked: set[str]) -> bool:
    return any(word.pos in ("PROPN", "NUM") for word in text.beyond(asked))


def _is_a_title(text: Excerpt) -> bool:
    """“Don't Know Why” is an answer."""
    capitals = sum(word.form[0].isupper() for word in text.words[1:] if word.form != "I")
    return 0 < capitals >= sum(word.form.isalpha() for word in text.words[1:]) / 2


def _is_no_answer(text: Excerpt) -> bool:
    return bool(re.fullmatch(text.cues.no_answer, text.string.strip(" .!<>[]"), re.IGNORECASE))


def _others(kept: Excerpt) -> list[int]:
    return sorted(set(range(len(kept.text.words))).difference(kept.positions))
