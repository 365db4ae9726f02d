"""Runs a function in a background thread, and reports its result and progress."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any


class Background(Future[Any]):
    """A future on a daemon thread, which does not keep the process from exiting.

    The work is called with this object, so that it can `report` the share that it has done.
    """

    def __init__(self, work: Callable[[Any], Any]) -> None:
        super().__init__()
        self.share = 0.0
        Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, share: float) -> None:
        self.share = share

    def wait(self, seconds: float | None = None) -> bool:
        """Wait, and return whether the work has finished or failed."""
        return bool(wait([self], seconds).done)

    def _run(self, work: Callable[[Any], Any]) -> None:
        try:
            self.set_result(work(self))
        except Exception as error:
            self.set_exception(error)
