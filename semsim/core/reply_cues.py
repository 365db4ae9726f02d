"""The words of a language by which the parts of a reply are told apart."""

from typing import NamedTuple

_NEVER = "(?!)"


class ReplyCues(NamedTuple):
    consequence_words: frozenset[str] = frozenset()
    """Those that join two clauses, whatever the parser calls them: `so`."""
    contrast_words: frozenset[str] = frozenset()
    """Those that may open a clause without a comma: `but`."""
    negative_determiners: frozenset[str] = frozenset()
    speakers: frozenset[str] = frozenset()
    """The pronouns of the first and the second person."""
    passage_noun: str = _NEVER
    """A regular expression for what a passage is called: `document`."""
    number_joiner: str = _NEVER
    """A regular expression for the word between two cited numbers: `and`."""
    definite_article: str = _NEVER
    """A regular expression for what stands before `second source`."""
    genitive: str = _NEVER
    """A regular expression for what shows that `the second source` is no citation: `of`."""
