"""Small helpers for the XML elements of a Word file."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

Element = Any
"""An element of lxml, which has no type annotations."""

# What becomes of a piece of text. The last two are the names of Word's elements for it.
KEPT = ""
DELETED = "del"
INSERTED = "ins"

_OFF = ("0", "false", "off")
_ON = ("1", "true", "on")
_BLOCK_WRAPPERS = ("sdt", "sdtContent", "customXml")


def w(name: str) -> str:
    """Return the full name of an element or attribute of WordprocessingML."""
    return qn(f"w:{name}")


def name_of(element: Element) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def make(name: str, *children: Element, **attributes: object) -> Element:
    """Return a new element of WordprocessingML."""
    element = OxmlElement(f"w:{name}", {w(key): str(value) for key, value in attributes.items()})
    element.extend(children)
    return element


def make_text(text: str, name: str = "t") -> Element:
    element = make(name)
    element.text = text
    element.set(qn("xml:space"), "preserve")
    return element


def child(element: Element, *path: str) -> Element:
    """Return the descendant at a path, or None if it or the element itself is missing."""
    for name in path:
        if element is None:
            return None
        element = element.find(w(name))
    return element


def value(element: Element, *path: str) -> str | None:
    """Return the `w:val` of the descendant at a path, if there is one."""
    found = child(element, *path)
    return None if found is None else found.get(w("val"))


def properties(element: Element, name: str) -> Element:
    """Return an element's properties, such as its `w:pPr`, which are added if it has none."""
    found = child(element, name)
    if found is None:
        found = make(name)
        element.insert(0 if child(element, "tblPrEx") is None else 1, found)
    return found


def members(parent: Element, *names: str) -> Iterator[Element]:
    """Yield the children that have one of some names, also from within content controls."""
    for element in () if parent is None else parent:
        if name_of(element) in names:
            yield element
        elif name_of(element) in _BLOCK_WRAPPERS:
            yield from members(element, *names)


def text_of(element: Element) -> str:
    """Return the text within an element, with a space between its paragraphs."""
    found = element.iter(w("p"), w("t"), w("delText"))
    return "".join(" " if part.tag == w("p") else part.text or "" for part in found).strip()


def remove(element: Element) -> None:
    if element is not None and element.getparent() is not None:
        element.getparent().remove(element)


def unwrap(element: Element) -> None:
    """Put an element's children in its place."""
    for inner in list(element):
        element.addprevious(inner)
    remove(element)


def canonical(elements: Iterable[Element] | None, ignored: Collection[str] = ()) -> Hashable:
    """Return a value that is equal for elements that say the same, however they are spelt."""
    described = []
    for element in () if elements is None else elements:
        name = name_of(element)
        if name in ignored or (name == "ilvl" and value(element) == "0"):
            continue
        attributes = set()
        for key, setting in element.attrib.items():
            short_key = key.rpartition("}")[2]
            if short_key not in ignored and not short_key.startswith("rsid"):
                attributes.add((short_key, "0" if setting in _OFF else setting))
        if name != "ilvl":
            attributes -= {("val", setting) for setting in _ON}
        text = "" if len(element) else element.text or ""
        described.append((name, frozenset(attributes), text, canonical(element, ignored)))
    return tuple(described)
