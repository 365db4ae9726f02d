"""Accepts or rejects all tracked changes in one part of a Word file."""

from semsim.render.tracked_changes.elements import (
    Element,
    child,
    members,
    name_of,
    remove,
    unwrap,
    w,
)

_ADDED = ("ins", "moveTo", "cellIns")
_REMOVED = ("del", "moveFrom", "cellDel")
_FORMAT_CHANGES = [
    w(f"{name}Change")
    for name in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr", "tblGrid", "numbering")
]
_RANGES = [
    w(f"{name}Range{edge}")
    for name in (
        "moveFrom",
        "moveTo",
        "customXmlIns",
        "customXmlDel",
        "customXmlMoveFrom",
        "customXmlMoveTo",
    )
    for edge in ("Start", "End")
]


def accept_all(root: Element) -> None:
    for element in list(root.iter(*_FORMAT_CHANGES, *_RANGES, w("cellMerge"))):
        remove(element)
    _resolve(root, going=_REMOVED, staying=_ADDED)


def reject_all(root: Element) -> None:
    """Reject the kinds of change that semsim writes."""
    for change in list(root.iter(w("rPrChange"), w("pPrChange"))):
        current = change.getparent()
        untouched = [element for element in current if name_of(element) in ("rPr", "sectPr")]
        current[:] = [*change[0], *untouched]
    for element in list(root.iter(*_RANGES)):
        remove(element)
    _resolve(root, going=_ADDED, staying=_REMOVED)
    for element in root.iter(w("delText")):
        element.tag = w("t")
    for element in root.iter(w("delInstrText")):
        element.tag = w("instrText")


def _resolve(root: Element, going: tuple[str, ...], staying: tuple[str, ...]) -> None:
    unended = []
    for revision in list(root.iter(*map(w, going))):
        parent = revision.getparent()
        if name_of(parent) in ("trPr", "tcPr"):
            remove(parent.getparent())
        elif name_of(parent) == "rPr" and name_of(parent.getparent()) == "pPr":
            unended.append(parent.getparent().getparent())
        remove(revision)
    for revision in list(root.iter(*map(w, staying))):
        unwrap(revision)
    for outer, inner in (("tr", "tc"), ("tbl", "tr")):
        for element in list(root.iter(w(outer))):
            if next(members(element, inner), None) is None:
                remove(element)
    for paragraph in unended:
        _join_with_next(paragraph)


def _join_with_next(paragraph: Element) -> None:
    """Remove a paragraph's mark, so that its text runs on in the next one."""
    content = [element for element in paragraph if name_of(element) != "pPr"]
    following = _next_block(paragraph)
    if following is not None and name_of(following) == "p":
        start = 0 if child(following, "pPr") is None else 1
        following[start:start] = content
        remove(paragraph)
    elif following is not None and child(paragraph, "r") is None:
        remove(paragraph)


def _next_block(element: Element) -> Element:
    """Return the paragraph or table after an element, across the edges of content controls."""
    for sibling in element.itersiblings():
        block = next(members([sibling], "p", "tbl"), None)
        if block is not None:
            return block
    parent = element.getparent()
    if parent is not None and name_of(parent) in ("sdtContent", "sdt", "customXml"):
        return _next_block(parent)
    return None
