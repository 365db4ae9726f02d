"""The exact comparison: every word that differs, gathered into changes as a person would."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from semsim.workflows.documents.document import CELL_WALL, Document
from semsim.workflows.documents.exact import common_runs, substance
from semsim.workflows.documents.matching import Group, Matching

MEANING = "meaning"
WORDING = "wording"
FORM = "form"
MOVED = "moved"
CLASSES = (MEANING, WORDING, FORM, MOVED)

_LONGEST_SHORT_WORD = 3
"""In letters: enough for most articles and prepositions."""


class Edit(NamedTuple):
    """Words of the old version, and those that took their place. One range may be empty."""

    a: range
    b: range


class NamedEdit(NamedTuple):
    """An edit as people are told it. One side may be empty."""

    old: str
    new: str
    remark: str = ""
    """What the words alone do not say, such as a cell's row and column, or `now hidden`."""


class ContextChange(NamedTuple):
    """Sentences that stand under other headings or lead-ins than they did."""

    lost: list[str]
    gained: list[str]
    sentences: list[str]
    is_of_the_change: bool
    """Whether they are the change's own sentences, and not those under a heading that it is."""


@dataclass
class DocumentChange:
    """One change as it is reported, which may consist of several edits."""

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
    """The probability that it is a change of meaning."""
    clause: str = ""
    """The number of its clause as people cite it, such as `7.2(a)`."""
    contexts: list[ContextChange] = field(default_factory=list)
    restructuring: str = ""
    """A sentence that says how its words are arranged differently, if that may matter."""
    named_edits: list[NamedEdit] = field(default_factory=list)
    """Every edit of it, in reading order."""


def words_of(document: Document, sentences: range) -> range:
    """Return the words of some sentences. For none, it is an empty range where they would be."""
    if sentences.start < len(document.sentences):
        start = document.sentences[sentences.start].words.start
    else:
        start = len(document.words)
    stop = document.sentences[sentences[-1]].words.stop if sentences else start
    return range(start, stop)


def body_of(document: Document, sentences: range) -> range:
    """Return the words of some sentences without the marker that they start with."""
    marker = document.sentences[sentences.start].marker if sentences else 0
    return words_of(document, sentences)[marker:]


def find_changes(old: Document, new: Document, matching: Matching) -> list[DocumentChange]:
    """Return all changes in the order of the new version. None has a class yet."""
    origins = {destination: origin for origin, destination in matching.moves.items()}
    changes: list[DocumentChange] = []
    for group in matching.groups:
        if group.a and group.b:
            changes += _in_place(old, new, group)
            continue
        if group.a and group.a.start in matching.moves:
            continue  # a move is reported where it arrives
        if group.b and group.b.start in origins:
            change = _moved(old, new, Group.of(origins[group.b.start], group.b.start))
        else:
            words = Edit(words_of(old, group.a), words_of(new, group.b))
            change = DocumentChange(group, words, [words])
        if changes and _continues(changes[-1], change, new if group.b else old):
            change = _joined(changes.pop(), change)
        changes.append(change)
    return changes


def add_change_without_edits(
    old: Document, new: Document, group: Group, changes: list[DocumentChange]
) -> DocumentChange:
    """Insert and return a change for sentences that kept their words but not their place."""
    words = Edit(body_of(old, group.a), body_of(new, group.b))
    change = DocumentChange(group, words, [], is_moved=True)
    place = bisect_right(changes, group.b.start, key=lambda other: other.sentences.b.start)
    changes.insert(place, change)
    return change


def edits_between(old: Document, new: Document, a: range, b: range) -> list[Edit]:
    """Return the edits that turn some words of the old version into some of the new."""
    edits: list[Edit] = []
    done_a = done_b = 0
    runs = common_runs(old.words[a.start : a.stop], new.words[b.start : b.stop])
    for start_a, start_b, size in runs:
        edit = Edit(a[done_a:start_a], b[done_b:start_b])
        if edit.a or edit.b:
            if edits and _are_one_edit(old, edits[-1], edit):
                edit = _spanning(edits.pop(), edit)
            edits.append(edit)
        done_a = start_a + size
        done_b = start_b + size
    return edits


def _are_one_edit(old: Document, first: Edit, second: Edit) -> bool:
    """Return whether two replacements are parted only by a short word that happens to stay."""
    between = old.words[first.a.stop : second.a.start]
    are_replacements = bool(first.a and first.b and second.a and second.b)
    is_one_word = len(between) == 1 and between[0] != CELL_WALL
    return are_replacements and is_one_word and len(between[0]) <= _LONGEST_SHORT_WORD


def _spanning(first: Edit | Group, last: Edit | Group) -> Edit:
    return Edit(range(first.a.start, last.a.stop), range(first.b.start, last.b.stop))


def _in_place(old: Document, new: Document, group: Group) -> Iterator[DocumentChange]:
    """Yield the change of a group's number and the change of its words, where it has them."""
    whole = Edit(words_of(old, group.a), words_of(new, group.b))
    if old.quote(whole.a) == new.quote(whole.b):
        before, after = old.paragraph_of(group.a.start), new.paragraph_of(group.b.start)
        if before.is_code and after.is_code and before.depth != after.depth:
            yield DocumentChange(group, whole, [whole])
        return
    body = Edit(body_of(old, group.a), body_of(new, group.b))
    markers = Edit(range(whole.a.start, body.a.start), range(whole.b.start, body.b.start))
    has_the_same_words = substance(old.quote(whole.a)) == substance(new.quote(whole.b))
    if bool(markers.a) != bool(markers.b) and has_the_same_words and _is_a_word(old, new, markers):
        body = whole  # one version has that number as a word
    elif old.quote(markers.a) != new.quote(markers.b):
        yield DocumentChange(group, markers, [markers], is_renumbering=True)
    edits = [edit for a, b in _cells(old, new, body) for edit in edits_between(old, new, a, b)]
    if edits:
        yield DocumentChange(group, _spanning(edits[0], edits[-1]), edits)


def _cells(old: Document, new: Document, words: Edit) -> list[Edit]:
    """Return the words of each column if both are rows of one width, or else the words whole."""
    before, after = _between_walls(old, words.a), _between_walls(new, words.b)
    return list(map(Edit, before, after)) if len(before) == len(after) else [words]


def _between_walls(document: Document, words: range) -> list[range]:
    walls = [position for position in words if document.words[position] == CELL_WALL]
    starts = [words.start, *(wall + 1 for wall in walls)]
    return list(map(range, starts, [*walls, words.stop]))


def _is_a_word(old: Document, new: Document, markers: Edit) -> bool:
    return bool(substance(old.quote(markers.a) + new.quote(markers.b)))


def _moved(old: Document, new: Document, group: Group) -> DocumentChange:
    words = Edit(words_of(old, group.a), words_of(new, group.b))
    edits = edits_between(old, new, body_of(old, group.a), body_of(new, group.b))
    return DocumentChange(group, words, edits, is_moved=True)


def _continues(before: DocumentChange, change: DocumentChange, document: Document) -> bool:
    """Return whether an added, removed or moved sentence belongs to the change before it.

    One new clause is one change, and so is a new section with all its clauses.
    """
    if before.is_moved != change.is_moved or not _follows(before.sentences, change.sentences):
        return False
    if change.is_moved:
        return not (before.edits or change.edits)
    first = document.sentences[(before.sentences.b or before.sentences.a).start]
    sentence = document.sentences[(change.sentences.b or change.sentences.a).start]
    if not sentence.opens_paragraph:
        return True

    opening = document.paragraphs[first.paragraph]
    paragraph = document.paragraphs[sentence.paragraph]
    if paragraph.part != opening.part:
        return False
    if paragraph.level:  # only a subsection continues a section
        return 0 < opening.level < paragraph.level
    if opening.level and first.opens_paragraph:
        return True
    is_a_sub_clause = bool(paragraph.marker) and not paragraph.marker[0].isdigit()
    return is_a_sub_clause and opening.text.endswith(":")


def _follows(earlier: Group, later: Group) -> bool:
    """Return whether two groups have sentences in the same versions, with none between them."""
    for first, second in zip(earlier, later, strict=True):
        if bool(first) != bool(second) or (second and first.stop != second.start):
            return False
    return True


def _joined(before: DocumentChange, change: DocumentChange) -> DocumentChange:
    sentences = Group(*_spanning(before.sentences, change.sentences))
    words = _spanning(before.words, change.words)
    return DocumentChange(sentences, words, [] if change.is_moved else [words], change.is_moved)
