"""The one edit that needs no knowledge of a language."""

from semsim.core.text import Text, Word


def without(text: Text, word: Word) -> str:
    """Return the text as typed, less the word and a space, or "" if no word would be left."""
    typed_word = text.typed.words[word.position]
    before = text.typed.string[: typed_word.start]
    after = text.typed.string[typed_word.end :]
    if not after[:1].isalnum():
        before = before.rstrip(" ")
    rest = (before + after).strip()
    return rest if any(map(str.isalnum, rest)) else ""
