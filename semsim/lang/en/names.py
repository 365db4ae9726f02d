"""Tells English names from other words, and two forms of a name from two names."""

import re
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from semsim.core.text import Text, Word
from semsim.lang.en.static import static_vectors
from semsim.lang.en.wordnet.database import wordnet
from semsim.lang.en.wordnet.relatives import family

_CLASSES = {
    **dict.fromkeys(("GPE", "LOC", "FAC", "NORP", "LANGUAGE"), "place"),
    **dict.fromkeys(("PERSON", "ORG", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW"), "name"),
}
_DAYS = """monday tuesday wednesday thursday friday saturday sunday yesterday today tomorrow tonight
    january february march april june july august september october november december
    spring summer autumn winter"""
_CALENDAR = frozenset(_DAYS.split())
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "inc", "corp", "co", "ltd"})


def name_class(text: Text, word: Word) -> str:
    if _bare(word) in _TITLES or not any(map(str.isalpha, word.form)):
        return ""
    if word.pos not in ("VERB", "AUX") and word.lower.removesuffix("s") in _CALENDAR:
        return "time"
    if word.entity == "DATE":
        return "time" if word.pos == "PROPN" else ""
    if word.pos in ("DET", "ADP", "CCONJ", "PART", "AUX") or word.form == "I":
        return ""
    if word.form.isupper() and word.pos in ("ADV", "ADJ", "VERB") and not _only_a_name(word):
        return ""  # shouted
    if word.entity in _CLASSES:
        return _CLASSES[word.entity]
    opens = word.position == 0 or text.words[word.position - 1].is_punctuation
    is_headline = sum(w.form[0].isupper() for w in text.tokens) > 0.7 * len(text.tokens)
    if word.form[0].isupper() and not opens and not is_headline:
        return "any"
    is_proper = word.form[0].isupper() and word.pos in ("PROPN", "NOUN") and _only_a_name(word)
    return "any" if is_proper else "maybe" * (word.pos == "PROPN" and opens and not is_headline)


def _only_a_name(word: Word) -> bool:
    net = wordnet()
    return not any(word.lemma in net.lemmas(synset) for synset in net.lookup(word.lemma))


def _bare(word: Word) -> str:
    return word.lower.replace(".", "")


def spelt_out(word: Word, other: Text) -> list[Word]:
    """As in PM and prime minister."""
    letters = _bare(word)
    if not word.form.isupper() or len(letters) < 2:
        return []
    words = [w for w in other.tokens if w.lower not in ("of", "and", "for")]
    start = "".join(w.lower[0] for w in words).find(letters)
    found = words[start : start + len(letters)] if start >= 0 else []
    return found if all(w.pos in ("PROPN", "NOUN", "ADJ") for w in found) else []


def _sound(name: str) -> str:
    """Without what varies between transliterations: Rashid, Rasheed; Mohammed, Muhammad."""
    sound = re.sub("(ee|ie|[iy])+(?=.)", "i", re.sub("ye(?=.)", "i", name))
    sound = re.sub(r"([a-z])\1", r"\1", re.sub("o[ou]", "u", sound))
    return re.sub("(?<=.)[aeiou]+(?=.*[^aeiou])", "-", sound) if len(sound) > 6 else sound


def same_name(a: list[Word], b: list[Word]) -> bool:
    """The same, a short form, a misspelling, or two names for one thing (Spain, Spanish)."""
    shorter, longer = sorted(("_".join(map(_bare, name)) for name in (a, b)), key=len)
    if shorter == longer or [word.lemma for word in a] == [word.lemma for word in b]:
        return True
    if "_" in longer and shorter == "".join(part[:1] for part in longer.split("_")):
        return True
    if "_" not in longer and shorter[:1] == longer[:1]:
        is_short_form = (
            len(shorter) >= 3 and longer.startswith(shorter) and longer[len(shorter) + 1 :]
        )
        is_near = len(shorter) >= 5 and DamerauLevenshtein.distance(shorter, longer) == 1
        is_misspelt = is_near and not static_vectors([shorter, longer]).any(axis=1).all()
        sounds_alike = len(shorter) > 3 and _sound(shorter) == _sound(longer)
        are_both_listed = family(shorter)[0] and family(longer)[0]  # as Colombia and Columbia are
        if is_misspelt or ((is_short_form or sounds_alike) and not are_both_listed):
            return True
    own, other = family(shorter)[0], family(longer)[0]
    return bool(own & other or own & _derived(longer) or other & _derived(shorter))


@lru_cache(maxsize=20_000)
def _derived(name: str) -> frozenset[int]:
    """For British, the island of Great Britain, and the state that is called so too."""
    net = wordnet()
    derived = {other for synset in family(name)[0] for other in net.derived[synset]}
    titles = [net.lemmas(synset)[0] for synset in derived]
    namesakes = (family(t.lower().replace(" ", "_"))[0] for t in titles if " " in t and t.istitle())
    return frozenset(derived.union(*namesakes))
