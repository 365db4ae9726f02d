"""Tells whether a reply gives any answer at all, without which it cannot pass."""

import re

from semsim.core.difference import CONFIDENT, LIKELY
from semsim.core.parsed_pair import ParsedPair
from semsim.core.text import Text
from semsim.pipeline.differences.unrelated import are_unrelated
from semsim.pipeline.tasks.answer.sides import LONGEST_BARE_ANSWER, has_the_reference
from semsim.pipeline.tasks.replies import CLAIM, reply_parts
from semsim.pipeline.tasks.statements import echoes, is_declarative, new_words

_MARKUP = re.compile(r"<[^<>]*>|\{\{")


def is_no_reply(texts: ParsedPair) -> bool:
    """Return whether it is only a reasoning trace or the question, or stops within the answer."""
    return (
        texts.a.is_only_a_trace
        or echoes(texts.a.string, texts.question)
        or _stops_in_mid_word(texts)
    )


def _stops_in_mid_word(texts: ParsedPair) -> bool:
    """Return whether it ends as "The capital is Canb" does, which the network would complete."""
    last = texts.a.words[-1]
    if len(texts.a.words) < LONGEST_BARE_ANSWER or not last.form.isalpha():
        return False  # a bare "Sept" or "Chris" is a short form
    if last.lower == last.form.upper():  # in scripts without case, one word often begins another
        return False
    lacking = new_words(list(texts.b.words), texts.a.string)
    return any(word.form.startswith(last.form) for word in lacking)


def is_an_answer(texts: ParsedPair, probability: float) -> bool:
    """Return whether the reply states anything, given the probability that it is right.

    "Afraid not" looks like framing, and "Help!" may be a title. Such a reply counts only if it is
    short or has only the reference's words, and the network is sure of it.
    """
    if probability < LIKELY and _is_beside_the_point(texts):
        return False
    parts = reply_parts(texts.a, texts.pipeline)
    if any(
        part.role == CLAIM and is_declarative(texts.a, part, texts.question, texts.language)
        for part in parts
    ):
        return True
    if has_the_reference(texts):  # "Error: 429 Too Many Requests" is no answer to "400 + 29?"
        is_plain = not new_words(list(texts.a.words), f"{texts.b.string} {texts.question}")
    else:
        is_plain = len(texts.a.tokens) <= LONGEST_BARE_ANSWER
    return is_plain and probability >= CONFIDENT


def _is_beside_the_point(texts: ParsedPair) -> bool:
    """Return whether the reply has nothing to do with the reference or the question.

    Without a question, or in a few words, it may well be another answer.
    """
    if _MARKUP.search(texts.a.typed.string) and not _MARKUP.search(texts.b.typed.string):
        return not texts.a.trace  # an error page, or a template's placeholder
    content = list(texts.a.content)
    if not texts.question or len(texts.a.tokens) <= LONGEST_BARE_ANSWER:
        return False
    has_a_candidate = _has_a_name_or_number(texts.a) and _has_a_name_or_number(texts.b)
    is_all_new = new_words(content, texts.question) == new_words(content, "")
    return is_all_new and not has_a_candidate and are_unrelated(texts)


def _has_a_name_or_number(text: Text) -> bool:
    return any(word.entity or any(map(str.isdigit, word.form)) for word in text.words)
