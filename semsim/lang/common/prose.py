"""Finds the words of a raw text that can show its language, before any parser is chosen."""

import unicodedata
from collections import Counter
from functools import cache

import regex

LATIN = "Latn"
HAN = "Hani"
KANA = "Jpan"
HANGUL = "Kore"
UNKNOWN_SCRIPT = "Zzzz"

_CHARACTERS_READ = 20_000
"""Only the start of a text is read, to save time."""

_NOT_PROSE = regex.compile(
    r"""
      <(think|thinking|reasoning)>.*?</\1>       # a reasoning trace
    | ```.*?(?:```|$) | `[^`\n]+`                # code
    | </?[A-Za-z][^<>\n]{0,200}> | &\w+; | \\[A-Za-z]+  # markup
    | (?:https?://|www\.)[!-~À-ɏ]+
    | ["'](?<=[{,]\s*.)[^"'\n]{1,60}["']\s*:     # a key of an object
    | (?<![!-~])[!-~]*?(?:\w[_@=\\]\w|[a-z][.(][a-z]|[a-z][A-Z]|/\w+/)[!-~]*  # an identifier
    """,
    regex.VERBOSE | regex.DOTALL | regex.ASCII,
)
_OBJECT_KEY_OR_SPACE = regex.compile(r"""["']\s*[:,]\s*["']""")
_QUOTED = regex.compile(r"""["“„«][^"“”„«»]*["“”»]|(?<!\w)['‘][^'‘’]*['’](?!\w)""")
_BRACKETED = regex.compile(r"\([^()]{1,80}\)")
_LATIN_WORD = regex.compile(r"(?<![\d\p{Latin}])\p{Latin}[\p{Latin}\p{M}]*+(?!\d)")
_OTHER_WORD = regex.compile(
    r"[\p{L}--[\p{Latin}\p{Common}]][[\p{L}\p{M}ー]--\p{Latin}]*", regex.VERSION1
)

_SCRIPTS = {
    KANA: r"\p{Hiragana}\p{Katakana}",
    HANGUL: r"\p{Hangul}",
    **{
        code: rf"\p{{Script={code}}}"
        for code in (
            *(HAN, "Cyrl", "Grek", "Arab", "Hebr", "Armn", "Ethi", "Thai", "Tibt"),
            *("Deva", "Beng", "Gujr", "Knda", "Mlym", "Sinh", "Taml", "Telu"),
        )
    },
}
"""The scripts of semsim's languages by their ISO 15924 codes, with their letters."""

_LETTERS_PER_WORD = {HAN: 2, KANA: 2, "Thai": 4}
"""About how long a word is in the scripts that have no spaces."""

_FEWEST_LETTERS = {HAN: 1, HANGUL: 1, "Grek": 3}
"""Fewer are a symbol, as in a formula or an emoticon. The other scripts need two."""


def prose_of(string: str) -> str:
    """Return the start of the text without its code, markup, addresses and the keys of JSON."""
    start = unicodedata.normalize("NFC", string[:_CHARACTERS_READ])
    return _NOT_PROSE.sub(" ", _OBJECT_KEY_OR_SPACE.sub(_spaced, start))


def _spaced(between_strings: regex.Match[str]) -> str:
    """Return the marks between two strings of compact JSON with a space, which parts them."""
    return f"{between_strings[0][:-1]} {between_strings[0][-1]}"


def without_quotations(prose: str) -> str:
    """Return the prose without what stands in quotation marks."""
    return _QUOTED.sub(" ", prose)


def without_glosses(prose: str) -> str:
    """Return the prose without what stands in round brackets, unless that leaves no word."""
    rest = _BRACKETED.sub(" ", prose)
    return rest if any(map(str.isalpha, rest)) else prose


def latin_words(prose: str) -> list[str]:
    """Return the words in Latin letters. Those of a text in capitals are put into lower case."""
    return _LATIN_WORD.findall(prose.lower() if prose.isupper() else prose)


def other_words(prose: str) -> list[str]:
    """Return the runs of letters of all other scripts, without those that serve as symbols."""
    if prose.isascii():
        return []
    words = []
    for match in _OTHER_WORD.finditer(prose):
        script = _script_of(match[0][0])
        neighbours = prose[max(match.start() - 1, 0) : match.end() + 1]
        # Such as the μ of μm, or a Cyrillic letter that was typed for its Latin double.
        is_in_a_latin_word = script in ("Cyrl", "Grek") and _LATIN_WORD.search(neighbours)
        is_a_symbol = len(match[0]) < _FEWEST_LETTERS.get(script, 2) and not _is_hiragana(match[0])
        if not (is_a_symbol or is_in_a_latin_word):
            words.append(match[0])
    return words


def _is_hiragana(word: str) -> bool:
    """Return whether it is in the script of Japanese particles, which are tokens of one letter."""
    return bool(regex.match(r"\p{Hiragana}", word))


def words_by_script(words: list[str]) -> dict[str, float]:
    """Return about how many words each script has. Beside kana or Hangul, Han counts as those."""
    counts: dict[str, float] = {}
    for word in words:
        for script, letters in Counter(map(_script_of, filter(str.isalpha, word))).items():
            size = letters / _LETTERS_PER_WORD.get(script, len(word))
            if word.istitle():  # it may be a name in an English text
                size /= 2
            counts[script] = counts.get(script, 0) + size
    for script in (KANA, HANGUL):
        # Chinese may quote a Japanese or a Korean name.
        if counts.get(script, 0) > counts.get(HAN, 0) / 10:
            counts[script] += counts.pop(HAN, 0)
    return counts


@cache
def _script_of(letter: str) -> str:
    for code, letters in _SCRIPTS.items():
        if regex.match(f"[{letters}]", letter):
            return code
    return UNKNOWN_SCRIPT
