"""Synonyms and opposites that can stand in a word's place, inflected as it is."""

from semsim.core.text import Word
from semsim.lang.en import frequency
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet import relatives
from semsim.lang.en.wordnet.database import wordnet, wordnet_pos

_ENDINGS = {"NNS": "s", "VBZ": "s", "VBG": "ing", "VBD": "ed", "VBN": "ed"}
_OFFERED = 3


def synonyms(word: Word) -> list[str]:
    net, pos = wordnet(), wordnet_pos(word.pos)
    senses = net.lookup(word.lemma, pos)[:4] if pos else []
    near = [*senses, *(other for sense in senses for other in net.similar[sense])]
    return _offer(word, {lemma.lower() for synset in near for lemma in net.lemmas(synset)})


def antonyms(word: Word) -> list[str]:
    pos = wordnet_pos(word.pos)
    listed = relatives.opposites_of(word.lemma)
    return _offer(word, {other for other in listed if not pos or wordnet().senses(other, pos)})


def _offer(word: Word, lemmas: set[str]) -> list[str]:
    """The candidates that are used most like the word, inflected as it is."""
    usable = sorted(lemma for lemma in lemmas - {word.lemma} if lemma in frequency.shares())
    if not usable:
        return []
    nearness = static_vectors(usable) @ static_vectors([word.lemma])[0]
    return [inflect(usable[k], word) for k in (-nearness).argsort()[:_OFFERED]]


def inflect(lemma: str, like: Word) -> str:
    ending = _ENDINGS.get(like.tag)
    if not ending:
        return lemma
    irregular = wordnet().irregular_forms(lemma, wordnet_pos(like.pos))
    if like.pos == "VERB":
        irregular = [form for form in irregular if _verb_ending(form) == ending]
        irregular.sort(key=lambda form: form.endswith(("n", "ne")) != (like.tag == "VBN"))
    regular = [lemma + ending]
    if lemma.endswith("e"):
        regular.append(lemma[:-1] + ending)
    if ending == "s":
        regular += [f"{lemma}es", f"{lemma[:-1]}ies"]
    return irregular[0] if irregular else max(regular, key=frequency.share)


def _verb_ending(form: str) -> str:
    return next((ending for ending in ("ing", "s") if form.endswith(ending)), "ed")
