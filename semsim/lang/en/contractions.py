"""The words that English writes as one, such as can't, and each of them in full."""

from semsim.core.text import Text, Word

_HOSTS = {"ca": "can", "wo": "will", "sha": "shall", "gon": "going", "y'": "you"}
_CLITICS = {
    **dict.fromkeys(["n't", "nt", "not"], "not"),
    **dict.fromkeys(["'m", "m"], "am"),
    **dict.fromkeys(["'re", "re"], "are"),
    **dict.fromkeys(["'ve", "ve"], "have"),
    **dict.fromkeys(["'ll", "ll"], "will"),
    **dict.fromkeys(["na", "ta"], "to"),
    "all": "all",
}
_AMBIGUOUS = ("'s", "s", "'d", "d")


def contraction(text: Text, position: int) -> range:
    """The positions of the words that are written as one with this word. No possessives."""
    first = last = position
    while _leans(text, first):
        first -= 1
    while last + 1 < len(text.words) and _leans(text, last + 1):
        last += 1
    return range(first, last + 1)


def is_stump(text: Text, position: int) -> bool:
    """Whether it is the start of a contraction, and no word by itself."""
    form = text.words[position].lower
    return (form in _HOSTS or form == "ai") and len(contraction(text, position)) > 1


def _leans(text: Text, position: int) -> bool:
    """Whether a word is contracted onto the one before it."""
    word, host = text.words[position], text.words[position - 1]
    if not position or host.end != word.start or not host.form.rstrip("'")[-1:].isalnum():
        return False
    if word.lower in _AMBIGUOUS:
        return host.lower == "let" or word.pos in ("AUX", "VERB")
    return word.lower in _CLITICS and not host.form.isdecimal()  # 5m is no contraction


def in_full(text: Text, word: Word) -> str:
    """A part of a contraction as a word of its own; any other word as it was typed."""
    parts, typed = contraction(text, word.position), text.typed.words
    if len(parts) == 1:
        return typed[word.position].form
    if word.position != parts[0]:
        full = _CLITICS.get(word.lower) or _ambiguous_clitic(text, word)
    elif word.lower == "ai":
        full = _aint(text, word)
    elif word.lower in _HOSTS:
        full = _HOSTS[word.lower]
    else:
        return typed[word.position].form
    if text.typed.quote(parts[0], parts[-1]).isupper():
        return full.upper()
    return full.capitalize() if typed[word.position].form[0].isupper() else full


def _ambiguous_clitic(text: Text, word: Word) -> str:
    if text.words[word.position - 1].lower == "let":
        return "us"
    following = (w for w in text.words[word.position + 1 :] if w.pos not in ("ADV", "PART"))
    verb = next(following, word)
    is_perfect = verb.lower in ("got", "been") or (
        verb.tag in ("VBN", "VBD") and word.relation == "aux"
    )
    if word.lower.endswith("d"):
        return "had" if is_perfect or word.tag == "VBD" else "would"
    return "has" if is_perfect else "is"


def _aint(text: Text, word: Word) -> str:
    verb = text.words[word.head] if word.relation.startswith("aux") else word
    subjects = [w for w in text.children[verb.position] if w.relation.startswith("nsubj")]
    subject = subjects[0] if subjects else word
    is_plural = subject.lower in ("you", "we", "they") or subject.tag in ("NNS", "NNPS")
    if verb.lower in ("got", "been") or (verb.tag in ("VBN", "VBD") and word.relation == "aux"):
        return "have" if is_plural or subject.lower == "i" else "has"
    if subject.lower == "i":
        return "am"
    return "are" if is_plural else "is"
