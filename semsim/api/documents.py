"""The comparison of two versions of a document."""

from collections.abc import Callable
from typing import Any

from semsim.core.difference import CONFIDENT
from semsim.render import redline_view, tracked_changes
from semsim.workflows.documents.edits import FORM, MEANING, DocumentChange
from semsim.workflows.documents.reading import Given, file_of
from semsim.workflows.documents.redline import Redline, compare


class Diff:
    """Every change between two versions, as returned by `semsim.diff`.

    `texts`, `changes`, `warnings` and `signature` are the keys of `to_dict()`, which
    docs/reference.md describes. `summary` counts the changes in a sentence.

    >>> import semsim
    >>> semsim.diff("1. It runs.", "2. It runs.").summary
    '0 changes of meaning, 0 of wording, 1 of form'
    """

    def __init__(self, redline: Redline) -> None:
        self._redline = redline
        self.summary = redline.summary
        self.texts = {"a": redline.old.text, "b": redline.new.text}
        self.changes = [self._as_dict(change) for change in redline.changes]
        self.warnings = list(redline.warnings)
        self.signature = redline.model.signature

    def _as_dict(self, change: DocumentChange) -> dict[str, Any]:
        old_words, new_words = change.words
        record = {
            "class": change.class_,
            "a": list(self._redline.old.span(old_words)) if old_words else None,
            "b": list(self._redline.new.span(new_words)) if new_words else None,
            "section": change.section,
            "clause": change.clause,
            "text": change.text,
            "edits": [edit._asdict() for edit in change.named_edits],
        }
        if change.class_ != MEANING:
            return record
        return {
            **record,
            "kind": change.kind,
            "severity": change.severity,
            "confidence": change.confidence,
        }

    def to_dict(self) -> dict[str, Any]:
        """Return what `semsim diff --json` prints."""
        return {key: getattr(self, key) for key in ("texts", "changes", "warnings", "signature")}

    def to_html(self) -> str:
        """Return both versions side by side, as one self-contained HTML page."""
        return redline_view.page(self._redline)

    def to_docx(self, comments: bool = False) -> bytes:
        """Return the new version as a Word file, with tracked changes that lead back to the old.

        A `SemsimWarning` names any difference that could not be tracked.

        Args:
            comments (default False): Whether to add a comment on each change of meaning.
                Whoever gets the file can read them.
        """
        return tracked_changes.word_file(self._redline, comments)

    def __str__(self) -> str:
        """Return the summary, and the changes by section. Changes of form are only counted."""
        lines = [self.summary]
        section = None
        for change in self._redline.changes:
            if change.class_ == FORM:
                continue
            if change.section != section:
                section = change.section
                lines += ["", section or "Opening"]
            label = change.class_
            if change.class_ == MEANING and (change.confidence or 1) < CONFIDENT:
                label += "?"
            is_numbered = change.clause and not section.startswith(change.clause)
            clause = f"{change.clause}  " if is_numbered else ""
            lines.append(f"  {label:<9} {clause}{change.text}")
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
    old_file = file_of(old, "The old version")
    new_file = file_of(new, "The new version")
    return Diff(compare(old_file, new_file, language, progress, fast=fast))
