"""Finds the words in which a text answers, and an answer that it sets off at their end."""

import re
from typing import NamedTuple

from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.pipeline.parsing.sentences import Sentence, sentences
from semsim.pipeline.tasks.statements import new_words

_BOXED = re.compile(r"\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_AFTER_HASHES = re.compile(r"####[ \t]*([^\n]+)\s*\Z")
"""How GSM8K's solutions mark their result."""
_LONGEST_ANSWER = 120
"""In characters. What runs on for longer is an explanation, which the network must read."""


class FinalAnswer(NamedTuple):
    string: str
    """As it was typed."""
    words: list[int]
    closing: list[int]
    """The words of the sentences that it stands in."""
    is_marked: bool
    """False where it is simply all that a short text says."""


def own_turn(reply: Text, question: str, language: Language) -> list[int]:
    """Return the reply's words, less its reasoning trace and any question that it makes up.

    A base model often goes on with "Q: ..." and an answer to that. A later question that asks
    nothing new, such as "Are you sure?", still belongs to the reply.
    """
    words: list[int] = []
    has_answered = False
    for sentence in sentences(reply):
        if not reply.trace.isdisjoint(sentence.words):
            continue
        string = reply.quote(sentence.words[0], sentence.words[-1])
        label = re.match(language.cues.answers.new_turn, string, re.IGNORECASE)
        if not label:
            has_answered = has_answered or not _ends_in(reply, sentence, "?:")
        elif has_answered and _names_something_new(reply, sentence, label[0], question):
            break
        words += sentence.words
    return words


def final_answer(text: Text, words: list[int], language: Language) -> FinalAnswer | None:
    """Return the answer that closes these words, if it is boxed, announced or all that they say."""
    typed = text.typed
    start = typed.words[words[0] - 1].end if words[0] else 0
    is_cut = words[-1] + 1 < len(typed.words)
    end = typed.words[words[-1] + 1].start if is_cut else len(typed.string)
    marked = _marked_span(text, words, start, end, language)
    first, last = marked or (typed.words[words[0]].start, typed.words[words[-1]].end)
    if not marked and not words[0]:
        first = 0  # an option's label may have been read as the marker of a list's item
    inside = [k for k in words if first < typed.words[k].end and typed.words[k].start < last]
    if not inside or last - first > _LONGEST_ANSWER:
        return None
    touched = (sentence for sentence in sentences(text) if sentence.words[-1] >= inside[0])
    closing = [k for sentence in touched for k in sentence.words if k <= words[-1]]
    return FinalAnswer(typed.string[first:last].strip(), inside, closing, bool(marked))


def _marked_span(
    text: Text, words: list[int], start: int, end: int, language: Language
) -> tuple[int, int] | None:
    string = text.typed.string
    last_sentence = next(sentence for sentence in sentences(text) if words[-1] in sentence.words)
    opening = text.typed.words[last_sentence.words[0]].start
    boxes = [box for box in _BOXED.finditer(string, start, end) if box.end() > opening]
    if len(boxes) == 1:
        return boxes[0].span(1)
    if hashes := _AFTER_HASHES.search(string, start, end):
        return hashes.span(1)
    announcement = re.compile(language.cues.answers.announcement, re.IGNORECASE)
    if announced := list(announcement.finditer(string, start, end)):
        return announced[-1].end(), text.typed.words[words[-1]].end
    return None


def _ends_in(text: Text, sentence: Sentence, marks: str) -> bool:
    return text.words[sentence.words[-1]].form in marks


def _names_something_new(reply: Text, sentence: Sentence, label: str, question: str) -> bool:
    words = [reply.words[position] for position in sentence.words]
    has_a_topic = any(word.pos in ("NOUN", "PROPN", "NUM") for word in new_words(words, label))
    return has_a_topic and bool(new_words(words, f"{label} {question}"))
