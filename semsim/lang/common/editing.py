"""The one edit that needs no knowledge of a language."""

from semsim.core.text import Text, Word


def without(text: Text, word: Word) -> str:
    """The text as typed, less the word and a space. It is empty if no word would be left."""
    typed = text.typed.words[word.position]
    before, after = text.typed.string[: typed.start], text.typed.string[typed.end :]
    rest = (before + after if after[:1].isalnum() else before.rstrip(" ") + after).strip()
    return rest if any(map(str.isalnum, rest)) else ""
