"""Scores a saved analysis in the background. Each chunk is saved, so any stop can be resumed."""

import threading
import time
from itertools import islice

from semsim import batch, models
from semsim.analysis.plan import Plan
from semsim.analysis.scoring import score_rows
from semsim.analysis.store import SavedAnalysis
from semsim.errors import SemsimError

_CHUNK = 50  # small, so that cancelling is quick and other visitors get their turn at the parser


class Job:
    def __init__(self, saved: SavedAnalysis) -> None:
        self.saved, self.done, self.total = saved, saved.scored(), saved.about()["size"]
        self.error = ""
        self._cancelled = threading.Event()
        self._start = (time.monotonic(), self.done)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def seconds_left(self) -> float | None:
        began, before = self._start
        if self.done == before:
            return None
        return (time.monotonic() - began) / (self.done - before) * (self.total - self.done)

    def cancel(self) -> None:
        self._cancelled.set()
        self.wait()

    def wait(self) -> None:
        self._thread.join()

    def _run(self) -> None:
        try:
            about, table = self.saved.about(), self.saved.table()
            model, plan = models.load(about["model"]), Plan(**about["plan"])
            if model.signature != about["signature"]:  # two models' scores must not mix
                self.done = self.saved.restart(model)
            for rows in batch.chunks(islice(table.rows(), self.done, None), _CHUNK):
                if self._cancelled.is_set():
                    return
                self.saved.add_records(self.done, score_rows(model, table, plan, rows))
                self.done += len(rows)
        except SemsimError as error:
            self.error = str(error)
