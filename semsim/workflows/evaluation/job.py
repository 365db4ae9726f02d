"""Scores a saved analysis in the background. Each chunk is saved, so any stop can be resumed."""

import time
from contextlib import suppress

from semsim.errors import InputError, SemsimError
from semsim.runtime.background import Background
from semsim.workflows import batch
from semsim.workflows.evaluation.scoring import score_rows
from semsim.workflows.evaluation.store import SavedAnalysis


class Job:
    """The scoring of one saved analysis, which starts at once and goes on from its last row."""

    def __init__(self, saved: SavedAnalysis, fast: bool | None = None) -> None:
        """`fast` chooses the successor, if the network that began the analysis is retired."""
        self._fast = fast
        self.saved = saved
        self.done = saved.scored()
        self.total = saved.about().size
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
        about = self.saved.about()
        table = self.saved.table()
        model = about.load_model(self._fast)
        if model.signature != about.signature:  # two models' scores must not mix
            self.done = self.saved.restart(model)
        # No cache: deleting an analysis must leave nothing of it.
        execution = batch.Execution(caches=(), is_polite=True)
        for records in score_rows(model, table, about.plan, execution, self.done):
            self.saved.add_records(self.done, records)
            self.done += len(records)
            self._first_result = self._first_result or (time.monotonic(), self.done)
            if self.is_cancelled:
                return
        self.saved.audit()  # stores the statistics, so that it opens at once
