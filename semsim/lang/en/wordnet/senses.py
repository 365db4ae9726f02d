"""WordNet senses as input, and their expansion into glosses (SemantiKLUE §4.2)."""

import re

from semsim.errors import InputError
from semsim.lang.en.wordnet.database import PARTS_OF_SPEECH, wordnet

_NAME = re.compile(r"([\w'./ -]+)#([nvarj])#(\d{1,3})")
_KEY = re.compile(r"([\w'./-]+)%([1-5]):\d\d:\d\d:[\w'./()-]*:\d*")
_WORD = re.compile(r"([\w'./-]+(?: [\w'./-]+){0,2})(?:#([nvarj]))?")


def _entry(word: str) -> str:
    return word.strip().lower().replace(" ", "_")


def find_sense(text: str) -> int | None:
    """The synset of `bank#n#2` or of a sense key, or None if the text has neither form."""
    text = text.strip()
    if match := _NAME.fullmatch(text):
        lemma, pos = _entry(match[1]), match[2].replace("j", "a")
        found = dict(enumerate(wordnet().senses(lemma, pos), 1)).get(int(match[3]))
    elif match := _KEY.fullmatch(text):
        lemma, pos = _entry(match[1]), "nvara"[int(match[2]) - 1]
        keys = zip(wordnet().sense_keys(lemma, pos), wordnet().senses(lemma, pos), strict=True)
        found = dict(keys).get(text.lower())
    else:
        return None
    if found is None:
        known = list(senses_of(lemma))
        remedy = f"Its senses are {', '.join(known)}." if known else "Check the spelling."
        raise InputError(f"WordNet 3.0 has no sense {text}. {remedy}")
    return found


def senses_of(word: str, parts: str = PARTS_OF_SPEECH) -> dict[str, int]:
    """Every sense of a word, by its name."""
    bases = ((wordnet().base_form(_entry(word), pos), pos) for pos in parts)
    return {
        f"{base}#{pos}#{number}": synset
        for base, pos in bases
        if base
        for number, synset in enumerate(wordnet().senses(base, pos), 1)
    }


def likeliest_senses(a: str, b: str) -> tuple[str | None, str | None]:
    """Each word's commonest in SemCor, in a part of speech in which both are used."""

    def by_pos(word: str) -> dict[str, tuple[int, str]]:
        found = {}
        for pos in PARTS_OF_SPEECH:
            if base := wordnet().base_form(_entry(word), pos):
                found[pos] = sum(wordnet().sense_counts(base, pos)), f"{base}#{pos}#1"
        is_attested = any(count for count, _ in found.values())
        return {pos: own for pos, own in found.items() if own[0] or not is_attested}

    of_a, of_b = by_pos(a), by_pos(b)
    if shared := [pos for pos in of_a if pos in of_b]:
        pos = max(shared, key=lambda pos: (1 + of_a[pos][0]) * (1 + of_b[pos][0]))
        return of_a[pos][1], of_b[pos][1]
    first, second = (max(own.values(), default=(0, None))[1] for own in (of_a, of_b))
    return first, second


def expand(text: str, words_too: bool) -> str:
    """A sense becomes its lemmas and gloss; a word, on request, itself and all its glosses."""
    net = wordnet()
    if (synset := find_sense(text)) is not None:
        return f"{', '.join(net.lemmas(synset))}: {net.definition(synset)}."
    if words_too and (match := _WORD.fullmatch(text.strip())):
        parts = (match[2] or PARTS_OF_SPEECH).replace("j", "a")
        glosses = [f"{net.definition(s)}." for s in senses_of(match[1], parts).values()]
        word = match[1].replace("_", " ")
        return f"{word}: {' '.join(glosses)}" if glosses else word
    return text
