"""What a content control shows besides the text that it holds."""

import re
from typing import Any

from lxml import etree

from semsim.workflows.documents.formats.word import package, symbols
from semsim.workflows.documents.formats.word.elements import (
    W,
    attribute,
    child,
    descendants,
    is_on,
    value,
)
from semsim.workflows.documents.inline import HIDDEN, TICKED, UNTICKED, check_box, voided

_PREFIX_MAPPING = re.compile(r"xmlns:(\w+)=['\"]([^'\"]+)")
_PLAIN_PATH = re.compile(r"(?:/@?[\w:.-]+(?:\[\d+\])?)+")
"""The only kind of XPath that Word writes. Others are not run, since they can take any time."""


def is_in_a_table_of_contents(paragraph: Any) -> bool:
    return any(
        value(control, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
        for control in paragraph.iterancestors(W + "sdt")
    )


def has_a_state(control: Any) -> bool:
    """Return whether a control is a check box or is bound to data."""
    properties = child(control, "sdtPr")
    return any(child(properties, name) is not None for name in ("w14:checkbox", "dataBinding"))


def ticked_box(control: Any, held: str) -> str | None:
    """Return a check box's state, or None for another control. `held` is the text in it."""
    box = child(control, "sdtPr", "w14:checkbox")
    if box is None:
        return None
    is_ticked = is_on(child(box, "w14:checked"))
    if not held.strip():
        return voided(HIDDEN, check_box(is_ticked))
    glyphs = [TICKED if is_ticked else UNTICKED]
    state = child(box, "w14:checkedState" if is_ticked else "w14:uncheckedState")
    if state is not None:
        glyphs.append(symbols.of_hexadecimal(value(state), attribute(state, "font")).strip())
    # Where the state and the glyph disagree, programs differ in which of them they show.
    return check_box(is_ticked) + ("" if held.strip() in glyphs else held)


class BoundData:
    """The XML data and document properties from which Word fills bound controls on opening."""

    def __init__(self, main_part: Any) -> None:
        self._stores: dict[str, Any] = {}
        for part in package.parts_of_kind(main_part, "customXml"):
            properties = package.root_of(package.part_of_kind(part, "customXmlProps"))
            self._stores[(attribute(properties, "itemID") or "").upper()] = part
        # Word gives the document's properties these fixed ids.
        self._stores["{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"] = package.part_of_kind(
            main_part.package, "core-properties"
        )
        self._stores["{6668398D-A668-4E3E-A5EB-62B293D839F1}"] = package.part_of_kind(
            main_part.package, "extended-properties"
        )

    def other_value(self, control: Any) -> str:
        """Return the value that a plain text control is bound to, if it holds another text."""
        binding = child(control, "sdtPr", "dataBinding")
        if binding is None or child(control, "sdtPr", "text") is None:
            return ""
        store = self._stores.get((attribute(binding, "storeItemID") or "").upper())
        path = attribute(binding, "xpath") or ""
        if store is None or not _PLAIN_PATH.fullmatch(path):
            return ""
        prefixes = dict(_PREFIX_MAPPING.findall(attribute(binding, "prefixMappings") or ""))
        try:
            bound = etree.XPath(f"string({path})", namespaces=prefixes)(package.root_of(store))
        except etree.LxmlError:
            return ""  # Word, too, then shows the text that the control holds
        held = "".join(text.text or "" for text in descendants(control, "t"))
        return "" if "".join(bound.split()) == "".join(held.split()) else str(bound)
