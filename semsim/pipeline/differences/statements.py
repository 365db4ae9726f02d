"""Tells statements from questions, commands and bare words, which are neither true nor false."""

import re
from collections.abc import Sequence

from semsim.core.difference import Change
from semsim.core.parsed_pair import ParsedPair
from semsim.core.parts import Language
from semsim.core.text import QUESTION_MARKS, Text
from semsim.pipeline.parsing.sentences import sentences

_SUBJECTS = ("nsubj", "csubj", "expl")
"""How the relations of a subject begin."""


def is_between_statements(texts: ParsedPair, change: Change) -> bool:
    """Return whether the change stands in a statement in each text that has words of it."""
    for (text, language), places in zip(texts.sides, (change.a, change.b), strict=True):
        changed = set(places)
        touched = [sentence for sentence in sentences(text) if changed.intersection(sentence.words)]
        states = any(_is_a_statement(text, sentence.words, language) for sentence in touched)
        if touched and not states:
            return False
    return True


def is_a_question(text: Text, positions: Sequence[int], language: Language) -> bool:
    """Return whether the words end in a question mark, or open as a question and have no stop."""
    string = text.quote(positions[0], positions[-1])
    if text.words[positions[-1]].is_punctuation:
        return string.rstrip("!\"') 」』")[-1:] in QUESTION_MARKS
    return bool(re.match(language.cues.question_opening, string, re.IGNORECASE))


def is_a_command(text: Text, positions: Sequence[int], language: Language) -> bool:
    """Return whether the first main verb of those words is an imperative."""
    words = (text.words[position] for position in positions)
    root = next((word for word in words if word.head == word.position), None)
    if root is None or root.tag not in language.cues.imperative_tags:
        return False
    return not any(child.relation.startswith(_SUBJECTS) for child in text.children[root.position])


def _is_a_statement(text: Text, positions: Sequence[int], language: Language) -> bool:
    asks = is_a_question(text, positions, language)
    return not (asks or _is_a_bare_word(text, language) or is_a_command(text, positions, language))


def _is_a_bare_word(text: Text, language: Language) -> bool:
    """Return whether the whole text is one word, but for articles.

    A lone word under a heading, or in a cell, does say something of that.
    """
    said = [word for word in text.tokens if word.position not in text.trace]
    return sum(word.lower not in language.cues.articles for word in said) <= 1
