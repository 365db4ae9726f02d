"""Adds a comment on each change of meaning, and numbers all comments."""

from collections.abc import Iterator

from semsim.core.difference import in_percent
from semsim.render.tracked_changes.elements import Element, make, name_of, text_of, w
from semsim.render.tracked_changes.fingerprints import NOTE_REFERENCES
from semsim.render.tracked_changes.package import Sources, WordPackage
from semsim.render.tracked_changes.revisions import AUTHOR, Revisions
from semsim.render.typography import without_controls
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import Document
from semsim.workflows.documents.edits import MEANING, DocumentChange
from semsim.workflows.documents.exact import substance
from semsim.workflows.documents.redline import Redline

_FIRST_COMMENT_ID = 50_000
"""Above the ids of notes and bookmarks, and below those of the revisions."""
_ANCHORS = [w("commentRangeStart"), w("commentRangeEnd"), w("commentReference")]


def renumber_comments(package: WordPackage) -> None:
    """Give the comments high ids. With low ones, LibreOffice 7.4 mixes up the footnotes' texts."""
    for part in package.parts("comments"):
        comments = package.root(part).findall(w("comment"))
        old_ids = (comment.get(w("id")) for comment in comments)
        new_ids = {old_id: str(number) for number, old_id in enumerate(old_ids, _FIRST_COMMENT_ID)}
        anchors = [anchor for root in package.story_roots() for anchor in root.iter(*_ANCHORS)]
        for element in comments + anchors:
            if element.get(w("id")) in new_ids:
                element.set(w("id"), new_ids[element.get(w("id"))])


def add_comments(
    redline: Redline, package: WordPackage, revisions: Revisions, sources: tuple[Sources, Sources]
) -> None:
    """Comment at the revision that shows most of each change. `sources` are the old and the new."""
    for change in redline.changes:
        if change.class_ != MEANING:
            continue
        old_paragraphs = list(_paragraphs(redline.old, change.sentences.a, sources[0]))
        new_paragraphs = list(_paragraphs(redline.new, change.sentences.b, sources[1]))
        edit = change.words
        candidates = [
            (_shared_words(revision, document.quote(words)), revision)
            for document, words, paragraphs in (
                (redline.new, edit.b, new_paragraphs),
                (redline.old, edit.a, old_paragraphs),
            )
            for paragraph in paragraphs
            for revision in revisions.by_paragraph.get(paragraph, ())
        ]
        if candidates:
            _, place = max(candidates, key=lambda candidate: candidate[0])
        else:
            place = new_paragraphs[0] if new_paragraphs else None
        comment = package.document.comments.add_comment(_text(change), AUTHOR, initials=None)
        _anchor(comment.comment_id, _in_body(place, package))


def _paragraphs(document: Document, sentences: range, sources: Sources) -> Iterator[Element]:
    for number in dict.fromkeys(document.sentences[sentence].paragraph for sentence in sentences):
        for source in sources[number]:
            yield from source.iter(w("p"))


def _shared_words(revision: Element, words: str) -> int:
    return len(set(substance(text_of(revision))) & set(substance(inline.unvoided(words))))


def _in_body(place: Element, package: WordPackage) -> Element:
    """Return the run, revision or paragraph of the body that stands for a place.

    Word has no comments in text boxes, headers and footers. Those on notes go to their references.
    """
    ancestors = [] if place is None else list(place.iterancestors())
    if package.body in ancestors:
        runs = [ancestor for ancestor in ancestors if name_of(ancestor) == "r"]
        return runs[-1] if runs else place
    for tag, kind in NOTE_REFERENCES.items():
        note_ids = [ancestor.get(w("id")) for ancestor in ancestors if name_of(ancestor) == kind]
        for reference in package.body.iter(tag):
            if reference.get(w("id")) in note_ids:
                return reference.getparent()
    return next(package.body.iter(w("p")))


def _anchor(comment_id: int, place: Element) -> None:
    start = make("commentRangeStart", id=comment_id)
    end = make("commentRangeEnd", id=comment_id)
    reference = make("r", make("commentReference", id=comment_id))
    if name_of(place.getparent()) in ("ins", "del"):
        place = place.getparent()
    if name_of(place) == "p":
        place.insert(len(place.findall(w("pPr"))), start)
        place.append(end)
    else:
        place.addprevious(start)
        place.addnext(end)
    end.addnext(reference)


def _text(change: DocumentChange) -> str:
    confidence = (
        "" if change.confidence is None else f" (confidence {in_percent(change.confidence)})"
    )
    return without_controls(f"Change of meaning{confidence}. {inline.readable(change.text)}")
