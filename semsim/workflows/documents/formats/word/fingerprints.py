"""Writes markup that semsim cannot read in a form that stays the same when a file is resaved."""

import hashlib
from typing import Any
from weakref import WeakKeyDictionary

from semsim.workflows.documents.formats.word import package
from semsim.workflows.documents.formats.word.elements import (
    DELETIONS,
    MARKS,
    children,
    name_of,
    short_name,
)
from semsim.workflows.documents.inline import UNKNOWN, unread

_BOOKKEEPING = MARKS | DELETIONS | {"lang", "noProof", "a:endParaRPr", "a:extLst"}
_BOOKKEEPING_ATTRIBUTES = frozenset(
    {
        "id", "w14:paraId", "w14:textId", "w14:anchorId", "wp14:anchorId", "wp14:editId",
        "o:spid", "o:gfxdata", "shapeid", "mc:Ignorable", "cstate",
        "lang", "altLang", "dirty", "err", "smtClean", "noProof",
        "{http://www.w3.org/XML/1998/namespace}space",
    }
)  # fmt: skip
_digests: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
"""By part, since a logo or a picture bullet is referred to many times."""


def unknown(element: Any, part: Any) -> str:
    """Return the word that stands for an element that semsim does not know."""
    return unread(UNKNOWN, canonical(element, part).encode())


def canonical(element: Any, part: Any, ignored: frozenset[str] = frozenset()) -> str:
    """Return an element as a string without prefixes, ids and the `ignored` elements.

    A reference to another part is replaced by a digest of that part.
    """
    if element is None:
        return ""
    name = name_of(element)
    if name in _BOOKKEEPING or name in ignored:
        return ""
    attributes = []
    for tag, setting in element.attrib.items():
        key = short_name(tag)
        if key.startswith("r:") or key == "o:relid":
            attributes.append((key, target_digest(part, setting)))
        elif key not in _BOOKKEEPING_ATTRIBUTES and not key.startswith("rsid"):
            attributes.append((key, setting))
    inner = "".join(canonical(child, part, ignored) for child in children(element))
    text = "".join(element.xpath("text()"))
    if len(element):
        text = text.strip()
    if name in ("rPr", "a:rPr") and not attributes and not inner:
        return ""
    return f"<{name} {sorted(attributes)} {text!r}{inner}>"


def target_digest(part: Any, relationship_id: str | None) -> str:
    """Return a digest of what a part refers to: another part's content, or an address."""
    target = package.related(part, relationship_id)
    if target is None:
        return package.address(part, relationship_id)
    if target not in _digests:
        _digests[target] = ""  # for parts that refer to each other in a circle
        _digests[target] = hashlib.sha256(_content(target)).hexdigest()
    return _digests[target]


def _content(part: Any) -> bytes:
    if part.partname.ext == "xml":
        return canonical(package.root_of(part), part).encode()
    return part.blob
