"""Lays a sentence's new context at the door of the change that caused it, to be read there."""

from collections.abc import Iterator, Sequence

from semsim.workflows.documents import contexts, inline
from semsim.workflows.documents.contexts import Context, Shift
from semsim.workflows.documents.document import BODY, LINK_TARGET, Document
from semsim.workflows.documents.edits import (
    ContextChange,
    DocumentChange,
    add_change_without_edits,
    body_of,
)
from semsim.workflows.documents.matching import Group
from semsim.workflows.documents.sorting import Reading
from semsim.workflows.documents.versions import Versions

_MOST_SENTENCES_READ = 3
"""Of those under one new heading. Chosen, not fitted."""


def readings_of_contexts(versions: Versions, changes: list[DocumentChange]) -> list[Reading]:
    """Return each shifted sentence under its old and its new context, and note that in its change.

    If only a heading's level or an item's depth changed, a change is added for that.
    """
    old, new = versions.old, versions.new
    old_contexts, new_contexts = versions.old_contexts, versions.new_contexts
    causes = _Causes(versions, changes)
    readings = []
    for shift in contexts.shifts(old, new, versions.matching, old_contexts, new_contexts):
        for change, groups in causes.of(shift):
            sentences = [_text(new, body_of(new, group.b)) for group in groups]
            lost, gained = _texts(old, shift.lost), _texts(new, shift.gained)
            is_its_own = groups[0].b.start in change.sentences.b
            change.contexts.append(ContextChange(lost, gained, sentences, is_its_own))
            for sentence in sentences[:_MOST_SENTENCES_READ]:
                before, after = (_under(context, sentence) for context in (lost, gained))
                readings.append(Reading(change, before, after, is_of_context=True))
    return readings


def _text(document: Document, words: range) -> str:
    return inline.readable(LINK_TARGET.sub("", document.quote(words)))


def _texts(document: Document, context: Context) -> list[str]:
    sentences = (document.sentences[sentence] for sentence in context)
    return [_text(document, sentence.body or sentence.words) for sentence in sentences]


def _under(context: Sequence[str], sentence: str) -> str:
    openings = [text if text.endswith(("?", ".", ":")) else f"{text}:" for text in context]
    return " ".join([*openings, sentence])


class _Causes:
    """Finds the changes by which sentences came to stand under something else."""

    def __init__(self, versions: Versions, changes: list[DocumentChange]) -> None:
        self._versions = versions
        self._changes = changes
        self._in_old = {a: change for change in changes for a in change.sentences.a}
        self._in_new = {b: change for change in changes for b in change.sentences.b}
        self._partners = [group for group in versions.matching.groups if group.a and group.b]

    def of(self, shift: Shift) -> Iterator[tuple[DocumentChange, list[Group]]]:
        """Yield each cause with the sentences that it shifted."""
        stayed = []
        moved: dict[int, tuple[DocumentChange, list[Group]]] = {}
        for group in filter(self._can_be_compared, shift.groups):
            change = self._in_new.get(group.b.start)
            if change and change.is_moved:
                moved.setdefault(id(change), (change, []))[1].append(group)
            else:
                stayed.append(group)
        yield from moved.values()
        if stayed and (cause := self._of_an_opener(shift) or self._of_a_level(shift, stayed[0])):
            yield cause, stayed

    def _can_be_compared(self, group: Group) -> bool:
        """Return False where one format may not know a sentence for a note or a running head."""
        versions = self._versions
        parts = {versions.old.paragraph_of(group.a.start).part}
        parts.add(versions.new.paragraph_of(group.b.start).part)
        return parts == {BODY} or versions.have_like_outlines

    def _of_an_opener(self, shift: Shift) -> DocumentChange | None:
        """Return the change that added, removed or moved a heading or a lead-in."""
        candidates = [*map(self._in_new.get, shift.gained), *map(self._in_old.get, shift.lost)]
        for change in candidates:
            if change and (change.is_moved or not all(change.sentences)):
                return change
        return None

    def _of_a_level(self, shift: Shift, first: Group) -> DocumentChange | None:
        """Return a change for the paragraph that has another level or depth, if there is one."""
        versions = self._versions
        if not versions.have_like_outlines:
            return None
        openers = [
            group
            for group in self._partners
            if group.a.start in shift.lost or group.b.start in shift.gained
        ]
        for a, b in [first, *openers]:
            before, after = versions.old.paragraph_of(a.start), versions.new.paragraph_of(b.start)
            numbers = versions.old_place(a.start).number, versions.new_place(b.start).number
            is_as_deep = len(numbers[0]) == len(numbers[1]) and before.depth == after.depth
            if before.level != after.level or not is_as_deep:
                return self._in_new.get(b.start) or self._added(Group(a, b))
        return None

    def _added(self, group: Group) -> DocumentChange:
        versions = self._versions
        change = add_change_without_edits(versions.old, versions.new, group, self._changes)
        self._in_new[group.b.start] = change
        return change
