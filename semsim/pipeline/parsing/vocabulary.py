"""Patterns for the words that show a text's structure, from all languages at once.

A document is cut up before its language is known, and a parsed text does not know its own.
"""

from collections.abc import Iterable

from semsim.lang.registry import LANGUAGES

_WORDS = [language.structure_words for language in LANGUAGES.values()]


def _any_of(lists: Iterable[str]) -> str:
    """Return a pattern for any word of the lists, in upper or lower case."""
    return "(?i:" + "|".join(" ".join(lists).split()).replace("_", " ") + ")"


THIRD_PERSON = _any_of(words.third_person for words in _WORDS)
EMPTY_SUBJECT = _any_of(words.empty_subjects for words in _WORDS)
NUMBERED_PART = _any_of(words.numbered_parts for words in _WORDS)
CITED_PART = _any_of(words.cited_parts for words in _WORDS)
ANNEX = _any_of(words.annexes for words in _WORDS)
OF_A_TEXT = _any_of(words.of_a_text for words in _WORDS)
THIS_TEXT = _any_of(words.this_text for words in _WORDS)
LAW = _any_of(words.laws for words in _WORDS)
POINTING_BACK = _any_of(words.pointing_back for words in _WORDS)
THE_ABOVE = _any_of(words.the_above for words in _WORDS)
ORDER = _any_of(words.order for words in _WORDS)
MEASURE = _any_of(words.measures for words in _WORDS)
TAKES_A_VALUE = _any_of(words.takes_a_value for words in _WORDS)
ABBREVIATION = _any_of(words.abbreviations for words in _WORDS)
PAGE = _any_of(words.page for words in _WORDS)
OF_PAGES = _any_of(words.of_pages for words in _WORDS)
