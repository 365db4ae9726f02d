"""Lexical substitution: the synonyms that a frequent noun has in its context."""

from functools import lru_cache

import numpy as np

from semsim.core.text import Text, Word
from semsim.core.vectors import unit_rows
from semsim.lang.en import frequency
from semsim.lang.en.esa import terms
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.runtime.caching import load_once

_NOUNS_COVERED = 1000
"""Only so many of SemCor's commonest nouns get substitutes."""

_CONTEXT_WEIGHT = 12.0
"""What a gloss's cosine with the context counts, against the logarithm of its sense's count."""

_CONTEXT_WORDS = 20
"""How far the context reaches on each side of a noun."""

_MOST_HYPONYMS = 30
"""So many kinds of a sense are added to its gloss."""

_STOP_WORD_SHARE = 1e-3
"""A word with this share of all text, or more, says nothing about a sense."""


def substitutes(text: Text) -> list[Word]:
    """Return new words, each with the position of the noun that it can stand for."""
    present = {word.lemma for word in text.words}
    added = []
    for word in text.words:
        if word.pos != "NOUN" or word.lemma not in _frequent_nouns():
            continue
        for lemma in wordnet().lemmas(_sense_in_context(word, text)):
            synonym = lemma.lower()
            if synonym not in present and " " not in synonym:
                present.add(synonym)
                added.append(word._replace(form=synonym, lemma=synonym))
    return added


@load_once
def _frequent_nouns() -> frozenset[str]:
    counts = {word: sum(wordnet().sense_counts(word, "n")) for word in frequency.shares()}
    return frozenset(sorted(counts, key=lambda word: -counts[word])[:_NOUNS_COVERED])


def _sense_in_context(noun: Word, text: Text) -> int:
    """Return the sense that is both common and, by its gloss, near the surrounding words."""
    nearby = text.words[max(0, noun.position - _CONTEXT_WORDS) : noun.position + _CONTEXT_WORDS]
    context = _centroid([word.lemma for word in nearby if word.lemma != noun.lemma])
    senses = wordnet().senses(noun.lemma, "n")
    prior = np.log1p(wordnet().sense_counts(noun.lemma, "n"))
    fit = np.array([_gloss_vector(sense, noun.lemma) @ context for sense in senses])
    return senses[int(np.argmax(prior + _CONTEXT_WEIGHT * fit))]


@lru_cache(maxsize=20_000)
def _gloss_vector(synset: int, noun: str) -> np.ndarray:
    """Return the centroid of a sense's lemmas, definition and kinds, without the noun itself."""
    net = wordnet()
    kinds = [net.lemmas(kind)[0] for kind in net.hyponyms(synset)[:_MOST_HYPONYMS]]
    gloss = terms(" ".join([*net.lemmas(synset), net.definition(synset), *kinds]))
    return _centroid([word for word in gloss if word != noun])


def _centroid(words: list[str]) -> np.ndarray:
    """Return the direction of the words that are no stop words, or zeros if there are none."""
    telling = [word for word in words if frequency.share(word) < _STOP_WORD_SHARE]
    return unit_rows(static_vectors(telling or [""]).sum(axis=0))
