"""Finds misspellings by the other text: an unknown word that is one slip from a word there."""

from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from semsim.core.text import Text, Word
from semsim.lang.en import frequency
from semsim.lang.en.wordnet.database import wordnet


def _is_word(form: str) -> bool:
    return form in frequency.shares() or bool(wordnet().lookup(form))


def _is_name(word: Word) -> bool:
    return word.form[0].isupper() and word.pos == "PROPN"


def respell(text: Text, other: Text) -> Text:
    """The text, with the spellings that the encoder should read. What is shown stays as typed."""
    own, theirs = ({word.lower for word in t.words} for t in (text, other))
    # One slip from a name is as likely another name: "ana" and "Anna".
    names = {word.lower for word in other.words if _is_name(word)}
    respelt, candidates = {}, sorted(theirs - own - names)
    for word in text.words:
        form = word.lower
        if (
            3 <= len(form) <= 30
            and form.isalpha()
            and form not in theirs
            and not _is_name(word)
            and not _is_word(form)
        ):
            near = process.extract(
                form,
                candidates,
                scorer=DamerauLevenshtein.distance,
                score_cutoff=1 + (len(form) > 7),
            )
            if meant := [found for found, _, _ in near if found.isalpha() and _is_word(found)]:
                respelt[word.position] = meant[0]
    return replace(text, respelt=respelt) if respelt else text
