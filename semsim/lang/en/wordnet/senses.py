"""WordNet senses as input, and their expansion into glosses (SemantiKLUE §4.2)."""

import re

from semsim.errors import InputError
from semsim.lang.en.wordnet.database import PARTS_OF_SPEECH, wordnet

_SENSE_NAME = re.compile(r"(?P<word>[\w'./ -]+)#(?P<pos>[nvarj])#(?P<number>\d{1,3})")
_SENSE_KEY = re.compile(r"(?P<word>[\w'./-]+)%(?P<type>[1-5]):\d\d:\d\d:[\w'./()-]*:\d*")
_WORD = re.compile(r"(?P<word>[\w'./-]+(?: [\w'./-]+){0,2})(?:#(?P<pos>[nvarj]))?")

_POS_OF_KEY_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
"""The synset types of WordNet's sense keys. The fifth is that of satellite adjectives."""


def as_entry(word: str) -> str:
    """Return the word as WordNet would list it."""
    return word.strip().lower().replace(" ", "_")


def _as_wordnet_pos(letter: str) -> str:
    """Return WordNet's letter for a part of speech. Users may write j for an adjective."""
    return "a" if letter == "j" else letter


def find_sense(text: str) -> int | None:
    """Return the synset of `bank#n#2` or of a sense key, or None if the text has neither form."""
    net = wordnet()
    text = text.strip()
    if match := _SENSE_NAME.fullmatch(text):
        lemma = as_entry(match["word"])
        by_number = dict(enumerate(net.senses(lemma, _as_wordnet_pos(match["pos"])), 1))
        synset = by_number.get(int(match["number"]))
    elif match := _SENSE_KEY.fullmatch(text):
        lemma = as_entry(match["word"])
        pos = _POS_OF_KEY_TYPE[match["type"]]
        by_key = dict(zip(net.sense_keys(lemma, pos), net.senses(lemma, pos), strict=True))
        synset = by_key.get(text.lower())
    else:
        return None
    if synset is None:
        known = list(senses_of(lemma))
        remedy = f"Its senses are {', '.join(known)}." if known else "Check the spelling."
        raise InputError(f"WordNet 3.0 has no sense {text}. {remedy}")
    return synset


def senses_of(word: str, parts: str = PARTS_OF_SPEECH) -> dict[str, int]:
    """Return the synset of every sense of a word, by a name such as `bank#n#2`."""
    net = wordnet()
    senses = {}
    for pos in parts:
        if base := net.base_form(as_entry(word), pos):
            for number, synset in enumerate(net.senses(base, pos), 1):
                senses[f"{base}#{pos}#{number}"] = synset
    return senses


def expand(text: str, words_too: bool) -> str:
    """Return a sense as its lemmas and gloss, and on request a word with all its glosses.

    Any other text is returned as it is.
    """
    net = wordnet()
    synset = find_sense(text)
    if synset is not None:
        return f"{', '.join(net.lemmas(synset))}: {net.definition(synset)}."
    if words_too and (match := _WORD.fullmatch(text.strip())):
        parts = _as_wordnet_pos(match["pos"]) if match["pos"] else PARTS_OF_SPEECH
        synsets = senses_of(match["word"], parts).values()
        glosses = " ".join(f"{net.definition(sense)}." for sense in synsets)
        word = match["word"].replace("_", " ")
        return f"{word}: {glosses}" if glosses else word
    return text
