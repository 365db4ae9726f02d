"""A DOCX file with tracked changes: accepting them all gives the new text, rejecting the old."""

import io
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import count, groupby
from typing import Any, NamedTuple

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.run import Run

from semsim.render.redline_pieces import DELETED, INSERTED, KEPT, pieces
from semsim.render.typography import without_controls
from semsim.workflows.documents.edits import MEANING, DocumentChange
from semsim.workflows.documents.redline import Redline

_AUTHOR = "semsim"
_DEEPEST_HEADING = 4
_FIRST_REVISION_ID = 100_000
"""Far above the ids of the comments, which count from 0."""


def word_file(redline: Redline) -> bytes:
    """Return the bytes of a Word file, which also has a comment on each change of meaning."""
    writer = _WordWriter()
    alike = groupby(pieces(redline), lambda piece: (piece.fate, piece.change, piece.level))
    for (fate, change, level), run in alike:
        *ended_lines, open_line = "".join(piece.text for piece in run).split("\n")
        for line in ended_lines:
            writer.add_text(line, fate, change)
            writer.end_paragraph(fate, level)
        writer.add_text(open_line, fate, change)
    writer.add_comments(redline.changes)
    return writer.finish()


class _ChangedRun(NamedTuple):
    """A run of text that is to be marked as deleted or inserted."""

    run: Run
    fate: str
    change: int | None
    block: int
    """The number of kept paragraph ends before it."""


class _WordWriter:
    """Builds the document from its start to its end."""

    def __init__(self) -> None:
        self._document = docx.Document()
        self._document.core_properties.author = _AUTHOR
        self._document.core_properties.comments = ""
        self._document.styles["Normal"].paragraph_format.space_after = Pt(6)
        # Each paragraph is inserted before this one, which is removed at the end.
        self._end = self._document.add_paragraph()
        self._paragraph = self._end.insert_paragraph_before()
        self._changed_runs: list[_ChangedRun] = []
        self._kept_ends = 0
        self._revision_ids = count(_FIRST_REVISION_ID)
        self._now = datetime.now(UTC)

    def add_text(self, text: str, fate: str, change: int | None) -> None:
        if not text:
            return
        run = self._paragraph.add_run(without_controls(text))
        if fate != KEPT:
            self._changed_runs.append(_ChangedRun(run, fate, change, self._kept_ends))

    def end_paragraph(self, fate: str, level: int) -> None:
        """End the paragraph, as a heading if it has a level. The end itself can be a change."""
        element = self._paragraph._p
        if level:
            element.style = f"Heading{min(level, _DEEPEST_HEADING)}"
        if fate == KEPT:
            self._kept_ends += 1
        else:
            properties = OxmlElement("w:rPr")
            properties.append(self._revision(fate, self._kept_ends))
            element.get_or_add_pPr().append(properties)
        self._paragraph = self._end.insert_paragraph_before()

    def add_comments(self, changes: Sequence[DocumentChange]) -> None:
        """Comment on each change of meaning, at its first inserted run or else its first run."""
        runs_by_change = defaultdict(list)
        for changed in self._changed_runs:
            if changed.change is not None and changes[changed.change].class_ == MEANING:
                runs_by_change[changed.change].append(changed)
        for number, runs in runs_by_change.items():
            anchor = next((changed for changed in runs if changed.fate == INSERTED), runs[0])
            self._document.add_comment(anchor.run, _comment(changes[number]), _AUTHOR)

    def finish(self) -> bytes:
        """Mark the changed runs, and return the file.

        They are marked only now, since comments are anchored beside their runs.
        """
        for changed in self._changed_runs:
            element = changed.run._r
            revision = self._revision(changed.fate, changed.block)
            element.addprevious(revision)
            revision.append(element)
            if changed.fate == DELETED:
                for text in element.iter(qn("w:t")):
                    text.tag = qn("w:delText")
        body = self._document.element.body
        body.remove(self._paragraph._p)  # the empty one after the last line break
        body.remove(self._end._p)
        content = io.BytesIO()
        self._document.save(content)
        return content.getvalue()

    def _revision(self, fate: str, block: int) -> Any:
        """Return a new element that tracks a deletion or an insertion."""
        # LibreOffice joins changes of one minute, and the end of a paragraph between them too.
        # So every other block is dated earlier.
        date = self._now
        if block % 2 == 1:
            date -= timedelta(minutes=2)
        attributes = {
            qn("w:id"): str(next(self._revision_ids)),
            qn("w:author"): _AUTHOR,
            qn("w:date"): f"{date:%Y-%m-%dT%H:%M:%SZ}",
        }
        return OxmlElement(f"w:{fate}", attributes)


def _comment(change: DocumentChange) -> str:
    confidence = "" if change.confidence is None else f" (confidence {change.confidence:.0%})"
    return without_controls(f"Change of meaning{confidence}. {change.text}")
