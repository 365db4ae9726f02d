"""Tells whether two things in a paragraph that are not text, such as pictures, are the same."""

import hashlib
from collections.abc import Hashable, Iterator

from docx.opc.part import Part
from docx.oxml.ns import nsmap

from semsim.render.tracked_changes.elements import Element, canonical, name_of, w

NOTE_REFERENCES = {w("footnoteReference"): "footnote", w("endnoteReference"): "endnote"}
_GRAPHICS = ("drawing", "pict", "object", "AlternateContent")
_SHOWN_ATTRIBUTES = ("string", "descr", "alt", "prst")
"""Those with WordArt's text, a picture's description and a shape's outline."""
_UNSHOWN = ("rPr", "ctrlPr", "sdtEndPr", "id", "space", "name", "dirty", "fldLock")
_LEGACY_RELATIONSHIP = "{urn:schemas-microsoft-com:office:office}relid"


def is_relationship(attribute: str) -> bool:
    return attribute.startswith(f"{{{nsmap['r']}}}") or attribute == _LEGACY_RELATIONSHIP


def fingerprint(element: Element, part: Part) -> Hashable:
    """Return a value that is equal for elements that show the same.

    The text of a note or a text box is left out, since it is compared word by word.
    """
    if element.tag in NOTE_REFERENCES:
        return element.tag
    if name_of(element) in _GRAPHICS:
        return ("graphic", *_shown(element, part))
    return canonical([element], _UNSHOWN)


def text_boxes(element: Element) -> Iterator[Element]:
    """Yield the contents of the outermost text boxes within an element."""
    for inner in element:
        if inner.tag == w("txbxContent"):
            yield inner
        else:
            yield from text_boxes(inner)


def _shown(element: Element, part: Part) -> Iterator[Hashable]:
    """Yield what a graphic shows, without its size and its place."""
    name = name_of(element)
    if name == "txbxContent":
        yield name
        return
    if name == "t":
        yield element.text
    if name == "srcRect" and element.attrib:  # how a picture is cropped
        yield canonical([element])
    for attribute, setting in sorted(element.attrib.items()):
        if attribute in _SHOWN_ATTRIBUTES and setting:
            yield setting
        elif is_relationship(attribute) and setting in part.rels:
            relation = part.rels[setting]
            if relation.is_external:
                yield relation.target_ref
            else:
                yield hashlib.sha256(relation.target_part.blob).digest()
    for inner in element:
        yield from _shown(inner, part)
