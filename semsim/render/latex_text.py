"""Sets users' text in LaTeX: its special characters, its direction and the fonts of its scripts."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

import regex

from semsim.render.direction import LEFT_TO_RIGHT, RIGHT_TO_LEFT, Writing
from semsim.render.typography import EMOJI, graphemes

_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "-": "-{}",  # two would join into a dash
}
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
"""They are invisible, but Persian, the Indic scripts and emoji are spelt with them."""
_IN_PDFLATEX = regex.compile("[[ -~¡-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™←→]--[ĦħĸĿŀŉŦŧ]]*", regex.V1)
"""The characters of the T1 and TS1 encodings."""

_SCRIPTS = """
    Arabic Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew Kannada Khmer Lao
    Malayalam Myanmar Oriya Sinhala Syriac Tamil Telugu Thaana Thai
""".split()  # noqa: SIM905
"""Each has a font whose name is Noto Sans and its own."""
_FONTS = {
    **{script: f"Noto Sans {script}" for script in _SCRIPTS},
    "Tibetan": "Noto Serif Tibetan",
    "Chinese": "Noto Sans CJK SC",
    "Japanese": "Noto Sans CJK JP",
    "Korean": "Noto Sans CJK KR",
    "Emoji": "Noto Color Emoji",
    "Symbols": "DejaVu Sans",
}
_FONT_OF_CHARACTER = regex.compile(
    "|".join(
        [
            f"(?P<Emoji>{EMOJI})",
            r"(?P<Korean>\p{Hangul})",
            r"(?P<Japanese>[\u3040-\u30ff])",
            r"(?P<Chinese>[\p{Han}\u3000-\u303f\uff00-\uffef])",
            r"(?P<Arabic>[\u0600-\u06ff])",  # with the punctuation that it shares
            r"(?P<Devanagari>[।॥])",
            *(rf"(?P<{script}>\p{{Script={script}}})" for script in [*_SCRIPTS, "Tibetan"]),
            r"(?P<Symbols>[\u2190-\u2bff])",
        ]
    )
)
_FONT_OF_HAN = {"ja": "Japanese", "ko": "Korean"}
"""The languages that draw Chinese characters in their own way."""

_NUMBER = r"\p{Sc}?\d+(?:[.,:/٫٬]\d+)*[%\p{Sc}]?"
_LEFT_TO_RIGHT_RUN = regex.compile(
    rf"((?:{_NUMBER})?{LEFT_TO_RIGHT}(?:(?:(?!{RIGHT_TO_LEFT}).)*[{LEFT_TO_RIGHT}\d])?\p{{M}}*"
    rf"|{_NUMBER})"
)
_RIGHT_TO_LEFT_RUN = regex.compile(
    rf"({RIGHT_TO_LEFT}(?:[^{LEFT_TO_RIGHT}]*{RIGHT_TO_LEFT})?\p{{M}}*)"
)

_PDFLATEX = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\usepackage{lmodern}"""
_LUALATEX = r"""\usepackage{iftex}
\RequireLuaTeX
\usepackage{fontspec}
\defaultfontfeatures{Renderer=HarfBuzz}
\setsansfont{Noto Sans}[Ligatures=TeXOff]"""


def setup(texts: Iterable[tuple[str, Writing]]) -> tuple[str, str]:
    """Return a comment that names the engine which can set the texts, and the preamble for it."""
    printed = [(_printable(text), writing) for text, writing in texts]
    if all(_IN_PDFLATEX.fullmatch(text) for text, _ in printed):
        return "% Compile with pdflatex.", _PDFLATEX
    fonts = sorted({font for text in printed for font, _ in _font_runs(*text) if font})
    lines = [_LUALATEX]
    for font in fonts:
        features = f"[Script={font}]" if font in _SCRIPTS else ""
        lines.append(rf"\newfontfamily\font{font}{{{_FONTS[font]}}}{features}")
    needed = ", ".join(["Noto Sans", *(_FONTS[font] for font in fonts)])
    return f"% Compile with lualatex. It needs these fonts: {needed}.", "\n".join(lines)


def typeset_text(text: str, writing: Writing = Writing()) -> str:
    """Return the text so that LaTeX prints it as typed, each stretch in its direction and font."""
    text = _printable(text)
    if writing.is_right_to_left:
        return _right_to_left(text, writing)
    stretches = _RIGHT_TO_LEFT_RUN.split(text)  # every second one is such a run
    return "".join(
        _right_to_left(stretch, writing) if index % 2 else _in_fonts(stretch, writing)
        for index, stretch in enumerate(stretches)
    )


def _right_to_left(text: str, writing: Writing) -> str:
    markup = ""
    for index, stretch in enumerate(_LEFT_TO_RIGHT_RUN.split(text)):
        in_fonts = _in_fonts(stretch, writing)
        markup += rf"{{\textdir TLT {in_fonts}}}" if index % 2 else in_fonts
    return rf"\hbox dir TRT{{{markup}}}"


def escaped(text: str) -> str:
    """Return the text with LaTeX's special characters written as commands."""
    return "".join(_SPECIAL.get(character, character) for character in _printable(text))


def _printable(text: str) -> str:
    """Return the text with its accents composed, and a space for what cannot be printed."""
    return "".join(
        character if character.isprintable() or character in _JOINERS else " "
        for character in unicodedata.normalize("NFC", text)
    )


def _in_fonts(text: str, writing: Writing) -> str:
    markup = ""
    for font, run in _font_runs(text, writing):
        markup += rf"{{\font{font} {escaped(run)}}}" if font else escaped(run)
    return markup


def _font_runs(text: str, writing: Writing) -> Iterator[tuple[str, str]]:
    """Yield the text in runs of one font. The main font has no name."""

    def font_of(grapheme: str) -> str:
        match = _FONT_OF_CHARACTER.match(grapheme)
        if not match or _IN_PDFLATEX.fullmatch(grapheme):
            return ""
        if match.lastgroup == "Chinese":
            return _FONT_OF_HAN.get(writing.language, "Chinese")
        return str(match.lastgroup)

    for font, run in groupby(graphemes(text), font_of):
        yield font, "".join(run)
