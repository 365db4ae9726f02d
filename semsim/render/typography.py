"""Measures, shortens and formats text for display."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

import regex

from semsim.core.difference import Difference

EMOJI = r"(?:\p{Emoji_Presentation}|\p{Emoji}\ufe0f|\p{Extended_Pictographic}\p{Emoji_Modifier})"
"""The pattern of an emoji's start."""

_EMOJI = regex.compile(EMOJI)
_GRAPHEME = regex.compile(r"\X")
_HYPHENATED = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Armenian}\p{Georgian}\p{ASCII}]")
"""The characters after which a broken word gets a hyphen."""
_UNSPACED = regex.compile(r"[\p{Line_Break=ID}\p{Line_Break=CJ}\p{Line_Break=SA}]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMS = {
    **dict.fromkeys("ijl|'’.,:;!", 0.27),
    **dict.fromkeys('ftrI()[]/-" ', 0.35),
    **dict.fromkeys("mwMW%@—", 0.92),
    **dict.fromkeys("سشصض", 1.1),
}
"""The widths of narrow and of wide characters, as shares of the font size."""
_EMS_OF_SCRIPTS = {
    "ARABIC": 0.58,
    "ARMENIAN": 0.82,
    "BENGALI": 0.72,
    "DEVANAGARI": 0.68,
    "ETHIOPIC": 0.85,
    "HEBREW": 0.62,
    "KANNADA": 1.0,
    "KHMER": 0.9,
    "MALAYALAM": 1.1,
    "MYANMAR": 0.95,
    "ORIYA": 0.8,
    "SINHALA": 1.0,
    "TAMIL": 1.12,
    "TELUGU": 1.1,
}
"""The width of a letter, by the first word of its Unicode name. A test holds them to Chromium's."""
_LEAST_COST_SHOWN = 0.005
"""A lower cost would be printed as 0.00."""


def without_controls(text: str) -> str:
    """Replace each character that XML forbids with U+FFFD."""
    return _NOT_IN_XML.sub("\ufffd", text)


def graphemes(text: str) -> list[str]:
    """Return the characters as a reader counts them: a letter with its marks, or a whole emoji."""
    return list(text) if text.isascii() else _GRAPHEME.findall(text)


def is_unspaced(word: str) -> bool:
    """Return whether a word is in a script without spaces, such as Chinese, Japanese or Thai."""
    return bool(_UNSPACED.search(word))


def text_width(text: str, size: float) -> float:
    """Estimate the width in pixels, generously, since the viewer's font is unknown."""
    return size * sum(map(_grapheme_width, graphemes(text)))


@lru_cache(maxsize=4096)
def _grapheme_width(grapheme: str) -> float:
    if _EMOJI.match(grapheme):
        return 1.3
    return sum(map(_em_width, unicodedata.normalize("NFC", grapheme)))


def _em_width(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):  # combining marks and invisible characters
        return 0
    if category == "So":  # symbols
        return 1.3
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.05
    if character.isupper():
        return 0.72
    if character.isascii():
        return 0.57
    script = unicodedata.name(character, "").partition(" ")[0]
    letter = _EMS_OF_SCRIPTS.get(script, 0.66)
    if category == "Mc":  # a vowel sign is narrower, but may stand on both sides of its letter
        return 0.7 * letter * len(unicodedata.normalize("NFD", character))
    return letter


def wrap(text: str, size: float, width: float) -> list[str]:
    """Return the text in lines that fit the width. A word is broken only if it is too wide."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        letters = graphemes(word)
        while len(letters) > 1 and text_width("".join(letters), size) > width:
            cut = _where_to_break(letters, size, width)
            line = "".join(letters[:cut])
            if _HYPHENATED.match(letters[cut - 1]) and not is_unspaced(word):
                line = line.removesuffix("-") + "-"
            lines.append(line)
            letters = letters[cut:]
        lines.append("".join(letters))
    return lines


def _where_to_break(letters: list[str], size: float, width: float) -> int:
    """Return how much of a long word stays on its line: up to a hyphen, or else all that fits."""
    longest = _fitting(letters, size, width - text_width("-", size))
    hyphens = [index for index in range(1, longest + 1) if letters[index : index + 1] == ["-"]]
    if hyphens:
        return hyphens[-1] + 1
    longest = min(longest, max(len(letters) - 3, 1))  # the next line gets at least three characters
    # Among Chinese characters, a number or a Latin name stays whole, and a comma opens no line.
    return next((cut for cut in range(longest, 0, -1) if _may_break(letters, cut)), longest)


def _may_break(letters: list[str], cut: int) -> bool:
    before, after = letters[cut - 1], letters[cut]
    return is_unspaced(after) or (is_unspaced(before) and after.isalnum())


def _fitting(letters: list[str], size: float, width: float) -> int:
    """Return how many of the first letters fit the width, and at least 1."""
    ends = accumulate(text_width(letter, size) for letter in letters)
    return max(sum(end <= width for end in ends), 1)


def cut_to_fit(text: str, size: float, width: float) -> str:
    """Return the text, cut with an ellipsis if it is wider than the width."""
    if text_width(text, size) <= width:
        return text
    letters = graphemes(text)
    return "".join(letters[: _fitting(letters, size, width - size)]) + "…"


def shorten(text: str, limit: int = 48) -> str:
    """Return the text, cut to `limit` characters with an ellipsis if it is longer."""
    if len(text) <= limit:
        return text
    # The last grapheme makes room for the ellipsis, and may have been cut in two.
    return "".join(graphemes(text[:limit])[:-1]) + "…"


def signed(value: float, digits: int = 2) -> str:
    """Return a number with a plus or a true minus sign. Zero gets neither."""
    rounded = round(value, digits)
    if rounded == 0:
        return f"{0:.{digits}f}"
    return f"{rounded:+.{digits}f}".replace("-", "−")


def grade(difference: Difference) -> str:
    """Return a difference's severity, with its cost unless that rounds to zero."""
    if difference.cost >= _LEAST_COST_SHOWN:
        return f"{difference.severity}, {signed(-difference.cost)}"
    return difference.severity


def told(difference: Difference) -> str:
    """Return a difference's sentence, followed by its grade."""
    return f"{difference.text} ({grade(difference)})"
