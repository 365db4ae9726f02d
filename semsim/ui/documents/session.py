"""One visitor's two documents and their comparison. They are held in memory only."""

import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from semsim.render.tracked_changes import WordRedline, word_redline
from semsim.runtime.background import Background
from semsim.runtime.time_left import Estimator
from semsim.ui import state
from semsim.workflows.documents import redline
from semsim.workflows.documents.reading import File

_KEY = "documents review"
_WAITING = "documents waiting step"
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
        self.estimator = Estimator()
        self.work = Background(self._run)
        self._last_word_file: tuple[object, WordRedline] | None = None

    def _run(self, work: Background) -> redline.Redline:
        def report(share: float) -> None:
            if self.is_cancelled:
                raise CancelledError
            work.report(share)

        with self.estimator.watching():
            return redline.compare(
                self.old, self.new, self.language, report, is_polite=True, fast=self.fast
            )

    @property
    def result(self) -> redline.Redline:
        return self.work.result().overruled(self.classes)

    @property
    def original_classes(self) -> dict[int, str]:
        """The classes that semsim gave to the changes that the visitor has overruled."""
        changes = self.work.result().changes
        return {place: changes[place].class_ for place in self.classes}

    def word_file(self, comments: bool) -> WordRedline:
        """Return the Word redline. It is written again only if its comments would differ."""
        commented_classes = dict(self.classes) if comments else None
        if self._last_word_file is None or self._last_word_file[0] != commented_classes:
            self._last_word_file = commented_classes, word_redline(self.result, comments)
        return self._last_word_file[1]

    def overrule(self, place: int, class_: str) -> None:
        """Give a change another class. To choose semsim's again takes the overrule back."""
        if class_ == self.work.result().changes[place].class_:
            self.classes.pop(place, None)
        else:
            self.classes[place] = class_


def current() -> Review | None:
    return st.session_state.get(_KEY)


def start(old: File, new: File, language: str | None) -> None:
    close()
    st.session_state[_KEY] = Review(old, new, language, state.is_fast())


def start_with_texts(old: str, new: str, language: str | None) -> None:
    """Start comparing two texts, as if they had been pasted into the Documents page."""
    request(partial(_paste, old, new, language))


def _paste(old: str, new: str, language: str | None) -> None:
    st.session_state.update({"documents way": PASTED, "documents Old": old, "documents New": new})
    start(File("The old version", old), File("The new version", new), language)


def swap(review: Review) -> None:
    """Start comparing the same versions the other way round."""
    old, new = review.new, review.old
    if isinstance(old.content, str) and isinstance(new.content, str):
        _paste(old.content, new.content, review.language)  # they are named after their boxes
    else:
        start(old, new, review.language)


def close() -> None:
    if review := st.session_state.pop(_KEY, None):
        review.is_cancelled = True


def request(step: Callable[[], None]) -> None:
    """Take a step that ends the review. If overrules would be lost, it waits for the visitor."""
    review = current()
    if review and review.classes:
        st.session_state[_WAITING] = step
    else:
        step()


def is_waiting() -> bool:
    return _WAITING in st.session_state


def take_waiting_step() -> None:
    if step := st.session_state.pop(_WAITING, None):
        step()


def drop_waiting_step() -> None:
    st.session_state.pop(_WAITING, None)
