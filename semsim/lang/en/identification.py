"""Tells whether a text is English."""

from semsim.core.text import Text
from semsim.lang.common.identification import MARGIN, likelihoods_of_forms
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

_ENGLISH_MARKERS = frozenset(
    {"the", "and", "with", "that", "this", "you", "they", "she", "were", "have", "from", "it"}
)
"""Frequent in English, and not words of its neighbours (so not: a, in, is, no, was)."""

_WORDS_PER_MARKER = 15
"""A text with one marker in so many words is English without further tests."""

_NAME_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "der", "di", "dos", "du", "la", "van", "von", "y"}
)

_RARE_SHARE = 1e-5
"""A word with a smaller share of English text is foreign, unless WordNet has it."""

_WORDS_READ = 100
"""The identifier reads only the start of a text, to save time."""


def looks_foreign(text: Text) -> bool:
    """Return whether the text is probably not English."""
    if _is_in_another_script(text):
        return True
    forms = [word.lower for word in text.words if word.form.isalpha()]
    markers = sum(form in _ENGLISH_MARKERS for form in forms)
    if len(forms) < 2 or markers >= len(forms) / _WORDS_PER_MARKER:
        return False
    if not _has_foreign_words(text):
        return False
    scores = likelihoods_of_forms(forms[:_WORDS_READ])
    return max(scores.values()) - scores["en"] > MARGIN


def _is_in_another_script(text: Text) -> bool:
    """Return whether more than a third of the letters lie outside Unicode's Latin blocks."""
    letters = [character for character in text.string if character.isalpha()]
    others = sum(letter > "\u024f" and not "\u1e00" <= letter <= "\u1eff" for letter in letters)
    return others > len(letters) / 3


def _has_foreign_words(text: Text) -> bool:
    """Return whether more than a third of the lower-case words are unknown in English.

    Names prove nothing, and a few letters can mislead the identifier, so the dictionary is asked.
    """
    forms = [word.form for word in text.words if word.form.isalpha() and word.form.islower()]
    forms = [form for form in forms if form not in _NAME_PARTICLES]
    unknown = sum(
        frequency.share(form) < _RARE_SHARE and not wordnet().is_common(form) for form in forms
    )
    return unknown > len(forms) / 3
