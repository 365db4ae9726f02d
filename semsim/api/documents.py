"""The comparison of two versions of a document."""

from collections.abc import Callable
from typing import Any

from semsim.core.difference import CONFIDENT
from semsim.render import redline_view, redline_word
from semsim.workflows.documents import redline
from semsim.workflows.documents.edits import FORM, MEANING, DocumentChange
from semsim.workflows.documents.reading import Given, file_of


class Diff:
    """Every change between two versions, as returned by `semsim.diff`.

    `texts`, `changes`, `warnings` and `signature` are the keys of `to_dict()`, which
    docs/reference.md describes. `summary` counts the changes in a sentence.

    >>> import semsim
    >>> semsim.diff("1. It runs.", "2. It runs.").summary
    '0 changes of meaning, 0 of wording, 1 of form'
    """

    def __init__(self, found: redline.Redline) -> None:
        self._redline, self.summary = found, found.summary
        self.texts = {"a": found.old.text, "b": found.new.text}
        self.changes = list(map(self._as_dict, found.changes))
        self.warnings, self.signature = list(found.warnings), found.model.signature

    def _as_dict(self, change: DocumentChange) -> dict[str, Any]:
        sides = zip("ab", (self._redline.old, self._redline.new), change.words, strict=True)
        spans = {side: list(own.span(words)) if words else None for side, own, words in sides}
        told = {"class": change.class_, **spans, "section": change.section, "text": change.text}
        graded = {"kind": change.kind, "severity": change.severity, "confidence": change.confidence}
        return told | graded if change.class_ == MEANING else told

    def to_dict(self) -> dict[str, Any]:
        """Return what `semsim diff --json` prints."""
        return {key: getattr(self, key) for key in ("texts", "changes", "warnings", "signature")}

    def to_html(self) -> str:
        """Return both versions side by side, as one self-contained HTML page."""
        return redline_view.page(self._redline)

    def to_docx(self) -> bytes:
        """Return a Word file with tracked changes, and a comment on each change of meaning."""
        return redline_word.word_file(self._redline)

    def __str__(self) -> str:
        """Changes of form are only counted."""
        lines, section = [self.summary], None
        for change in (own for own in self._redline.changes if own.class_ != FORM):
            if change.section != section:
                lines += ["", (section := change.section) or "Opening"]
            is_unsure = change.class_ == MEANING and (change.confidence or 1) < CONFIDENT
            lines.append(f"  {change.class_ + '?' * is_unsure:<9} {change.text}")
        return "\n".join(lines)

    __repr__ = __str__


def diff(
    old: Given,
    new: Given,
    *,
    language: str | None = None,
    fast: bool | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Diff:
    """Find every edit between two versions of a document, and say which change the meaning.

    Args:
        old, new: The path of a DOCX, PDF, Markdown, HTML or text file, or the text itself.
        language (default None): The documents' language code; by default it is inferred.
        fast (default None): As for `load_model`.
        progress (default no-op): A function that is called with the fraction done.

    >>> diff("Pay within 30 days.", "Pay within 60 days.").changes[0]["class"]
    'meaning'
    """
    files = file_of(old, "The old version"), file_of(new, "The new version")
    return Diff(redline.compare(*files, language, progress, fast=fast))
