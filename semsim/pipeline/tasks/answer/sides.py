"""The words of the reply, A, and of the reference, B, that count."""

from semsim.core.parsed_pair import ParsedPair
from semsim.pipeline.tasks.answer.final_answer import final_answer, own_turn
from semsim.pipeline.tasks.answer.results import lone_number
from semsim.pipeline.tasks.statements import new_words
from semsim.runtime.caching import remembered

LONGEST_BARE_ANSWER = 5
"""In words. A reply up to this length is taken to be its answer and nothing more."""


@remembered
def said(texts: ParsedPair) -> list[int]:
    """Return the words of the reply that are read."""
    return own_turn(texts.a, texts.question, texts.language)


@remembered
def wanted(texts: ParsedPair) -> list[int]:
    """Return the words of the reference that count. Of a worked solution, that is its result."""
    words = texts.b.without_traces()
    final = final_answer(texts.b, words, texts.language_of_b)
    if final and final.is_marked and lone_number(final.string, texts.language_of_b):
        return final.words
    return words


def has_the_reference(texts: ParsedPair) -> bool:
    """Return whether the reply has every content word of the reference."""
    reference = [texts.b.words[position] for position in wanted(texts)]
    return bool(new_words(reference, "")) and not new_words(reference, texts.a.string)
