"""Works out how a run looks from its own properties and the styles above it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from semsim.workflows.documents import inline
from semsim.workflows.documents.formats.word import symbols
from semsim.workflows.documents.formats.word.elements import (
    attribute,
    by_attribute,
    child,
    children,
    descendants,
    first,
    integer,
    is_on,
    is_true,
    name_of,
    points,
    value,
)

WHITE = "FFFFFF"
UNKNOWN_COLOUR = ""
_BLACK = "000000"
_HIGHLIGHTS = {
    "black": _BLACK, "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF",
    "red": "FF0000", "yellow": "FFFF00", "white": WHITE, "darkBlue": "000080",
    "darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000",
    "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
_COLOUR = re.compile("[0-9A-Fa-f]{6}")

# These limits are chosen, not measured.
_TINY_POINTS = 2
"""Letters, lines and rows of this height or less cannot be read."""
_NARROWEST_PERCENT = 10
_LEAST_CONTRAST = 12
"""Of 255, in the red, green or blue of a letter and its background."""
_LEAST_SHIFT_POINTS = 2
"""Text that is raised by less is being aligned, and is no superscript."""
_FULLY_TRANSPARENT = 100_000

Settings = dict[str, Any]
"""The children of a `w:rPr` element, by name."""


class Surroundings(NamedTuple):
    """What a paragraph inherits from the page, text box or table cell that it stands in."""

    background: str = WHITE
    is_hidden: bool = False
    table_styles: tuple[Any, ...] = ()
    """The styles and conditional formats that apply to the cell, the strongest first."""


class Look(NamedTuple):
    """The formatting that changes what a run says."""

    voiding: str = ""
    """`HIDDEN`, `STRUCK` or nothing."""
    is_vanished: bool = False
    """Whether it is formatted as hidden, which unlike a colour or size hides pictures too."""
    shift: str = "baseline"
    is_in_capitals: bool = False
    font: str = ""
    """Its font, if that is a symbol font."""

    def shown(self, text: str) -> str:
        if self.is_in_capitals:
            text = text.upper()
        if self.font:
            text = symbols.shown(text, self.font)
        if inline.unread_in(text):  # the digits of a fingerprint must stay as they are
            return text
        if self.shift == "superscript":
            return inline.raised(text)
        if self.shift == "subscript":
            return inline.lowered(text)
        return text


class Styles:
    """The styles of a document."""

    def __init__(self, root: Any) -> None:
        self._styles = by_attribute(root, "style", "styleId")
        self._default_ids = {
            attribute(style, "type"): style_id
            for style_id, style in self._styles.items()
            if is_true(attribute(style, "default"))
        }
        self.run_defaults = _settings([child(root, "docDefaults", "rPrDefault", "rPr")])
        self.paragraph_defaults = child(root, "docDefaults", "pPrDefault", "pPr")
        self._chains: dict[tuple[str, str | None], tuple[Any, ...]] = {}
        self._run_settings: dict[tuple[Any, ...], Settings] = {}

    def chain(self, kind: str, style_id: str | None) -> tuple[Any, ...]:
        """Return a style, or else the default of its kind, and those that it is based on."""
        if (kind, style_id) not in self._chains:
            styles: list[Any] = []
            style = self._styles.get(style_id or "")
            if style is None or attribute(style, "type") not in (kind, None):
                style = self._styles.get(self._default_ids.get(kind, ""))
            while style is not None and style not in styles:
                styles.append(style)
                style = self._styles.get(value(style, "basedOn") or "")
            self._chains[kind, style_id] = tuple(styles)
        return self._chains[kind, style_id]

    def run_settings(self, chain: tuple[Any, ...]) -> Settings:
        """Return what a chain of styles says about runs."""
        if chain not in self._run_settings:
            self._run_settings[chain] = _settings(child(style, "rPr") for style in chain)
        return self._run_settings[chain]


class ParagraphFormat:
    """A paragraph's properties with all that it inherits."""

    def __init__(self, styles: Styles, properties: Any, surroundings: Surroundings) -> None:
        self._styles = styles
        self._table_styles = surroundings.table_styles
        self.chain = styles.chain("paragraph", value(properties, "pStyle"))
        self.style_name = (value(self.chain[0], "name") or "").lower() if self.chain else ""
        inherited = (child(style, "pPr") for style in self.chain + self._table_styles)
        self.layers = [properties, *inherited, styles.paragraph_defaults]
        """The `w:pPr` elements that apply, the strongest first."""
        self.mark = child(properties, "rPr")
        """The properties of the paragraph mark."""
        self.background = shaded(first(self.layers, "shd"), surroundings.background)
        spacing = first(self.layers, "spacing")
        self._is_squashed = is_tiny(attribute(spacing, "lineRule"), attribute(spacing, "line"))
        self._is_hidden = surroundings.is_hidden
        self._plain_look = self._look({})

    def look(self, properties: Any) -> Look:
        """Return the look of a run in this paragraph, given its `w:rPr` element."""
        if properties is None:
            return self._plain_look
        return self._look(_settings([properties]))

    def _look(self, direct: Settings) -> Look:
        character_styles = self._styles.chain("character", value(direct.get("rStyle")))
        chains = (self._table_styles, self.chain, character_styles)
        of_styles = [self._styles.run_settings(chain) for chain in chains]
        layers = [self._styles.run_defaults, *of_styles, direct]
        settings = {name: setting for layer in layers for name, setting in layer.items()}

        def is_toggled(name: str) -> bool:
            # Two kinds of style that both switch such a property on cancel each other.
            stated = [is_on(layer[name]) for layer in of_styles if name in layer]
            if name in direct or not stated:
                return is_on(settings.get(name))
            return sum(stated) % 2 == 1

        is_vanished = self._is_hidden or is_toggled("vanish")
        voiding = ""
        if is_vanished or self._is_squashed or _cannot_be_seen(settings, self.background):
            voiding = inline.HIDDEN
        elif is_toggled("strike") or is_on(settings.get("dstrike")):
            voiding = inline.STRUCK
        return Look(voiding, is_vanished, _shift(settings), is_toggled("caps"), _font(layers))


def _settings(layers: Iterable[Any]) -> Settings:
    """Return the settings of some `w:rPr` elements, of which the first is the strongest."""
    settings: Settings = {}
    for layer in layers:
        for name, setting in {name_of(found): found for found in children(layer)}.items():
            settings.setdefault(name, setting)
    return settings


def is_tiny(rule: str | None, height: str | None) -> bool:
    """Return whether a line or row is fixed at a height, in twips, at which it cannot be read."""
    return rule == "exact" and 0 < (points(height, 20) or 0) <= _TINY_POINTS


def shaded(shading: Any, background: str) -> str:
    """Return the colour that a `w:shd` element lays over a background."""
    pattern = value(shading)
    if shading is None or pattern == "nil":
        return background
    if pattern == "solid":
        return colour(attribute(shading, "color"), _BLACK)
    if pattern in ("clear", None):
        return colour(attribute(shading, "fill"), background)
    return UNKNOWN_COLOUR


def colour(written: str | None, automatic: str) -> str:
    return written if written and _COLOUR.fullmatch(written) else automatic


def _cannot_be_seen(settings: Settings, background: str) -> bool:
    """Return whether letters are too small, transparent, or in the colour of their background."""
    size = points(value(settings.get("sz")), 2)
    if size is not None and size <= _TINY_POINTS:
        return True
    if 0 < integer(value(settings.get("w"))) <= _NARROWEST_PERCENT:
        return True
    if _has_paint(settings.get("w14:textOutline")):
        return False
    if "w14:textFill" in settings and not _has_paint(settings["w14:textFill"]):
        return True

    highlight = _HIGHLIGHTS.get(value(settings.get("highlight")) or "")
    background = highlight or shaded(settings.get("shd"), background)
    # The automatic colour turns white on dark shading, but not on a dark highlight.
    letters = colour(value(settings.get("color")), _BLACK if highlight else UNKNOWN_COLOUR)
    if UNKNOWN_COLOUR in (letters, background):
        return False
    channels = zip(bytes.fromhex(letters), bytes.fromhex(background), strict=True)
    return all(abs(one - other) < _LEAST_CONTRAST for one, other in channels)


def _has_paint(effect: Any) -> bool:
    if effect is None or child(effect, "w14:noFill") is not None:
        return False
    transparencies = [integer(value(alpha)) for alpha in descendants(effect, "w14:alpha")]
    return min(transparencies, default=0) < _FULLY_TRANSPARENT


def _shift(settings: Settings) -> str:
    alignment = value(settings.get("vertAlign"))
    if alignment in ("superscript", "subscript"):
        return alignment
    height = points(value(settings.get("position")), 2) or 0
    if abs(height) < _LEAST_SHIFT_POINTS:
        return "baseline"
    return "superscript" if height > 0 else "subscript"


def _font(layers: Sequence[Settings]) -> str:
    """Return the symbol font that the strongest layer to name a Latin font names, if it does."""
    for layer in reversed(layers):
        fonts = layer.get("rFonts")
        if attribute(fonts, "asciiTheme"):
            return ""
        if font := attribute(fonts, "ascii") or attribute(fonts, "hAnsi"):
            return font if symbols.is_symbol_font(font) else ""
    return ""
