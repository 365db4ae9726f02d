"""One visitor's two documents and their comparison. They are held in memory only."""

import secrets
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

import streamlit as st

from semsim.runtime.background import Background
from semsim.ui import state
from semsim.workflows.documents import redline
from semsim.workflows.documents.reading import File

_KEY = "documents review"
PASTED = "Paste two texts"


@dataclass
class Review:
    """Two versions of a document, whose comparison starts at once in the background."""

    old: File
    new: File
    language: str | None
    fast: bool
    classes: dict[int, str] = field(default_factory=dict)
    """The classes that the visitor has overruled, by the change's place."""
    id: str = field(default_factory=secrets.token_hex)
    is_cancelled: bool = False

    def __post_init__(self) -> None:
        self.work = Background(self._run)

    def _run(self, work: Background) -> redline.Redline:
        def report(share: float) -> None:
            if self.is_cancelled:
                raise CancelledError
            work.report(share)

        return redline.compare(
            self.old, self.new, self.language, report, is_polite=True, fast=self.fast
        )

    @property
    def result(self) -> redline.Redline:
        return self.work.result().overruled(self.classes)


def current() -> Review | None:
    return st.session_state.get(_KEY)


def start(old: File, new: File, language: str | None) -> None:
    close()
    st.session_state[_KEY] = Review(old, new, language, state.is_fast())


def start_with_texts(old: str, new: str, language: str | None) -> None:
    """Start comparing two texts, as if they had been pasted into the Documents page."""
    st.session_state.update({"documents way": PASTED, "documents Old": old, "documents New": new})
    start(File("The old version", old), File("The new version", new), language)


def close() -> None:
    if review := st.session_state.pop(_KEY, None):
        review.is_cancelled = True
