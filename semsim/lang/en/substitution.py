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
_CONTEXT_WEIGHT = 12.0


def substitutes(text: Text) -> list[Word]:
    """New words, each with the position of the noun that it can stand for."""
    present = {word.lemma for word in text.words}
    added = []
    for word in text.words:
        if word.pos == "NOUN" and word.lemma in _frequent_nouns():
            for synonym in map(str.lower, wordnet().lemmas(_sense_in_context(word, text))):
                if synonym not in present and " " not in synonym:
                    present.add(synonym)
                    added.append(word._replace(form=synonym, lemma=synonym))
    return added


@load_once
def _frequent_nouns() -> frozenset[str]:
    tagged = {word: sum(wordnet().sense_counts(word, "n")) for word in frequency.shares()}
    return frozenset(sorted(tagged, key=lambda word: -tagged[word])[:_NOUNS_COVERED])


def _sense_in_context(noun: Word, text: Text) -> int:
    """The sense that is both common and, by its gloss, near the surrounding words."""
    nearby = text.words[max(0, noun.position - 20) : noun.position + 20]
    context = _centroid([w.lemma for w in nearby if w.lemma != noun.lemma])
    senses = wordnet().senses(noun.lemma, "n")
    prior = np.log1p(wordnet().sense_counts(noun.lemma, "n"))
    fit = np.array([_gloss_vector(sense, noun.lemma) @ context for sense in senses])
    return senses[int(np.argmax(prior + _CONTEXT_WEIGHT * fit))]


@lru_cache(maxsize=20_000)
def _gloss_vector(synset: int, noun: str) -> np.ndarray:
    net = wordnet()
    kinds = [net.lemmas(kind)[0] for kind in net.hyponyms(synset)[:30]]
    gloss = terms(" ".join([*net.lemmas(synset), net.definition(synset), *kinds]))
    return _centroid([word for word in gloss if word != noun])


def _centroid(words: list[str]) -> np.ndarray:
    words = [word for word in words if frequency.share(word) < 1e-3] or [""]
    return unit_rows(static_vectors(words).sum(axis=0))
