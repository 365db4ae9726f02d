"""Classes of characters, for patterns that must hold in any script. Each goes between brackets."""

import re
import unicodedata

HAN = "\u3005\u3007\u3400-\u9fff\uf900-\ufaff"
KANA = "\u3041-\u30fa\u30fc-\u30ff"
THAI = "\u0e01-\u0e4e"
HANGUL = "\uac00-\ud7a3"

UNSPACED = HAN + KANA + THAI
"""The letters of scripts that put no spaces between words."""

_END_OF_SCRIPTS_WITH_MARKS = 0x2000
COMBINING = "".join(
    character
    for character in map(chr, range(_END_OF_SCRIPTS_WITH_MARKS))
    if unicodedata.category(character).startswith("M")
)
"""Vowel signs and accents. They are parts of words, though `\\w` does not match them."""

_UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_LETTERS_IN_A_WORD = 2
"""About so many characters make a word of Chinese or Japanese."""


def word_count(string: str) -> int:
    """Return the number of words between spaces, or an estimate where a script has no spaces."""
    return len(string.split()) + len(_UNSPACED_LETTER.findall(string)) // _LETTERS_IN_A_WORD
