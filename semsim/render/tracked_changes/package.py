"""An open Word file, whose XML parts can be changed and saved."""

import io
from collections.abc import Sequence
from itertools import count
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from semsim.render.tracked_changes.elements import Element, w
from semsim.render.tracked_changes.styles import StyleSheet
from semsim.workflows.documents.formats.word.package import parts_of_kind

_STORY_KINDS = ("footnotes", "endnotes", "header", "footer")
"""The parts beside the body that hold the document's text."""
_ROOT_NAMES = {"header": "hdr", "footer": "ftr"}

Sources = Sequence[Sequence[Element]]
"""For each paragraph of a `Document`, the `w:p` or `w:tr` elements that hold it in a package."""


class WordPackage:
    """Adds to python-docx's document the parts that it leaves unparsed, such as the footnotes."""

    def __init__(self, document: Any) -> None:
        self.document = document
        self.main = document.part
        self.body = document.element.body
        self.styles = StyleSheet(document.styles.element)
        self._parsed: dict[Part, Element] = {}
        self._names = {part.partname.lower() for part in self.main.package.iter_parts()}

    def root(self, part: Part) -> Element:
        if isinstance(part, XmlPart):
            return part.element
        if part not in self._parsed:
            self._parsed[part] = parse_xml(part.blob)
        return self._parsed[part]

    def parts(self, kind: str) -> list[Part]:
        """Return the parts of a kind, such as `header`."""
        return parts_of_kind(self.main, kind)

    def story_roots(self) -> list[Element]:
        """Return the roots of the body, the notes, the headers and the footers."""
        parts = [self.main, *(part for kind in _STORY_KINDS for part in self.parts(kind))]
        return [self.root(part) for part in dict.fromkeys(parts)]

    def note(self, kind: str, note_id: str) -> Element:
        """Return the `footnote` or `endnote` that has an id, or None."""
        for part in self.parts(f"{kind}s"):
            for note in self.root(part):
                if note.get(w("id")) == note_id:
                    return note
        return None

    def add_part(self, kind: str) -> Part:
        """Add an empty part of a kind, and return it."""
        xml = f"<w:{_ROOT_NAMES.get(kind, kind)} {nsdecls('w', 'r')}/>"
        content_type = getattr(CONTENT_TYPE, f"WML_{kind.upper()}")
        name = self.free_name(f"/word/{kind}.xml")
        part = XmlPart(name, content_type, parse_xml(xml), self.main.package)
        self.relate_to(part, kind)
        return part

    def relate_to(self, part: Part, kind: str) -> str:
        """Return the id by which the body refers to a part."""
        return self.main.relate_to(part, getattr(RELATIONSHIP_TYPE, kind.upper()))

    def free_name(self, wanted: str) -> PackURI:
        """Return a name for a new part: the wanted one, with a number if it is taken."""
        stem, dot, suffix = wanted.rpartition(".")
        numbers = count(1)
        name = wanted
        while name.lower() in self._names:
            name = f"{stem}{next(numbers)}{dot}{suffix}"
        self._names.add(name.lower())
        return PackURI(name)

    def to_bytes(self) -> bytes:
        for part, root in self._parsed.items():
            part._blob = serialize_part_xml(root)
        content = io.BytesIO()
        self.document.save(content)
        return content.getvalue()
