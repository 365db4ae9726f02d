"""Measures, shortens and formats text for display."""

import re
import unicodedata

from semsim.core.difference import Difference

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMS = {
    **dict.fromkeys("ijl|'’.,:;!", 0.27),
    **dict.fromkeys('ftrI()[]/-" ', 0.35),
    **dict.fromkeys("mwMW%@—", 0.92),
}
"""The widths of narrow and of wide characters, as shares of the font size."""
_LEAST_COST_SHOWN = 0.005
"""A lower cost would be printed as 0.00."""


def without_controls(text: str) -> str:
    """Replace each character that XML forbids with U+FFFD."""
    return _NOT_IN_XML.sub("\ufffd", text)


def text_width(text: str, size: float) -> float:
    """Estimate the width in pixels, generously, since the viewer's font is unknown."""
    return size * sum(_EMS.get(character) or _em_width(character) for character in text)


def _em_width(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):  # combining marks and invisible characters
        return 0
    if category == "So":  # symbols, such as emoji
        return 1.3
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.05
    if character.isupper():
        return 0.72
    return 0.57 if character.isascii() else 0.66


def wrap(text: str, size: float, width: float) -> list[str]:
    """Return the text in lines that fit the width. A word is broken only if it is too wide."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and text_width(word, size) > width:
            cut = _where_to_break(word, size, width)
            lines.append(word[:cut].removesuffix("-") + "-")
            word = word[cut:]
        lines.append(word)
    return lines


def _where_to_break(word: str, size: float, width: float) -> int:
    """Return how much of a long word stays on its line: up to a hyphen, or else all that fits."""
    fitting = [end for end in range(2, len(word)) if text_width(f"{word[:end]}-", size) <= width]
    longest = max(fitting, default=1)
    hyphen = word.rfind("-", 1, longest + 1)
    if hyphen >= 0:
        return hyphen + 1
    return min(longest, max(len(word) - 3, 1))  # the next line gets at least three characters


def shorten(text: str, limit: int = 48) -> str:
    """Return the text, cut to `limit` characters with an ellipsis if it is longer."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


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
