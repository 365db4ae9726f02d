"""Tells whether a text is English."""

from collections.abc import Sequence

from semsim.core.text import Text
from semsim.lang.common import prose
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
"""A word with a smaller share of English text is rare."""

_COMMON_SHARE = 1e-4
"""About a thousand words have a larger share of English text."""

_WORDS_READ = 100
"""The identifier reads only the start of a text, to save time."""


def has_foreign_words(words: Sequence[str]) -> bool:
    """Return whether more than a third of the lower-case words are rare in English.

    Names prove nothing. This is quick, and spares nearly all English texts the identifier.
    """
    ordinary = [word for word in words if word.islower() and word not in _NAME_PARTICLES]
    return sum(map(_is_rare, ordinary)) > len(ordinary) / 3


def has_telling_words(words: Sequence[str]) -> bool:
    """Return whether two lower-case words are rare in English, or one that has an accent.

    One plain word may be a term or a typing error. Words that the dictionary all has, such as a
    headline's, tell nothing, and would leave the choice to the names beside them.
    """
    rare = {word for word in words if word.islower() and _is_rare(word)} - _NAME_PARTICLES
    are_enough = len(rare) > 1 or not all(map(str.isascii, rare))
    return are_enough and any(map(_is_unknown, rare))


def has_a_rare_word(words: Sequence[str]) -> bool:
    return any(map(_is_rare, words))


def is_plainly_english(words: Sequence[str]) -> bool:
    """Return whether there are a few words, of which most are common in English and few rare."""
    common = sum(len(word) > 1 and _is_common(word) for word in words)
    return common >= max(2, len(words) / 2) and not has_foreign_words(words)


def weight_of(string: str) -> float:
    """Return how much a text's Latin words count against those of another script.

    A common English word counts as one, and so does an English word that opens the text. Terms
    count half and names a quarter, since texts in any script have those.
    """
    weight = 0.0
    for place, word in enumerate(prose.latin_words(string)):
        opens_the_text = place == 0 and string.lstrip().startswith(word) and not _is_rare(word)
        if opens_the_text or (_is_common(word) and not word.istitle()):
            weight += 1
        else:
            weight += 0.5 if word.islower() else 0.25
    return weight


def _is_rare(word: str) -> bool:
    return frequency.share(word.lower()) < _RARE_SHARE


def _is_unknown(word: str) -> bool:
    return _is_rare(word) and not wordnet().is_common(word)


def _is_common(word: str) -> bool:
    return frequency.share(word.lower()) > _COMMON_SHARE


def looks_foreign(text: Text) -> bool:
    """Return whether the text is probably not English. This only leads to a warning."""
    string = prose.without_glosses(prose.prose_of(text.string))
    words = prose.latin_words(string)
    sizes = prose.words_by_script(prose.other_words(string))
    if sizes and sum(sizes.values()) > weight_of(string):
        return not is_plainly_english(prose.latin_words(prose.without_quotations(string)))
    forms = [word.lower() for word in words]
    markers = sum(form in _ENGLISH_MARKERS for form in forms)
    if len(forms) < 2 or markers >= len(forms) / _WORDS_PER_MARKER:
        return False
    if not _has_unknown_words(words):
        return False
    scores = likelihoods_of_forms(forms[:_WORDS_READ])
    return max(scores.values()) - scores["en"] > MARGIN


def _has_unknown_words(words: Sequence[str]) -> bool:
    """Return whether more than a third of the lower-case words are in no English dictionary."""
    forms = [word for word in words if word.islower() and word not in _NAME_PARTICLES]
    return sum(map(_is_unknown, forms)) > len(forms) / 3
