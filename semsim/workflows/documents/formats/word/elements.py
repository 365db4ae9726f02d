"""Names, values and children of the XML elements of a Word file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"

_PREFIXES = {
    W.strip("{}"): "",
    R.strip("{}"): "r:",
    W14.strip("{}"): "w14:",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m:",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc:",
    "http://schemas.openxmlformats.org/drawingml/2006/main": "a:",
    "http://schemas.openxmlformats.org/drawingml/2006/chart": "c:",
    "http://schemas.openxmlformats.org/drawingml/2006/diagram": "dgm:",
    "http://schemas.openxmlformats.org/drawingml/2006/picture": "pic:",
    "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing": "wp:",
    "http://schemas.microsoft.com/office/drawing/2008/diagram": "dsp:",
    "http://schemas.microsoft.com/office/drawing/2014/chart": "c16:",
    "http://schemas.microsoft.com/office/drawing/2014/chartex": "cx:",
    "http://schemas.microsoft.com/office/drawing/2016/SVG/main": "asvg:",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingCanvas": "wpc:",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingDrawing": "wp14:",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup": "wpg:",
    "http://schemas.microsoft.com/office/word/2010/wordprocessingShape": "wps:",
    "http://schemas.microsoft.com/office/word/2012/wordml": "w15:",
    "http://schemas.microsoft.com/office/word/2015/wordml/symex": "w16se:",
    "urn:schemas-microsoft-com:office:office": "o:",
    "urn:schemas-microsoft-com:office:word": "w10:",
    "urn:schemas-microsoft-com:vml": "v:",
}
_KNOWN_TO_WORD = (
    "http://schemas.openxmlformats.org/",
    "http://schemas.microsoft.com/office/",
    "urn:schemas-microsoft-com:",
)
_POINTS_IN_UNIT = {"pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_MEASURE = re.compile(r"\s*([-+]?\d{1,12}(?:\.\d+)?)\s*([a-z]*)")
_OFF = ("0", "false", "off", "f")

MARKS = frozenset(
    {
        "bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd",
        "permStart", "permEnd", "proofErr", "lastRenderedPageBreak",
        "moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd",
        "customXmlInsRangeStart", "customXmlInsRangeEnd",
        "customXmlDelRangeStart", "customXmlDelRangeEnd",
        "customXmlMoveFromRangeStart", "customXmlMoveFromRangeEnd",
        "customXmlMoveToRangeStart", "customXmlMoveToRangeEnd",
        "w14:customXmlConflictInsRangeStart", "w14:customXmlConflictInsRangeEnd",
        "w14:customXmlConflictDelRangeStart", "w14:customXmlConflictDelRangeEnd",
    }
)  # fmt: skip
"""Elements that mark a place and show nothing."""
PROPERTIES = frozenset(
    {
        "pPr", "rPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr",
        "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "rubyPr", "fldData",
    }
)  # fmt: skip
"""Elements that format their parent. The settings that alter what it says are read with it."""
DELETIONS = frozenset({"del", "moveFrom", "w14:conflictDel"})
WRAPPERS = frozenset(
    {"ins", "moveTo", "w14:conflictIns", "smartTag", "customXml", "sdtContent", "dir"}
)
"""Elements that show just what they hold."""
_UNSEEN = MARKS | PROPERTIES | DELETIONS


@lru_cache(maxsize=4096)
def short_name(tag: str) -> str:
    """Return a tag with its usual prefix, whichever the file uses. Word's own tags have none."""
    namespace, _, local_name = tag.removeprefix("{").rpartition("}")
    prefix = _PREFIXES.get(namespace)
    return tag if prefix is None else prefix + local_name


def name_of(element: Any) -> str:
    return short_name(element.tag)


def children(parent: Any) -> Iterator[Any]:
    """Yield an element's children. Of alternatives, only those that Word would use are given."""
    if parent is None:
        return
    for element in parent.iterchildren("*"):
        if name_of(element) == "mc:AlternateContent":
            yield from children(next(filter(_is_usable, element.iterchildren("*")), None))
        else:
            yield element


def _is_usable(alternative: Any) -> bool:
    required = alternative.get("Requires", "").split()
    return all(alternative.nsmap.get(prefix, "").startswith(_KNOWN_TO_WORD) for prefix in required)


def content(parent: Any) -> Iterator[Any]:
    """Yield the children that show something, with wrappers opened and deletions accepted."""
    for element in children(parent):
        name = name_of(element)
        if name in WRAPPERS:
            yield from content(element)
        elif name not in _UNSEEN:
            yield element


def child(element: Any, *path: str) -> Any:
    """Return the first element at a path of short names, or None."""
    for name in path:
        for found in children(element):
            if name_of(found) == name:
                element = found
                break
        else:
            return None
    return element


def descendants(element: Any, name: str) -> list[Any]:
    if element is None:
        return []
    return [found for found in element.iter("*") if name_of(found) == name]


def by_attribute(parent: Any, name: str, attribute: str) -> dict[str, Any]:
    """Return the children that have a name, by the value of one of their attributes."""
    return {found.get(W + attribute): found for found in children(parent) if name_of(found) == name}


def attribute(element: Any, name: str) -> str | None:
    """Return an attribute that is in its element's namespace or in none."""
    if element is None:
        return None
    namespace = element.tag[: element.tag.rfind("}") + 1]
    return element.get(namespace + name, element.get(name))


def value(element: Any, *path: str) -> str | None:
    """Return the `val` of an element, or of its descendant at a path, if there is one."""
    return attribute(child(element, *path), "val")


def first(layers: Iterable[Any], *path: str) -> Any:
    """Return the element at a path in the first layer of properties that has it, or None."""
    for layer in layers:
        if (found := child(layer, *path)) is not None:
            return found
    return None


def is_on(switch: Any) -> bool:
    """Return whether an element such as `w:strike` is there and not turned off."""
    return switch is not None and value(switch) not in _OFF


def is_true(setting: str | None) -> bool:
    return setting is not None and setting not in _OFF


def is_deleted(properties: Any) -> bool:
    """Return whether properties say that their paragraph mark or row is a tracked deletion."""
    return any(name_of(setting) in DELETIONS for setting in children(properties))


def integer(written: str | None, default: int = 0) -> int:
    found = _MEASURE.match(written or "")
    return int(float(found[1])) if found else default


def points(written: str | None, per_point: int) -> float | None:
    """Return a length in points. It has a unit, or else counts `per_point` to the point."""
    found = _MEASURE.match(written or "")
    if not found:
        return None
    return float(found[1]) * _POINTS_IN_UNIT.get(found[2], 1 / per_point)
