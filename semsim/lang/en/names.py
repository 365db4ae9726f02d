"""Tells English names from other words, and two forms of a name from two names."""

import re
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from semsim.core.text import Text, Word
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import family

_ENTITY_CLASSES = {
    **dict.fromkeys(("GPE", "LOC", "FAC", "NORP", "LANGUAGE"), "place"),
    **dict.fromkeys(("PERSON", "ORG", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"), "name"),
}
_CALENDAR_WORDS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday yesterday today tomorrow tonight
    january february march april june july august september october november december
    spring summer autumn winter""".split()  # noqa: SIM905
)
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "inc", "corp", "co", "ltd"})

_HEADLINE_SHARE = 0.7
"""If a greater share of a text's words has a capital, capitals are no sign of a name."""


def name_class(text: Text, word: Word) -> str:
    """Return the kind of name that a word is part of, or "" for an ordinary word.

    The kinds are `time`, `place` and `name`, `any` for a name of unknown kind, and `maybe`.
    """
    if _without_dots(word) in _TITLES or not any(map(str.isalpha, word.form)):
        return ""
    if word.pos not in ("VERB", "AUX") and word.lower.removesuffix("s") in _CALENDAR_WORDS:
        return "time"
    if word.entity == "DATE":
        return "time" if word.pos == "PROPN" else ""
    if word.pos in ("DET", "ADP", "CCONJ", "PART", "AUX") or word.form == "I":
        return ""
    if word.form.isupper() and word.pos in ("ADV", "ADJ", "VERB") and _is_ordinary_word(word):
        return ""  # shouted
    if word.entity in _ENTITY_CLASSES:
        return _ENTITY_CLASSES[word.entity]
    return _class_by_capital(text, word)


def _class_by_capital(text: Text, word: Word) -> str:
    """Return the class of a word in which the parser saw no entity."""
    is_first = word.position == 0 or text.words[word.position - 1].is_punctuation
    capitals = sum(token.form[0].isupper() for token in text.tokens)
    is_headline = capitals > _HEADLINE_SHARE * len(text.tokens)
    if word.form[0].isupper():
        if not is_first and not is_headline:
            return "any"
        if word.pos in ("PROPN", "NOUN") and not _is_ordinary_word(word):
            return "any"
    if word.pos == "PROPN" and is_first and not is_headline:
        return "maybe"
    return ""


def _is_ordinary_word(word: Word) -> bool:
    """Return whether WordNet lists the word's lemma in lower case."""
    net = wordnet()
    return any(word.lemma in net.lemmas(synset) for synset in net.lookup(word.lemma))


def _without_dots(word: Word) -> str:
    return word.lower.replace(".", "")


def spelt_out(acronym: Word, text: Text) -> list[Word]:
    """Return the text's words that an acronym stands for, as PM does for prime minister."""
    letters = _without_dots(acronym)
    if not acronym.form.isupper() or len(letters) < 2:
        return []
    words = [word for word in text.tokens if word.lower not in ("of", "and", "for")]
    start = "".join(word.lower[0] for word in words).find(letters)
    if start < 0:
        return []
    expansion = words[start : start + len(letters)]
    return expansion if all(word.pos in ("PROPN", "NOUN", "ADJ") for word in expansion) else []


def same_name(a: list[Word], b: list[Word]) -> bool:
    """Return whether two names are one.

    One may be the other's initials, its short form or a misspelling, or they may be two names for
    one thing, as Spain and Spanish are.
    """
    shorter, longer = sorted([_as_entry(a), _as_entry(b)], key=len)
    if shorter == longer or [word.lemma for word in a] == [word.lemma for word in b]:
        return True
    if "_" in longer:
        initials = "".join(part[:1] for part in longer.split("_"))
        if shorter == initials:
            return True
    elif _are_spelling_variants(shorter, longer):
        return True
    senses_of_shorter = family(shorter).senses
    senses_of_longer = family(longer).senses
    return bool(
        senses_of_shorter & senses_of_longer
        or senses_of_shorter & _derived_senses(longer)
        or senses_of_longer & _derived_senses(shorter)
    )


def _as_entry(name: list[Word]) -> str:
    """Return the name as WordNet would list it."""
    return "_".join(_without_dots(word) for word in name)


def _are_spelling_variants(shorter: str, longer: str) -> bool:
    """Return whether one word is a misspelling, a short form or another transliteration."""
    if shorter[:1] != longer[:1]:
        return False
    if len(shorter) >= 5 and DamerauLevenshtein.distance(shorter, longer) == 1:
        are_both_known = static_vectors([shorter, longer]).any(axis=1).all()
        if not are_both_known:
            return True
    if family(shorter).senses and family(longer).senses:  # as Colombia and Columbia have
        return False
    is_short_form = 3 <= len(shorter) <= len(longer) - 2 and longer.startswith(shorter)
    sounds_alike = len(shorter) > 3 and _sound(shorter) == _sound(longer)
    return is_short_form or sounds_alike


def _sound(name: str) -> str:
    """Return a name less what varies in transliteration: Rashid, Rasheed; Mohammed, Muhammad."""
    sound = re.sub("ye(?=.)", "i", name)
    sound = re.sub("(ee|ie|[iy])+(?=.)", "i", sound)
    sound = re.sub("o[ou]", "u", sound)
    sound = re.sub(r"([a-z])\1", r"\1", sound)
    if len(sound) > 6:  # a long name is known by its consonants
        sound = re.sub("(?<=.)[aeiou]+(?=.*[^aeiou])", "-", sound)
    return sound


@lru_cache(maxsize=20_000)
def _derived_senses(name: str) -> frozenset[int]:
    """Return the senses that a name is derived from, and their namesakes.

    For British, these are the island of Great Britain, and the state that is called so too.
    """
    net = wordnet()
    derived = {other for synset in family(name).senses for other in net.derived[synset]}
    namesakes: set[int] = set()
    for synset in derived:
        title = net.lemmas(synset)[0]
        if " " in title and title.istitle():
            namesakes |= family(title.lower().replace(" ", "_")).senses
    return frozenset(derived | namesakes)
