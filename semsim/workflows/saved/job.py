"""Scores saved work in the background. Each chunk is saved, so any stop can be resumed."""

import time
from contextlib import suppress

from semsim.errors import InputError, SemsimError
from semsim.runtime.background import Background
from semsim.workflows import batch
from semsim.workflows.saved.store import SavedWork


class Job:
    """The scoring of one saved file, which starts at once and goes on from its last row."""

    def __init__(self, saved: SavedWork, fast: bool | None = None) -> None:
        """`fast` chooses the successor, if the network that began the work is retired."""
        self._fast = fast
        self.saved = saved
        self.done = saved.scored()
        self.total = saved.size()
        saved.set_cancelled(False)
        self.is_cancelled = False
        self._first_result: tuple[float, int] | None = None  # its time, and the rows done by then
        self._work = Background(lambda _: self._run())

    @property
    def is_running(self) -> bool:
        return not self._work.done()

    @property
    def error(self) -> str:
        """Return the message of the error that ended the job, or an empty string."""
        error = None if self.is_running else self._work.exception()
        if error and not isinstance(error, SemsimError):
            raise error
        return str(error or "")

    @property
    def seconds_left(self) -> float | None:
        """Return an estimate, or None while too few rows are done to tell."""
        began, before = self._first_result or (0, self.done)
        if self.done - before < 2 * batch.CHUNK_PAIRS:
            return None
        return (time.monotonic() - began) / (self.done - before) * (self.total - self.done)

    def cancel(self) -> None:
        """Stop after the rows in hand. A server that starts anew does not take the job up."""
        self.is_cancelled = True
        with suppress(InputError):  # another tab may have deleted it
            self.saved.set_cancelled(True)

    def wait(self) -> None:
        self._work.wait()

    def _run(self) -> None:
        for done in self.saved.score(self._fast):
            self.done = done
            if done and not self._first_result:
                self._first_result = time.monotonic(), done
            if self.is_cancelled:
                return
