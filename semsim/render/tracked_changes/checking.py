"""Rejects all changes of a finished redline, and names what then differs from the old version.

So nothing that Word cannot track, such as an embedded document, goes unmentioned.
"""

import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence

from semsim.render.tracked_changes.package import WordPackage
from semsim.render.tracked_changes.resolving import reject_all
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    COMMENT,
    CONTENTS,
    EMPTY_CELL,
    LINK_TARGET,
    Document,
)
from semsim.workflows.documents.exact import common_runs, substance
from semsim.workflows.documents.formats import word
from semsim.workflows.documents.reading import File, read_both

_PLACES_TOLD = 5
"""How many the warning lists, so that it stays short."""
_LONGEST_QUOTE = 60
"""In characters."""


def untracked(content: bytes, old_file: bytes) -> str:
    """Return a warning if the redline does not give back the text of the old Word file."""
    old, rejected, _ = read_both(File("old.docx", old_file), _rejected(content))
    return _warning(*(_words(each, {COMMENT}, str.split) for each in (old, rejected)))


def untracked_words(content: bytes, old: Document, new: Document) -> str:
    """Return a warning if it does not give back the words of a version in another format."""
    file = _rejected(content)
    rejected, _, _ = read_both(file, File("old.txt", old.text))
    compared = {paragraph.part for paragraph in (*old.paragraphs, *new.paragraphs)}
    ignored = {paragraph.part for paragraph in rejected.paragraphs} - compared
    ignored |= {COMMENT, CONTENTS}
    return _warning(*(_words(each, ignored, _plain_words) for each in (old, rejected)))


def _rejected(content: bytes) -> File:
    package = WordPackage(word.opened(content))
    for root in package.story_roots():
        reject_all(root)
    return File("redline.docx", package.to_bytes())


def _plain_words(line: str) -> Sequence[str]:
    """Return the words of a line that every format would show."""
    line = inline.without_unread(LINK_TARGET.sub("", line)).replace(EMPTY_CELL, "")
    return substance(inline.unvoided(line).replace(inline.PAGE_NUMBER, ""))


def _words(
    document: Document, ignored_parts: Collection[str], split: Callable[[str], Sequence[str]]
) -> list[str]:
    lines = (each.line for each in document.paragraphs if each.part not in ignored_parts)
    return [each for line in lines for each in split(line)]


def _warning(old: list[str], rejected: list[str]) -> str:
    places = list(_differences(old, rejected))
    if not places:
        return ""
    listed = "; ".join(places[:_PLACES_TOLD]) + ("; …" if len(places) > _PLACES_TOLD else "")
    count = "1 difference" if len(places) == 1 else f"{len(places):,} differences"
    return (
        f"The Word redline could not track {count}, and has the new version's text there "
        f"without a mark: {listed}. Point that out to whoever gets it."
    )


def _differences(old: list[str], rejected: list[str]) -> Iterator[str]:
    if old == rejected:
        return
    done_old = done_rejected = 0
    for start_old, start_rejected, size in common_runs(old, rejected):
        before, now = (
            _quote(old[done_old:start_old]),
            _quote(rejected[done_rejected:start_rejected]),
        )
        if before and now:
            yield f"{before} became {now}"
        elif before or now:
            yield f"{before} was removed" if before else f"{now} was added"
        done_old, done_rejected = start_old + size, start_rejected + size


def _quote(words: list[str]) -> str:
    text = textwrap.shorten(inline.readable(" ".join(words)), _LONGEST_QUOTE, placeholder="…")
    return f"“{text}”" if words else ""
