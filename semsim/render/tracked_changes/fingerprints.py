"""Tells whether two things in a paragraph that are not text, such as pictures, are the same."""

from collections.abc import Hashable, Iterator

from docx.opc.part import Part
from docx.oxml.ns import nsmap

from semsim.render.tracked_changes.elements import Element, name_of, w
from semsim.workflows.documents.formats.word.drawings import Drawing
from semsim.workflows.documents.formats.word.elements import children
from semsim.workflows.documents.formats.word.fingerprints import canonical

NOTE_REFERENCES = {w("footnoteReference"): "footnote", w("endnoteReference"): "endnote"}
_GRAPHICS = ("drawing", "pict", "object")
_UNSHOWN = frozenset({"rPr", "m:ctrlPr", "sdtEndPr", "id", "name"})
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
        return Drawing(element, part).text, len(list(text_boxes(element)))
    if name_of(element) == "AlternateContent":
        shown = [
            fingerprint(inner, part) for inner in children(element[0] if len(element) else None)
        ]
        return *shown, len(list(text_boxes(element)))
    if name_of(element) == "fldChar":
        return tuple(canonical(form, part, _UNSHOWN) for form in element.findall(w("ffData")))
    return canonical(element, part, _UNSHOWN)


def text_boxes(element: Element) -> Iterator[Element]:
    """Yield the contents of the outermost text boxes within an element."""
    for inner in element:
        if inner.tag == w("txbxContent"):
            yield inner
        else:
            yield from text_boxes(inner)
