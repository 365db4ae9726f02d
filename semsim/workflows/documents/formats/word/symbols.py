"""Turns the characters of symbol fonts into what they show."""

import re

from semsim.workflows.documents.inline import TICKED, UNKNOWN, UNTICKED, unread

_SYMBOL_FONT = re.compile(
    r"symbol(?: ?mt)?|w[ie](?:ng|b)dings.*|.*dingbats|marlett|mt extra|monotype sorts"
    r"|bookshelf symbol.*|ms outlook|ms reference specialty"
)
_PRIVATE_USE = range(0xF000, 0xF100)
"""Word stores a symbol font's character either as its byte, or as its byte plus F000."""
_SYMBOL_FROM_21 = (
    "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_FROM_A0 = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SYMBOL = dict(enumerate(_SYMBOL_FROM_21, 0x21)) | dict(enumerate(_SYMBOL_FROM_A0, 0xA0))
"""Adobe's Symbol encoding, without the pieces of tall brackets."""
_WINGDINGS = {
    0x22: "✂", 0x28: "☎", 0x2A: "✉", 0x43: "👍", 0x44: "👎", 0x45: "☜", 0x46: "☞",
    0x4A: "☺", 0x4B: "😐", 0x4C: "☹", 0x4E: "☠", 0x6C: "●", 0x6D: "❍", 0x6E: "■", 0x6F: "□",
    0x71: "❑", 0x72: "❒", 0x75: "◆", 0x76: "❖", 0x77: "⬥", 0x78: "⌧", 0x9E: "·", 0x9F: "•",
    0xA1: "○", 0xA4: "◉", 0xA7: "▪", 0xA8: UNTICKED, 0xAB: "★", 0xD8: "➢",
    0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓", 0xE8: "➔", 0xEF: "⇦", 0xF0: "⇨", 0xF1: "⇧",
    0xF2: "⇩", 0xFB: "✗", 0xFC: "✓", 0xFD: TICKED, 0xFE: "☑",
}  # fmt: skip
_WINGDINGS_2 = {0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x54: TICKED, 0xA3: UNTICKED}
_GLYPHS = {
    "symbol": _SYMBOL,
    "symbolmt": _SYMBOL,
    "symbol mt": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings 2": _WINGDINGS_2,
}


def is_symbol_font(font: str) -> bool:
    return _SYMBOL_FONT.fullmatch(font.lower()) is not None


def shown(text: str, font: str) -> str:
    """Return a text as a font shows it. A glyph that is not in the tables becomes an object."""
    if not is_symbol_font(font):
        return text
    return "".join(_glyph(character, font.lower()) for character in text)


def of_code(code: int, font: str) -> str:
    """Return what a font shows for a character's code."""
    is_a_character = 0x20 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF
    if is_a_character and (is_symbol_font(font) or code not in _PRIVATE_USE):
        return shown(chr(code), font)
    return _unknown_glyph(code, font.lower())


def of_hexadecimal(code: str | None, font: str | None) -> str:
    if code and re.fullmatch("[0-9A-Fa-f]{1,8}", code):
        return of_code(int(code, 16), font or "")
    return unread(UNKNOWN, f"{font} {code}".encode())


def _glyph(character: str, font: str) -> str:
    code = ord(character)
    if code in _PRIVATE_USE:
        code -= _PRIVATE_USE.start
    if code > 0xFF or character.isspace():
        return character
    if code == ord(" "):
        return " "
    return _GLYPHS.get(font, {}).get(code) or _unknown_glyph(code, font)


def _unknown_glyph(code: int, font: str) -> str:
    return unread(UNKNOWN, f"{font} {code}".encode())
