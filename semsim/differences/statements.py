"""Tells statements from questions, commands and bare words, which are neither true nor false."""

from collections.abc import Sequence

from semsim.core.difference import Change
from semsim.core.parts import Language
from semsim.core.text import Text
from semsim.core.text_pair import TextPair
from semsim.structure.sentences import sentences

_SUBJECTS = ("nsubj", "csubj", "expl")


def is_between_statements(texts: TextPair, change: Change) -> bool:
    """Return whether the change stands in a statement in each text that has words of it."""
    for (text, language), run in zip(texts.sides, (change.a, change.b), strict=True):
        touched = [sentence for sentence in sentences(text) if set(run) & set(sentence.words)]
        if touched and not any(
            _is_a_statement(text, sentence.words, language) for sentence in touched
        ):
            return False
    return True


def is_a_command(text: Text, positions: Sequence[int], language: Language) -> bool:
    """Return whether the first main verb of those words is an imperative."""
    root = next((text.words[k] for k in positions if text.words[k].head == k), None)
    if root is None or root.tag not in language.cues.imperative_tags:
        return False
    return not any(child.relation.startswith(_SUBJECTS) for child in text.children[root.position])


def _is_a_statement(text: Text, positions: Sequence[int], language: Language) -> bool:
    asks = text.quote(positions[0], positions[-1]).rstrip("!\"') ").endswith("?")
    return not (asks or _is_a_bare_word(text, language) or is_a_command(text, positions, language))


def _is_a_bare_word(text: Text, language: Language) -> bool:
    """A lone word under a heading, or in a cell, does say something of that."""
    said = [word for word in text.tokens if word.position not in text.trace]
    return sum(word.lower not in language.cues.articles for word in said) <= 1
