"""Scores saved work in the background. Each chunk is saved, so any stop can be resumed."""

from contextlib import suppress

from semsim.errors import InputError, SemsimError
from semsim.runtime.background import Background
from semsim.runtime.time_left import Estimator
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
        self.estimator = Estimator()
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

    def cancel(self) -> None:
        """Stop after the rows in hand. A server that starts anew does not take the job up."""
        self.is_cancelled = True
        with suppress(InputError):  # another tab may have deleted it
            self.saved.set_cancelled(True)

    def wait(self) -> None:
        self._work.wait()

    def _run(self) -> None:
        with self.estimator.watching():
            for done in self.saved.score(self._fast):
                self.done = done
                if self.is_cancelled:
                    return
