"""Synonyms and opposites that can stand in a word's place, inflected as it is."""

from semsim.core.text import Word
from semsim.lang.en import frequency
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos
from semsim.lang.en.wordnet.opposites import opposites_of

_ENDINGS = {"NNS": "s", "VBZ": "s", "VBG": "ing", "VBD": "ed", "VBN": "ed"}

_OFFERED = 3
"""The most words that are offered for one place."""

_COMMON_SENSES = 4
"""Only so many of a word's senses give synonyms, since rare ones mislead."""


def synonyms(word: Word) -> list[str]:
    pos = wordnet_pos(word.pos)
    if not pos:
        return []
    net = wordnet()
    senses = net.lookup(word.lemma, pos)[:_COMMON_SENSES]
    similar = [other for sense in senses for other in net.similar[sense]]
    lemmas = {lemma.lower() for synset in senses + similar for lemma in net.lemmas(synset)}
    return _best_candidates(word, lemmas)


def antonyms(word: Word) -> list[str]:
    lemmas = opposites_of(word.lemma)
    if pos := wordnet_pos(word.pos):
        lemmas = {lemma for lemma in lemmas if wordnet().senses(lemma, pos)}
    return _best_candidates(word, lemmas)


def _best_candidates(word: Word, lemmas: set[str]) -> list[str]:
    """Return the lemmas that are used most like the word, inflected as it is."""
    usable = sorted(lemma for lemma in lemmas - {word.lemma} if lemma in frequency.shares())
    if not usable:
        return []
    cosines = static_vectors(usable) @ static_vectors([word.lemma])[0]
    return [inflect(usable[index], word) for index in (-cosines).argsort()[:_OFFERED]]


def inflect(lemma: str, like: Word) -> str:
    """Return the form of a lemma that has another word's number or tense."""
    ending = _ENDINGS.get(like.tag)
    if not ending:
        return lemma
    irregular = wordnet().irregular_forms(lemma, wordnet_pos(like.pos))
    if like.pos == "VERB":
        irregular = [form for form in irregular if _verb_ending(form) == ending]
        # WordNet does not tell a past from a participle, but the latter often ends in n: taken.
        wants_participle = like.tag == "VBN"
        irregular.sort(key=lambda form: form.endswith(("n", "ne")) != wants_participle)
    if irregular:
        return irregular[0]

    is_a_plural = like.tag == "NNS" and lemma.endswith("s") and lemma[:-1] in frequency.shares()
    if is_a_plural and f"{lemma}es" not in frequency.shares():  # WordNet has `terms` as a lemma
        return lemma

    spellings = [lemma + ending]
    if lemma.endswith("e"):
        spellings.append(lemma[:-1] + ending)
    if ending == "s":
        spellings += [f"{lemma}es", f"{lemma[:-1]}ies"]
    return max(spellings, key=frequency.share)


def _verb_ending(form: str) -> str:
    """Return the regular ending that an irregular form stands in for."""
    if form.endswith("ing"):
        return "ing"
    return "s" if form.endswith("s") else "ed"
