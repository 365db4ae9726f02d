"""Takes two versions in any formats through the steps that make their Word redline."""

import warnings
from typing import NamedTuple

from semsim.errors import SemsimWarning
from semsim.render.tracked_changes import checking
from semsim.render.tracked_changes.building import built
from semsim.render.tracked_changes.comments import add_comments, renumber_comments
from semsim.render.tracked_changes.comparison import track_changes
from semsim.render.tracked_changes.opening import opened
from semsim.render.tracked_changes.reverting import revert
from semsim.workflows.documents.redline import Redline


class WordRedline(NamedTuple):
    """A DOCX file with tracked changes."""

    content: bytes
    warning: str
    """It names the differences that could not be tracked, and is empty if there are none."""


def word_file(redline: Redline, comments: bool = False) -> bytes:
    """Return the bytes of the Word redline, and warn of what it could not track."""
    content, warning = word_redline(redline, comments)
    if warning:
        warnings.warn(warning, SemsimWarning, stacklevel=3)
    return content


def word_redline(redline: Redline, comments: bool = False) -> WordRedline:
    """Return the new version with tracked changes, and if asked a comment on those of meaning."""
    if not redline.new.word_file:
        new, new_sources = built(redline.new, redline.old, "new")
        old, old_sources = built(redline.old, redline.new, "old")
        old_file: bytes | None = old.to_bytes()
    elif redline.old.word_file:
        new, new_sources = opened(redline.new)
        old, old_sources = opened(redline.old)
        old_file = redline.old.word_file
    else:
        new, new_sources = opened(redline.new)
        old, sources_of_copy = opened(redline.new)
        old_sources = revert(redline, sources_of_copy)
        old_file = None

    revisions = track_changes(old, new)
    if comments:
        add_comments(redline, new, revisions, (old_sources, new_sources))
    renumber_comments(new)
    content = new.to_bytes()
    if old_file:
        return WordRedline(content, checking.untracked(content, old_file))
    return WordRedline(content, checking.untracked_words(content, redline.old, redline.new))
