"""Copies elements of the old file into the new one, with whatever they refer to."""

import re
from copy import deepcopy
from itertools import count

from docx.opc.constants import CONTENT_TYPE
from docx.opc.part import Part
from docx.oxml.ns import qn
from docx.text.font import Font

from semsim.render.tracked_changes.elements import (
    Element,
    child,
    make,
    name_of,
    remove,
    value,
    w,
)
from semsim.render.tracked_changes.fingerprints import is_relationship
from semsim.render.tracked_changes.lists import ListPartners
from semsim.render.tracked_changes.package import WordPackage
from semsim.render.tracked_changes.tokens import ANCHORS
from semsim.workflows.documents import inline

_STYLE_REFERENCES = ("pStyle", "rStyle", "tblStyle", "basedOn")
_LEFT_BEHIND = [
    w(name)
    for name in (
        *ANCHORS,
        "id",
        "dataBinding",
        "placeholder",
        "printerSettings",
        "divId",
        "link",
        "next",
        "rsid",
    )
]
"""Elements that name something in the old file alone."""
_EDITING_TRACE = re.compile(r"\}(rsid\w*|paraId|textId)$")
_DIAGRAM_DRAWING = re.compile(rb'(?<= relId=")[^"]+')
"""A diagram's data names its drawing by a relationship of the part that shows it."""


class Importer:
    """Gives copies the new file's ids for styles, lists, pictures and links."""

    def __init__(self, old: WordPackage, new: WordPackage) -> None:
        self._old = old
        self._new = new
        self._lists = ListPartners(old, new)
        self._style_ids = {
            (value(style, "name") or "").casefold(): style_id
            for style_id, style in new.styles.by_id.items()
        }
        self._copied_parts: dict[Part, Part] = {}
        drawings = (drawing for root in new.story_roots() for drawing in root.iter(qn("wp:docPr")))
        taken = {drawing.get("id") for drawing in drawings}
        self._drawing_ids = (str(number) for number in count(1) if str(number) not in taken)

    def copy(self, element: Element, old_part: Part, new_part: Part) -> Element:
        """Return a copy of an element of one part that can stand in the other.

        Its text boxes are empty, since their text is tracked on its own.
        """
        copy = deepcopy(element)
        for box in list(copy.iter(w("txbxContent"))):
            box.clear()
        for inner in list(copy.iter(*_LEFT_BEHIND)):
            remove(inner)
        for inner in list(copy.iter("*")):
            self._translate(inner)
            for attribute, setting in inner.attrib.items():
                if _EDITING_TRACE.search(attribute):
                    del inner.attrib[attribute]
                elif is_relationship(attribute):
                    inner.set(attribute, self._relationship(setting, old_part, new_part))
        return copy

    def paragraph_properties(self, paragraph: Element) -> Element:
        """Return a copy of an old paragraph's `w:pPr`, without its mark's and its section's."""
        original = child(paragraph, "pPr")
        copy = make("pPr")
        for setting in () if original is None else original:
            if name_of(setting) not in ("rPr", "sectPr", "divId"):
                copy.append(self.copy(setting, self._old.main, self._new.main))
        # The style of that name may be in another list now.
        old_list, level = self._old.styles.list_place(original)
        list_id = self._lists.partner(old_list)
        new_list, new_level = self._new.styles.list_place(copy)
        if new_list != list_id or (new_level != level and list_id != "0"):
            copy.get_or_add_numPr()[:] = [make("ilvl", val=level), make("numId", val=list_id)]
        return copy

    def run_properties(self, run: Element, paragraph: Element) -> Element:
        """Return a copy of an old run's `w:rPr`, to look as it did even if its style changed."""
        original = child(run, "rPr")
        copy = make("rPr")
        if original is not None:
            copy = self.copy(original, self._old.main, self._new.main)
        before = self._old.styles.look(original, child(paragraph, "pPr"))
        style_id = self._style(value(paragraph, "pPr", "pStyle"))
        in_paragraph = make("pPr", make("pStyle", val=style_id)) if style_id else None
        now = self._new.styles.look(copy, in_paragraph)
        font = Font(make("r", copy))
        if now.voiding != before.voiding:
            font.strike = before.voiding == inline.STRUCK
            font.double_strike = False
            font.hidden = before.voiding == inline.HIDDEN
        if now.is_in_capitals != before.is_in_capitals:
            font.all_caps = before.is_in_capitals
        if now.shift != before.shift:
            copy.get_or_add_vertAlign().set(w("val"), before.shift)
        return copy

    def _translate(self, element: Element) -> None:
        name = name_of(element)
        if name in _STYLE_REFERENCES:
            if style_id := self._style(value(element)):
                element.set(w("val"), style_id)
        elif name == "numId":
            element.set(w("val"), self._lists.partner(value(element) or ""))
        elif name == "docPr":
            element.set("id", next(self._drawing_ids))

    def _style(self, old_id: str | None) -> str | None:
        """Return the id of the new file's style of the same name, which is copied if need be."""
        style = self._old.styles.by_id.get(old_id)
        if style is None:
            return None
        name = (value(style, "name") or "").casefold()
        if name not in self._style_ids:
            style_id = style.get(w("styleId"))
            while style_id in self._new.styles.by_id:
                style_id += "Old"
            self._style_ids[name] = style_id
            copy = self.copy(style, self._old.main, self._new.main)
            copy.set(w("styleId"), style_id)
            copy.attrib.pop(w("default"), None)
            self._new.styles.add(copy)
        return self._style_ids[name]

    def _relationship(self, old_id: str, old_part: Part, new_part: Part) -> str:
        relation = old_part.rels.get(old_id)
        if relation is None:
            return ""
        if relation.is_external:
            return new_part.relate_to(relation.target_ref, relation.reltype, is_external=True)
        is_copied = relation.target_part in self._copied_parts
        target = self._part(relation.target_part)
        if target.content_type == CONTENT_TYPE.DML_DIAGRAM_DATA and not is_copied:
            target._blob = _DIAGRAM_DRAWING.sub(
                lambda found: self._relationship(found[0].decode(), old_part, new_part).encode(),
                target.blob,
            )
        return new_part.relate_to(target, relation.reltype)

    def _part(self, part: Part) -> Part:
        """Return the copy of a part, such as a picture or a chart with its workbook."""
        if part not in self._copied_parts:
            name = self._new.free_name(part.partname)
            copy = Part(name, part.content_type, part.blob, self._new.main.package)
            self._copied_parts[part] = copy
            for key, relation in part.rels.items():
                is_external = relation.is_external
                target = relation.target_ref if is_external else self._part(relation.target_part)
                copy.load_rel(relation.reltype, target, key, is_external)
        return self._copied_parts[part]
