"""Rejects all changes of a finished redline, and names what then differs from the old version.

So nothing that Word cannot track, such as an embedded document, goes unmentioned.
"""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from semsim.render.tracked_changes.package import WordPackage
from semsim.render.tracked_changes.resolving import reject_all
from semsim.workflows.documents import inline
from semsim.workflows.documents.document import (
    COMMENT,
    CONTENTS,
    EMPTY_CELL,
    LINK_TARGET,
    Document,
    Paragraph,
)
from semsim.workflows.documents.exact import common_runs, substance
from semsim.workflows.documents.formats import word

_PLACES_TOLD = 5
"""How many the warning lists, so that it stays short."""
_LONGEST_QUOTE = 60
"""In characters."""

_Difference = tuple[list[str], list[str]]
"""Words of the old version, and those that the rejected redline has in their place."""


def untracked(content: bytes, old_file: bytes) -> str:
    """Return a warning if the redline does not give back the text of the old Word file."""
    old, rejected = _words(_read(old_file)), _words(_read(_rejected(content)))
    return _warning(list(_differences(old, rejected)))


def untracked_words(content: bytes, old: Document, new: Document) -> str:
    """Return a warning if it does not give back the words of a version in another format.

    What the other format has no place for, such as a header, was not compared and does not count.
    """
    old_words = _plain_words(old.paragraphs)
    rejected = _plain_words(_read(_rejected(content)))
    surplus = Counter(rejected + _plain_words(new.paragraphs))
    surplus.subtract(old_words + _plain_words(_read(content)))
    differences = [
        (before, now)
        for before, now in _differences(old_words, rejected)
        if any(surplus[each] < 0 for each in before) or any(surplus[each] > 0 for each in now)
    ]
    return _warning(differences)


def _rejected(content: bytes) -> bytes:
    package = WordPackage(word.opened(content))
    for root in package.story_roots():
        reject_all(root)
    return package.to_bytes()


def _read(content: bytes) -> list[Paragraph]:
    body, margins, _ = word.read_word("The Word redline", content)
    return body + margins


def _words(paragraphs: Sequence[Paragraph]) -> list[str]:
    return " ".join(each.line for each in paragraphs if each.part != COMMENT).split()


def _plain_words(paragraphs: Sequence[Paragraph]) -> list[str]:
    """Return the words that every format would show, without their case and punctuation."""
    text = " ".join(_words([each for each in paragraphs if each.part != CONTENTS]))
    text = inline.without_unread(LINK_TARGET.sub("", text)).replace(EMPTY_CELL, "")
    return list(substance(inline.readable(text.replace(inline.PAGE_NUMBER, ""))))


def _differences(old: list[str], rejected: list[str]) -> Iterator[_Difference]:
    if old == rejected:
        return
    done_old = done_rejected = 0
    for start_old, start_rejected, size in common_runs(old, rejected):
        if start_old > done_old or start_rejected > done_rejected:
            yield old[done_old:start_old], rejected[done_rejected:start_rejected]
        done_old, done_rejected = start_old + size, start_rejected + size


def _warning(differences: list[_Difference]) -> str:
    if not differences:
        return ""
    listed = "; ".join(_described(*difference) for difference in differences[:_PLACES_TOLD])
    if len(differences) > _PLACES_TOLD:
        listed += "; …"
    count = "1 difference" if len(differences) == 1 else f"{len(differences):,} differences"
    return (
        f"The Word redline could not track {count}, and has the new version's text there "
        f"without a mark: {listed}. Point that out to whoever gets it."
    )


def _described(before: list[str], now: list[str]) -> str:
    if not now:
        return f"{_quote(before)} was removed"
    if not before:
        return f"{_quote(now)} was added"
    return f"{_quote(before)} became {_quote(now)}"


def _quote(words: list[str]) -> str:
    text = inline.readable(" ".join(words))
    return f"“{textwrap.shorten(text, _LONGEST_QUOTE, placeholder='…')}”"
