"""Which signs and punctuation marks belong to a word, and go when it is dropped."""

from semsim.core.text import Text

CLOSER_OF = {"(": ")", "[": "]", "{": "}", '"': '"', "'": "'", "«": "»"}
_JOINERS = ("-", "/", "–")
_PAUSES = (",", ";", ":", "—", "–", "--", "-")
_LEADING_SIGNS = ("$", "£", "€", "¥", "#")
_STOPS = (".", "!", "?", "...", "…")

_SENTENCE_EDGES = ("", *_STOPS)
"""The empty form lies beyond either end of the text."""


def words_to_drop(text: Text, place: int) -> tuple[int, int]:
    """Return the first and last position of a word together with what hangs on it."""
    first, last = _with_attachments(text, place)
    block = next(block for block in text.blocks if place in block.words)
    if block.kind != "field":  # a field's punctuation is syntax
        first, last = _with_punctuation(text, first, last)
    return max(first, block.words[0]), min(last, block.words[-1])


def opens_sentence(text: Text, place: int) -> bool:
    previous = _form(text, place - 1)
    if previous in _SENTENCE_EDGES or previous == '"':
        return True
    sentence = text.words[place].sentence
    return all(word.is_punctuation for word in text.words[:place] if word.sentence == sentence)


def _form(text: Text, position: int) -> str:
    return text.words[position].form if 0 <= position < len(text.words) else ""


def _touches_next(text: Text, position: int) -> bool:
    words = text.words
    return 0 <= position < len(words) - 1 and words[position].end == words[position + 1].start


def _with_attachments(text: Text, place: int) -> tuple[int, int]:
    """Return the first and last position of a word with its possessive, signs and one hyphen."""
    first = last = place
    if _form(text, place - 1) in _LEADING_SIGNS:
        first -= 1
    if _touches_next(text, place):
        following = text.words[place + 1]
        if following.tag == "POS" or following.form == "%":
            last += 1
    if _form(text, last + 1) in _JOINERS and _touches_next(text, last):
        last += 1
    elif _form(text, first - 1) in _JOINERS and _touches_next(text, first - 2):
        first -= 1
    return first, last


def _with_punctuation(text: Text, first: int, last: int) -> tuple[int, int]:
    """Return the span widened by the marks that would have nothing to enclose, set off or end."""
    word = text.words[first]
    first, last = _with_brackets(text, first, last)
    before = _form(text, first - 1)
    after = _form(text, last + 1)
    with_before = (first - 1, last)
    with_after = (first, last + 1)
    follows_opener = before in CLOSER_OF and _touches_next(text, first - 1)
    precedes_closer = after in CLOSER_OF.values() and _touches_next(text, last)

    if before in _SENTENCE_EDGES and after in _STOPS:  # a sentence of one word
        return with_after
    if before == after and before in _PAUSES:  # an item of a list, or an aside
        is_listed = any(other.relation == "conj" for other in (word, *text.children[word.position]))
        return with_after if is_listed else (first - 1, last + 1)
    if after in _PAUSES and (before in _SENTENCE_EDGES or follows_opener or before in _PAUSES):
        return with_before if before == "," else with_after
    if before in _PAUSES and (after in _SENTENCE_EDGES or precedes_closer):
        return with_before
    if word.relation == "amod":  # a big, red ball
        if after == ",":
            return with_after
        if before == "," and text.words[first - 2].relation == "amod":
            return with_before
    return first, last


def _with_brackets(text: Text, first: int, last: int) -> tuple[int, int]:
    """Return the span widened by all the brackets and quotation marks around it."""
    while CLOSER_OF.get(_form(text, first - 1)) == _form(text, last + 1):
        if not _touches_next(text, first - 1):  # it closes an earlier quotation
            break
        first -= 1
        last += 1
    return first, last
