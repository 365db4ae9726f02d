"""Finds where the same words are arranged so that they say something else."""

import re

from semsim.pipeline.parsing import vocabulary
from semsim.workflows.documents.document import Document, Paragraph
from semsim.workflows.documents.edits import DocumentChange, add_change_without_edits
from semsim.workflows.documents.matching import Group
from semsim.workflows.documents.versions import Versions

_NAMES_AN_ORDER = re.compile(rf"\b{vocabulary.ORDER}\b")


def note_restructuring(versions: Versions, changes: list[DocumentChange]) -> None:
    """Say in each such change what is arranged differently, and add a change where none is."""
    for change in changes:
        if change.is_moved and _is_in_a_ranking(versions, change):
            change.restructuring = "The order of this list may matter."
    if not versions.have_like_outlines:
        return
    in_place = {
        change.sentences.b.start: change
        for change in changes
        if all(change.sentences) and not (change.is_moved or change.is_renumbering)
    }
    for group in versions.matching.groups:
        if group.a and group.b and (told := _rearrangement(versions.old, versions.new, group)):
            if group.b.start not in in_place:
                added = add_change_without_edits(versions.old, versions.new, group, changes)
                in_place[group.b.start] = added
            in_place[group.b.start].restructuring = told


def _is_in_a_ranking(versions: Versions, change: DocumentChange) -> bool:
    """Return whether a change stands directly under words such as `in the following order`."""
    new = versions.new
    context = versions.new_contexts[change.sentences.b.start]
    openers = (new.quote(new.sentences[sentence].body) for sentence in context[-1:])
    return any(map(_NAMES_AN_ORDER.search, openers))


def _rearrangement(old: Document, new: Document, group: Group) -> str:
    before, after = _paragraphs(old, group.a), _paragraphs(new, group.b)
    if any(paragraph.is_code or paragraph.cells or paragraph.level for paragraph in before + after):
        return ""
    # Words below a list belong to all its items, but within the last one only to that.
    is_of_an_item = before[0].marker and after[0].marker
    if is_of_an_item and _has_a_tail(before) and len(after) == 1:
        return "Words that stood below the list are now part of this item."
    if is_of_an_item and _has_a_tail(after) and len(before) == 1:
        return "Words of this item now stand below the list."

    opens_both = old.sentences[group.a.start].opens_paragraph
    opens_both &= new.sentences[group.b.start].opens_paragraph
    is_unnumbered = not (before[0].marker or after[0].marker)
    if opens_both and is_unnumbered and before[0].depth != after[0].depth:
        state = "now" if after[0].depth > before[0].depth else "no longer"
        return f"It is {state} within a list item or a quotation."
    return ""


def _paragraphs(document: Document, sentences: range) -> list[Paragraph]:
    first, last = (document.sentences[sentences[end]].paragraph for end in (0, -1))
    return list(document.paragraphs[first : last + 1])


def _has_a_tail(paragraphs: list[Paragraph]) -> bool:
    return len(paragraphs) > 1 and not paragraphs[-1].marker
