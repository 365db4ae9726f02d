"""Puts each change into a sentence, with the changed words in their clause."""

from semsim.workflows.documents.document import LINK_TARGET, Document
from semsim.workflows.documents.edits import DocumentChange, Edit, body_of
from semsim.workflows.documents.exact import substance

# These limits keep a description to a line or two.
_MOST_QUOTED_WORDS = 30
_MOST_QUOTED_CHARACTERS = 400
_MOST_EDITS = 3
_LEAST_CONTEXT = 6
"""How many words are shown on each side of an edit before the quote may stop at a clause's end."""
_MOST_CONTEXT = 12
_MOST_OF_A_CLAUSE = 0.7
"""An edit that is more than this share of its clause needs no clause around it."""

_CLAUSE_ENDS = (",", ";", ":")


def describe(old: Document, new: Document, change: DocumentChange, origin: str) -> str:
    """Return a sentence that says what changed. `origin` is the section that it stood in."""
    before = old.quote(change.words.a)
    after = new.quote(change.words.b)
    if change.is_renumbering:
        if before and after:
            return f"The number “{before}” became “{after}”."
        if after:
            return f"The number “{after}” was added."
        return f"The number “{before}” was removed."
    if not change.sentences.a:
        return f"This is new: {_quoted(after)}"
    if not change.sentences.b:
        return f"This was removed: {_quoted(before)}"
    if not change.is_moved:
        return _describe_edits(old, new, change)

    moved = f"This moved here from “{origin}”" if origin else "This moved here from elsewhere"
    if change.edits:
        return f"{moved}. {_describe_edits(old, new, change)}"
    return f"{moved}: {_quoted(after)}"


def _describe_edits(old: Document, new: Document, change: DocumentChange) -> str:
    """Return a sentence about the edits that matter most, with the clause of the first."""
    of_words = [edit for edit in change.edits if _changes_words(old, new, edit, change)]
    serious = [edit for edit in of_words if edit in change.telling]
    edits = serious or of_words or change.edits
    parts = [_describe_edit(old.quote(edit.a), new.quote(edit.b)) for edit in edits[:_MOST_EDITS]]
    if len(edits) > _MOST_EDITS:
        parts.append("and more")
    sentence = "; ".join(parts)
    sentence = sentence[0].upper() + sentence[1:]
    clause = _clause(new, edits[0].b, body_of(new, change.sentences.b))
    return f"{sentence}, in {clause}" if clause else f"{sentence}."


def _changes_words(old: Document, new: Document, edit: Edit, change: DocumentChange) -> bool:
    """Return whether an edit is more than form. A link's target counts if it is what matters."""
    before = old.quote(edit.a)
    after = new.quote(edit.b)
    if change.kind != "verbatim":
        before = LINK_TARGET.sub("", before)
        after = LINK_TARGET.sub("", after)
    return substance(before) != substance(after)


def _describe_edit(old_words: str, new_words: str) -> str:
    before = LINK_TARGET.sub("", old_words).strip()
    after = LINK_TARGET.sub("", new_words).strip()
    old_target = "".join(LINK_TARGET.findall(old_words)).strip(" []")
    new_target = "".join(LINK_TARGET.findall(new_words)).strip(" []")
    if old_target or new_target:
        if substance(before) == substance(after):
            return _describe_link(old_target, new_target)
        # The full stop after a link's target is no edit to speak of.
        before = before if substance(before) else ""
        after = after if substance(after) else ""

    if len(before) > 1 and len(after) > 1 and before[-1] == after[-1] and before[-1] in ".,;:":
        before, after = before[:-1], after[:-1]
    if before and after:
        return f"{_quoted(before)} became {_quoted(after)}"
    return f"{_quoted(after)} was added" if after else f"{_quoted(before)} was removed"


def _describe_link(old_target: str, new_target: str) -> str:
    if old_target and new_target:
        return f"a link to {_quoted(old_target)} now leads to {_quoted(new_target)}"
    if new_target:
        return f"a link to {_quoted(new_target)} was added"
    return f"a link to {_quoted(old_target)} was removed"


def _clause(document: Document, words: range, sentence: range) -> str:
    """Return the quoted clause around some words, or nothing if they are most of it."""

    def is_far_enough(border: int, distance: int) -> bool:
        is_at_a_clause_end = document.words[border - 1].endswith(_CLAUSE_ENDS)
        return distance >= _MOST_CONTEXT or (distance >= _LEAST_CONTEXT and is_at_a_clause_end)

    start = words.start
    while start > sentence.start and not is_far_enough(start, words.start - start):
        start -= 1
    stop = words.stop
    while stop < sentence.stop and not is_far_enough(stop, stop - words.stop):
        stop += 1
    if len(words) > min(_MOST_CONTEXT, (stop - start) * _MOST_OF_A_CLAUSE):
        return ""

    clause = LINK_TARGET.sub("", document.quote(range(start, stop)))
    if start > sentence.start:
        clause = f"…{clause}"
    if stop < sentence.stop:
        clause = f"{clause}…"
    return f"“{clause}”"


def _quoted(text: str) -> str:
    words = (LINK_TARGET.sub("", text) or text).split()
    shown = " ".join(words[:_MOST_QUOTED_WORDS])[:_MOST_QUOTED_CHARACTERS]
    return f"“{shown}…”" if len(words) > _MOST_QUOTED_WORDS else f"“{shown}”"
