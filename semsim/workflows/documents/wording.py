"""Puts each change into a sentence, with the changed words in their clause."""

from semsim.workflows.documents.document import LINK_TARGET, Document
from semsim.workflows.documents.edits import DocumentChange, Edit, body_of
from semsim.workflows.documents.matching import substance

_LONGEST_QUOTE, _CONTEXT, _MOST_EDITS = 30, 6, 3
_CLAUSE_ENDS = tuple(",;:")


def describe(old: Document, new: Document, change: DocumentChange, origin: str) -> str:
    """`origin` is the section that it stood in."""
    a, b = old.quote(change.words.a), new.quote(change.words.b)
    if change.is_renumbering:
        verb = "added" if b else "removed"
        return (
            f"The number “{a}” became “{b}”." if a and b else f"The number “{a or b}” was {verb}."
        )
    if not all(change.sentences):
        return f"This is new: {_quoted(b)}" if b else f"This was removed: {_quoted(a)}"
    moved = f"This moved here from {f'“{origin}”' if origin else 'elsewhere'}"
    if not change.edits:
        return f"{moved}: {_quoted(b)}"
    of_words = [own for own in change.edits if _changes_words(old, new, own, change)]
    edits = [own for own in of_words if own in change.telling] or of_words or change.edits
    told = [_edit(old, new, own) for own in edits[:_MOST_EDITS]]
    said = "; ".join(told) + "; and more" * (len(edits) > _MOST_EDITS)
    clause = _clause(new, edits[0].b, body_of(new, change.sentences.b))
    sentence = f"{said[0].upper()}{said[1:]}" + (f", in {clause}" if clause else ".")
    return f"{moved}. {sentence}" if change.is_moved else sentence


def _changes_words(old: Document, new: Document, edit: Edit, change: DocumentChange) -> bool:
    """Not only a link's target, unless that is what changes the meaning."""
    a, b = old.quote(edit.a), new.quote(edit.b)
    if change.kind != "verbatim":
        a, b = LINK_TARGET.sub("", a), LINK_TARGET.sub("", b)
    return substance(a) != substance(b)


def _edit(old: Document, new: Document, edit: Edit) -> str:
    a, b = old.quote(edit.a), new.quote(edit.b)
    targets = ["".join(LINK_TARGET.findall(own)).strip(" []") for own in (a, b)]
    if any(targets) and substance(LINK_TARGET.sub("", a)) == substance(LINK_TARGET.sub("", b)):
        if all(targets):
            return "a link to {} now leads to {}".format(*map(_quoted, targets))
        return f"a link to {_quoted(max(targets))} was {'added' if targets[1] else 'removed'}"
    a, b = (LINK_TARGET.sub("", own).strip() for own in (a, b))
    a, b = (own if substance(own) or not any(targets) else "" for own in (a, b))
    if a[-1:] == b[-1:] and a[-1:] in ".,;:" and a[:-1] and b[:-1]:
        a, b = a[:-1], b[:-1]
    if a and b:
        return f"{_quoted(a)} became {_quoted(b)}"
    return f"{_quoted(a or b)} was {'added' if b else 'removed'}"


def _clause(document: Document, words: range, sentence: range) -> str:
    """Empty where the edit is most of it."""
    start, stop = words.start, words.stop
    while start > max(sentence.start, words.start - 2 * _CONTEXT) and (
        words.start - start < _CONTEXT or not document.words[start - 1].endswith(_CLAUSE_ENDS)
    ):
        start -= 1
    while stop < min(sentence.stop, words.stop + 2 * _CONTEXT) and (
        stop - words.stop < _CONTEXT or not document.words[stop - 1].endswith(_CLAUSE_ENDS)
    ):
        stop += 1
    if len(words) > min(2 * _CONTEXT, (stop - start) * 0.7):
        return ""
    clause = LINK_TARGET.sub("", document.quote(range(start, stop)))
    return f"“{'…' * (start > sentence.start)}{clause}{'…' * (stop < sentence.stop)}”"


def _quoted(text: str) -> str:
    words = (LINK_TARGET.sub("", text) or text).split()
    return f"“{' '.join(words[:_LONGEST_QUOTE])[:400]}{'…' * (len(words) > _LONGEST_QUOTE)}”"
