"""The exact comparison: every word that differs, gathered into changes as a person would."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.workflows.documents.document import Document
from semsim.workflows.documents.matching import Group, Matching, common_runs, substance

MEANING, WORDING, FORM, MOVED = CLASSES = ("meaning", "wording", "form", "moved")
_LONGEST_SHORT_WORD = 3


class Edit(NamedTuple):
    """Words of the old version, and those that took their place. One range may be empty."""

    a: range
    b: range


@dataclass
class DocumentChange:
    sentences: Group
    words: Edit
    """From the first edited word to the last."""
    edits: list[Edit]
    is_moved: bool = False
    is_renumbering: bool = False
    class_: str = MEANING
    section: str = ""
    text: str = ""
    kind: str = ""
    severity: str = ""
    confidence: float | None = None
    """That it is a change of meaning."""
    as_read: tuple[str, str] = ("", "")
    """Its sentences without their numbers, link targets and followed references."""
    telling: list[Edit] = field(default_factory=list)
    """The edits that the reader found serious."""


def words_of(document: Document, sentences: range) -> range:
    listed = document.sentences
    start = (
        listed[sentences.start].words.start
        if sentences.start < len(listed)
        else len(document.words)
    )
    return range(start, listed[sentences[-1]].words.stop if sentences else start)


def body_of(document: Document, sentences: range) -> range:
    """Without the number that it starts with."""
    marker = document.sentences[sentences.start].marker if sentences else 0
    return words_of(document, sentences)[marker:]


def edits_between(old: Document, new: Document, a: range, b: range) -> list[Edit]:
    """A lone short word that two edits happen to share does not part them."""
    found, i, j = list[Edit](), 0, 0
    first, second = old.words[a.start : a.stop], new.words[b.start : b.stop]
    for start_a, start_b, size in common_runs(first, second):
        if start_a > i or start_b > j:
            edit = Edit(a[i:start_a], b[j:start_b])
            between = old.words[found[-1].a.stop : edit.a.start] if found else []
            if (
                len(between) == 1
                and len(between[0]) <= _LONGEST_SHORT_WORD
                and all(found[-1] + edit)
            ):
                edit = _hull([found.pop(), edit])
            found.append(edit)
        i, j = start_a + size, start_b + size
    return found


def _hull(edits: list[Edit]) -> Edit:
    return Edit(*(range(x.start, y.stop) for x, y in zip(edits[0], edits[-1], strict=True)))


def find_changes(old: Document, new: Document, matching: Matching) -> list[DocumentChange]:
    """In the order of the new version. None has a class yet."""
    origins, found = {j: i for i, j in matching.moves.items()}, list[DocumentChange]()
    for group in matching.groups:
        if group.a and group.b:
            found += _in_place(old, new, group)
        elif not (group.a and group.a.start in matching.moves):
            if is_moved := bool(group.b) and group.b.start in origins:
                group = group._replace(a=range(origins[group.b.start], origins[group.b.start] + 1))
            words = Edit(words_of(old, group.a), words_of(new, group.b))
            edits = [words]
            if is_moved:
                edits = edits_between(old, new, body_of(old, group.a), body_of(new, group.b))
            change = DocumentChange(group, words, edits, is_moved)
            if found and _continues(found[-1], change, new if group.b else old):
                change = _joined(found.pop(), change)
            found.append(change)
    return found


def _in_place(old: Document, new: Document, group: Group) -> Iterator[DocumentChange]:
    whole = Edit(words_of(old, group.a), words_of(new, group.b))
    if old.quote(whole.a) == new.quote(whole.b):
        return
    body = Edit(body_of(old, group.a), body_of(new, group.b))
    markers = Edit(*(range(own.start, rest.start) for own, rest in zip(whole, body, strict=True)))
    if bool(markers.a) != bool(markers.b) and is_only_form(old, new, whole):
        body = whole  # one version has that number as a word
    elif old.quote(markers.a) != new.quote(markers.b):
        yield DocumentChange(group, markers, [markers], is_renumbering=True)
    if edits := edits_between(old, new, *body):
        yield DocumentChange(group, _hull(edits), edits)


def is_only_form(old: Document, new: Document, words: Edit) -> bool:
    return substance(old.quote(words.a)) == substance(new.quote(words.b))


def _continues(before: DocumentChange, change: DocumentChange, document: Document) -> bool:
    """One new clause is one change, and so is a new section with all its clauses."""
    sides = list(zip(before.sentences, change.sentences, strict=True))
    if before.is_moved != change.is_moved or any(
        bool(x) != bool(y) or (y and x.stop != y.start) for x, y in sides
    ):
        return False
    if change.is_moved:
        return not (before.edits or change.edits)
    first, sentence = (
        document.sentences[(own.b or own.a).start] for own in (before.sentences, change.sentences)
    )
    if not sentence.opens_paragraph:
        return True
    opening, paragraph = (document.paragraphs[own.paragraph] for own in (first, sentence))
    if paragraph.level or (opening.level and first.opens_paragraph):
        return bool(opening.level) and not 0 < paragraph.level <= opening.level
    is_listed = bool(paragraph.marker) and not paragraph.marker[0].isdigit()
    return is_listed and opening.text.endswith(":")


def _joined(before: DocumentChange, change: DocumentChange) -> DocumentChange:
    sentences = Group(*_hull([Edit(*before.sentences), Edit(*change.sentences)]))
    words = _hull([before.words, change.words])
    return DocumentChange(sentences, words, [] if change.is_moved else [words], change.is_moved)
