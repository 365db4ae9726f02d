"""What a Word file's styles make of a run or a paragraph."""

from semsim.render.tracked_changes.elements import Element, child, value, w
from semsim.workflows.documents.formats.word.elements import first
from semsim.workflows.documents.formats.word.styles import (
    Look,
    ParagraphFormat,
    Styles,
    Surroundings,
)


class StyleSheet:
    """The styles of one file, as its reader understands them. More can be added."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._styles = Styles(root)
        self.by_id = {style.get(w("styleId")): style for style in root.findall(w("style"))}

    def add(self, style: Element) -> None:
        self._root.append(style)
        self._styles = Styles(self._root)
        self.by_id[style.get(w("styleId"))] = style

    def look(self, run_properties: Element, paragraph_properties: Element) -> Look:
        """Return the formatting that changes what a run says."""
        paragraph_format = ParagraphFormat(self._styles, paragraph_properties, Surroundings())
        return paragraph_format.look(run_properties)

    def list_place(self, paragraph_properties: Element) -> tuple[str, str]:
        """Return the id of a paragraph's list, which is 0 for none, and its level in it."""
        styles = self._styles.chain("paragraph", value(paragraph_properties, "pStyle"))
        layers = [paragraph_properties, *(child(style, "pPr") for style in styles)]
        list_id = value(first(layers, "numPr", "numId"))
        return list_id or "0", value(first(layers, "numPr", "ilvl")) or "0"
