"""Finds misspellings by the other text: an unknown word that is one slip from a word there."""

from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from semsim.core.text import Text, Word
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet

_CHECKED_LENGTHS = range(3, 31)
"""Shorter and longer words are left as they are."""

_LETTERS_FOR_TWO_SLIPS = 8
"""A word of at least this length may be two slips from the one that was meant."""


def respell(text: Text, other: Text) -> Text:
    """Return the text with the spellings that the encoder should read.

    What is shown stays as typed.
    """
    forms = {word.lower for word in text.words}
    other_forms = {word.lower for word in other.words}
    # One slip from a name is as likely another name: "ana" and "Anna".
    other_names = {word.lower for word in other.words if _is_name(word)}
    candidates = sorted(other_forms - forms - other_names)
    respelt = {}
    for word in text.words:
        if word.lower in other_forms or not _may_be_misspelt(word):
            continue
        if correction := _nearest_word(word.lower, candidates):
            respelt[word.position] = correction
    return replace(text, respelt=respelt) if respelt else text


def _may_be_misspelt(word: Word) -> bool:
    return (
        len(word.lower) in _CHECKED_LENGTHS
        and word.lower.isalpha()
        and not (_is_name(word) or _is_known(word.lower))
    )


def _nearest_word(form: str, candidates: list[str]) -> str | None:
    """Return the nearest candidate that is a known word, if one is near enough."""
    most_slips = 2 if len(form) >= _LETTERS_FOR_TWO_SLIPS else 1
    nearest = process.extract(
        form, candidates, scorer=DamerauLevenshtein.distance, score_cutoff=most_slips
    )
    for candidate, _, _ in nearest:
        if candidate.isalpha() and _is_known(candidate):
            return candidate
    return None


def _is_known(form: str) -> bool:
    return form in frequency.shares() or bool(wordnet().lookup(form))


def _is_name(word: Word) -> bool:
    return word.form[0].isupper() and word.pos == "PROPN"
