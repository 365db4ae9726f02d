"""The words that English writes as one, such as can't, and each of them in full."""

from semsim.core.text import Text, Word

_HOSTS = {"ca": "can", "wo": "will", "sha": "shall", "gon": "going", "y'": "you"}
"""The first parts of contractions that are no words by themselves, with their full forms."""

_CLITICS = {
    **dict.fromkeys(["n't", "nt", "not"], "not"),
    **dict.fromkeys(["'m", "m"], "am"),
    **dict.fromkeys(["'re", "re"], "are"),
    **dict.fromkeys(["'ve", "ve"], "have"),
    **dict.fromkeys(["'ll", "ll"], "will"),
    **dict.fromkeys(["na", "ta"], "to"),
    "all": "all",
}
"""The later parts that have one meaning, with their full forms."""

_AMBIGUOUS_CLITICS = ("'s", "s", "'d", "d")


def contraction(text: Text, position: int) -> range:
    """Return the positions of the words that are written as one with this word.

    A possessive does not count.
    """
    first = last = position
    while _is_clitic(text, first):
        first -= 1
    while last + 1 < len(text.words) and _is_clitic(text, last + 1):
        last += 1
    return range(first, last + 1)


def is_stump(text: Text, position: int) -> bool:
    """Return whether a word is the start of a contraction, and no word by itself."""
    form = text.words[position].lower
    return (form in _HOSTS or form == "ai") and len(contraction(text, position)) > 1


def in_full(text: Text, word: Word) -> str:
    """Return a part of a contraction as a whole word, and any other word as it was typed."""
    parts = contraction(text, word.position)
    typed = text.typed.words[word.position].form
    if len(parts) == 1:
        return typed
    if word.position != parts[0]:
        full = _CLITICS.get(word.lower) or _ambiguous_clitic_in_full(text, word)
    elif word.lower == "ai":
        full = _aint_in_full(text, word)
    elif word.lower in _HOSTS:
        full = _HOSTS[word.lower]
    else:
        return typed
    if text.typed.quote(parts[0], parts[-1]).isupper():
        return full.upper()
    return full.capitalize() if typed[0].isupper() else full


def _is_clitic(text: Text, position: int) -> bool:
    """Return whether a word is contracted onto the one before it."""
    if position == 0:
        return False
    word = text.words[position]
    host = text.words[position - 1]
    if host.end != word.start or not host.form.rstrip("'")[-1:].isalnum():
        return False
    if word.lower in _AMBIGUOUS_CLITICS:
        return host.lower == "let" or word.pos in ("AUX", "VERB")
    return word.lower in _CLITICS and not host.form.isdecimal()  # 5m is no contraction


def _is_perfect(auxiliary: Word, verb: Word) -> bool:
    """Return whether a contracted auxiliary is a form of `have`, by the verb that it goes with."""
    if verb.lower in ("got", "been"):
        return True
    return verb.tag in ("VBN", "VBD") and auxiliary.relation == "aux"


def _ambiguous_clitic_in_full(text: Text, clitic: Word) -> str:
    if text.words[clitic.position - 1].lower == "let":
        return "us"
    following = text.words[clitic.position + 1 :]
    verb = next((word for word in following if word.pos not in ("ADV", "PART")), clitic)
    if clitic.lower.endswith("d"):
        return "had" if _is_perfect(clitic, verb) or clitic.tag == "VBD" else "would"
    return "has" if _is_perfect(clitic, verb) else "is"


def _aint_in_full(text: Text, stump: Word) -> str:
    """Return the form of `be` or `have` that the `ai` of `ain't` stands for."""
    verb = text.words[stump.head] if stump.relation.startswith("aux") else stump
    subjects = [word for word in text.children[verb.position] if word.relation.startswith("nsubj")]
    subject = subjects[0] if subjects else stump
    is_plural = subject.lower in ("you", "we", "they") or subject.tag in ("NNS", "NNPS")
    if _is_perfect(stump, verb):
        return "have" if is_plural or subject.lower == "i" else "has"
    if subject.lower == "i":
        return "am"
    return "are" if is_plural else "is"
