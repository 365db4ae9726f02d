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


def without_controls(text: str) -> str:
    """Replace each character that XML forbids with U+FFFD."""
    return _NOT_IN_XML.sub("\ufffd", text)


def text_width(text: str, size: float) -> float:
    """Estimate the width in pixels, generously, since the viewer's font is unknown."""
    return size * sum(_EMS.get(character) or _em_width(character) for character in text)


def _em_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(character) == "So":
        return 1.3
    if unicodedata.east_asian_width(character) in "WF":
        return 1.05
    if character.isupper():
        return 0.72
    return 0.57 if character.isascii() else 0.66


def wrap(text: str, size: float, width: float) -> list[str]:
    """Lines that are no wider. A word is broken only if it is too wide by itself."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and text_width(word, size) > width:
            fitting = [k for k in range(2, len(word)) if text_width(f"{word[:k]}-", size) <= width]
            cut = max(fitting, default=1)
            cut = word.rfind("-", 1, cut + 1) + 1 or min(cut, max(len(word) - 3, 1))
            lines.append(word[:cut].removesuffix("-") + "-")
            word = word[cut:]
        lines.append(word)
    return lines


def shorten(text: str, limit: int = 48) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def signed(value: float, digits: int = 2) -> str:
    rounded = round(value, digits)
    return f"{rounded:+.{digits}f}".replace("-", "−") if rounded else f"{0:.{digits}f}"


def grade(difference: Difference) -> str:
    """Its severity, and its cost if that shows."""
    is_priced = difference.cost >= 0.005
    return (
        f"{difference.severity}, {signed(-difference.cost)}" if is_priced else difference.severity
    )


def told(difference: Difference) -> str:
    return f"{difference.text} ({grade(difference)})"
