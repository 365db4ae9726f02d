"""Walks through two Word files side by side, and writes their differences into the new one."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from docx.opc.part import Part

from semsim.render.tracked_changes import margins, merging, notes
from semsim.render.tracked_changes.elements import (
    DELETED,
    Element,
    child,
    make,
    members,
    name_of,
    remove,
    text_of,
    w,
)
from semsim.render.tracked_changes.fingerprints import NOTE_REFERENCES, text_boxes
from semsim.render.tracked_changes.importing import Importer
from semsim.render.tracked_changes.merging import Entry
from semsim.render.tracked_changes.package import WordPackage
from semsim.render.tracked_changes.pairing import TABLE, Item, paired
from semsim.render.tracked_changes.paragraphs import ParagraphWriter
from semsim.render.tracked_changes.revisions import Revisions
from semsim.render.tracked_changes.runs import RunWriter
from semsim.render.tracked_changes.tables import TableWriter
from semsim.render.tracked_changes.tokens import MARK, Token, Tokenizer


class _Tables(NamedTuple):
    """A table in both versions. In one of them it may be None."""

    old: Element
    new: Element


class _Story:
    """The paragraphs and tables of a body, a cell, a note, a text box, a header or a footer."""

    def __init__(self, container: Element, part: Part, package: WordPackage) -> None:
        self.blocks = list(members(container, "p", "tbl"))
        tokenizer = Tokenizer(part, package.styles)
        self.tokens = {
            block: tokenizer.tokens(block) for block in self.blocks if name_of(block) == "p"
        }

    def items(self) -> list[Item]:
        return [self._item(block) for block in self.blocks]

    def _item(self, block: Element) -> Item:
        if block not in self.tokens:
            return Item.of(TABLE, text_of(block))
        text = " ".join(token.text for token in self.tokens[block])
        if block.xpath("w:hyperlink[@w:anchor]/w:r/w:tab"):
            return Item.of_contents(text.strip())
        return Item.of_paragraph(text)

    def tokens_at(self, places: range) -> list[Token]:
        return [token for place in places for token in self.tokens[self.blocks[place]]]


def track_changes(old: WordPackage, new: WordPackage) -> Revisions:
    """Write what differs into the new package. Neither may have tracked changes yet."""
    return _Comparison(old, new).run()


class _Comparison:
    """Compares story by story. A story's `parts` are the old and the new part that hold it."""

    def __init__(self, old: WordPackage, new: WordPackage) -> None:
        self._old = old
        self._new = new
        self._importer = Importer(old, new)
        self._revisions = Revisions(new)
        self._section_partners: dict[Element, Element] = {}

    def run(self) -> Revisions:
        old, new = self._old, self._new
        sections = margins.margins_by_section(new)
        self._compare(old.body, new.body, (old.main, new.main))
        for old_part, part in margins.paired_margins(old, new, sections, self._section_partners):
            old_root = None if old_part is None else old.root(old_part)
            self._compare(old_root, new.root(part), (old_part or old.main, part))
        notes.put_notes_in_order(new)
        for root in new.story_roots():
            _unbind_changed_controls(root)
        return self._revisions

    def _compare(self, old: Element, new: Element, parts: tuple[Part, Part]) -> None:
        """Track the changes of one story. `old` is None if it is new, and `new` empty if gone."""
        old_story = _Story(old, parts[0], self._old)
        new_story = _Story(new, parts[1], self._new)
        stretches = _merged_stretches(old_story, new_story)

        def compare_contents(old_object: Element, new_object: Element, fate: str) -> None:
            self._compare_contents(old_object, new_object, fate, parts)

        runs = RunWriter(parts, self._importer, self._revisions, compare_contents)
        paragraphs = ParagraphWriter(parts, self._importer, self._revisions, runs, new_story.tokens)
        tables = TableWriter(
            self._revisions,
            copy=lambda element: self._importer.copy(element, *parts),
            compare_cells=lambda old_cell, cell: self._compare(old_cell, cell, parts),
        )
        written: list[tuple[Element, Element]] = []
        for stretch in stretches:
            if isinstance(stretch, _Tables):
                source = stretch.old if stretch.new is None else stretch.new
                written.append((tables.write(*stretch), source))
            else:
                self._note_sections(stretch)
                written += paragraphs.write(stretch)
        _put_in_place(written, new)
        self._revisions.date_apart(members(new, "p"))

    def _compare_contents(
        self, old: Element, new: Element, fate: str, parts: tuple[Part, Part]
    ) -> None:
        """Track the changes within an object: in its text boxes, or in the note that it cites."""
        kind = NOTE_REFERENCES.get(new.tag)
        if kind is None:
            old_boxes = [] if old is None else list(text_boxes(old))
            for old_box, box in zip_longest(old_boxes, list(text_boxes(new))):
                self._compare(old_box, box, parts)
            return
        old_note = None if old is None else self._old.note(kind, old.get(w("id")))
        if fate == DELETED:
            note = notes.add_note(self._new, new)
        else:
            note = self._new.note(kind, new.get(w("id")))
        if note is not None:
            old_part = next(iter(self._old.parts(f"{kind}s")), self._old.main)
            self._compare(old_note, note, (old_part, notes.notes_part(self._new, kind)))

    def _note_sections(self, entries: list[Entry]) -> None:
        for old, new in entries:
            if old and new and new.kind == MARK:
                section = child(new.paragraph, "pPr", "sectPr")
                if section is not None:
                    self._section_partners[section] = child(old.paragraph, "pPr", "sectPr")


def _unbind_changed_controls(root: Element) -> None:
    """Cut content controls with changes off from their data, from which Word would refill them."""
    for control in root.iter(w("sdt")):
        if next(control.iter(w("ins"), w("del")), None) is not None:
            remove(child(control, "sdtPr", "dataBinding"))


def _merged_stretches(old: _Story, new: _Story) -> list[list[Entry] | _Tables]:
    """Return the tables of both versions, and the merged paragraphs before and after each."""
    texts: list[list[Entry]] = [[]]
    stretches: list[list[Entry] | _Tables] = [texts[0]]
    for a, b in _single_groups(old, new):
        old_block = old.blocks[a.start] if a else None
        new_block = new.blocks[b.start] if b else None
        if old_block in old.tokens or new_block in new.tokens:
            merge = merging.merged if a and b else merging.replaced
            texts[-1] += merge(old.tokens_at(a), new.tokens_at(b))
        else:
            texts.append([])
            stretches += [_Tables(old_block, new_block), texts[-1]]
    merging.keep_last_mark(texts[-1])
    merging.keep_field_edges(texts)
    return stretches


def _single_groups(old: _Story, new: _Story) -> Iterator[tuple[range, range]]:
    """Yield the paired blocks, and one by one those that only one version has."""
    for a, b in paired(old.items(), new.items()):
        if a and b:
            yield a, b
        else:
            yield from ((range(place, place + 1), b) for place in a)
            yield from ((a, range(place, place + 1)) for place in b)


def _put_in_place(written: list[tuple[Element, Element]], container: Element) -> None:
    """Put the blocks that only the old version had between the new version's.

    At the edge of a content control, they go inside if they were in one before.
    """
    previous = None
    for place, (block, source) in enumerate(written):
        if block is not source:
            later = islice(written, place + 1, None)
            present = (other for other, origin in later if other is origin)
            if previous is not None and _is_in_control(previous) == _is_in_control(source):
                previous.addnext(block)
            elif _is_in_control(source) and (following := next(present, None)) is not None:
                following.addprevious(block)
            else:
                _insert_after(previous, block, container)
        previous = block
    if name_of(container) != "body" and (previous is None or name_of(previous) == "tbl"):
        container.append(make("p"))  # Word refuses a cell or a note that ends otherwise


def _is_in_control(block: Element) -> bool:
    return name_of(block.getparent()) == "sdtContent"


def _insert_after(previous: Element, block: Element, container: Element) -> None:
    """Put a block after another, and outside the content controls that end with that one."""
    if previous is None:
        container.insert(0 if child(container, "tcPr") is None else 1, block)
        return
    while _is_in_control(previous) and not list(members(previous.itersiblings(), "p", "tbl")):
        previous = previous.getparent().getparent()
    previous.addnext(block)
