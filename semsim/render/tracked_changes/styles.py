"""What a Word file's styles make of a run or a paragraph."""

import re
from typing import NamedTuple

from semsim.render.tracked_changes.elements import OFF, Element, child, value, w

_SYMBOL_FONT = re.compile("symbol$|[wd]ingbats|wingdings|webdings", re.IGNORECASE)


class Look(NamedTuple):
    """The formatting that changes what a run says."""

    is_struck: bool
    is_hidden: bool
    position: str
    symbol_font: str


class Styles:
    """The styles of one file."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.by_id = {style.get(w("styleId")): style for style in root.findall(w("style"))}

    def look(self, run_properties: Element, paragraph_style: str | None) -> Look:
        styles = self._lineage(value(run_properties, "rStyle")) + self._lineage(paragraph_style)
        layers = [run_properties, *(child(style, "rPr") for style in styles)]

        def is_on(name: str) -> bool:
            setting = _first(layers, name)
            return setting is not None and value(setting) not in OFF

        fonts = _first(layers, "rFonts")
        font = "" if fonts is None else fonts.get(w("ascii"), "")
        return Look(
            is_struck=is_on("strike") or is_on("dstrike"),
            is_hidden=is_on("vanish"),
            position=value(_first(layers, "vertAlign")) or "baseline",
            symbol_font=font if _SYMBOL_FONT.search(font) else "",
        )

    def list_place(self, paragraph_properties: Element) -> tuple[str, str]:
        """Return the id of a paragraph's list, which is 0 for none, and its level in it."""
        styles = self._lineage(value(paragraph_properties, "pStyle"))
        layers = [paragraph_properties, *(child(style, "pPr") for style in styles)]
        list_id = value(_first(layers, "numPr", "numId"))
        return list_id or "0", value(_first(layers, "numPr", "ilvl")) or "0"

    def _lineage(self, style_id: str | None) -> list[Element]:
        """Return a style and those that it is based on, which may form a circle."""
        styles: list[Element] = []
        while style_id in self.by_id and self.by_id[style_id] not in styles:
            styles.append(self.by_id[style_id])
            style_id = value(styles[-1], "basedOn")
        return styles


def _first(layers: list[Element], *path: str) -> Element:
    settings = (child(layer, *path) for layer in layers)
    return next((setting for setting in settings if setting is not None), None)
