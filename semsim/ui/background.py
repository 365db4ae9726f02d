"""Work that must outlive a rerun of the page."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any


class Background(Future[Any]):
    def __init__(self, work: Callable[["Background"], Any]) -> None:
        super().__init__()
        self.share = 0.0
        Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, share: float) -> None:
        self.share = share

    def _run(self, work: Callable[["Background"], Any]) -> None:
        try:
            self.set_result(work(self))
        except Exception as error:
            self.set_exception(error)
