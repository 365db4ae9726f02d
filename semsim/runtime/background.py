"""Work in a thread of its own, with its outcome and its progress."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any


class Background(Future[Any]):
    """Unlike an executor's thread, this one does not keep the process from ending."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        super().__init__()
        self.share = 0.0
        Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, share: float) -> None:
        self.share = share

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work has ended, well or badly."""
        return bool(wait([self], seconds).done)

    def _run(self, work: Callable[[Any], Any]) -> None:
        try:
            self.set_result(work(self))
        except Exception as error:
            self.set_exception(error)
