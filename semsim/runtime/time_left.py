"""Estimates how long a job has left, from the chunks that it has finished.

A command or a page runs the job inside `with estimator.watching()`. The code that does the work
reports to `current_estimator()`, so the functions between them need not hand it on.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR

ABOUT_A_MINUTE = 45
"""The fewest seconds that are called a minute."""
_LEAST_SECONDS_TIMED = 15
"""A shorter time says too little about the speed."""
_SECONDS_WORTH_FAST_MODE = 10 * _MINUTE


class Estimate(NamedTuple):
    """The time that a job has left."""

    seconds: float
    is_on_the_large_network: bool = False
    """Whether most of the timed rows ran the network that fast mode replaces."""
    stage: str = ""
    """What takes that time, if it is not the whole job."""

    @property
    def suggests_fast_mode(self) -> bool:
        return self.is_on_the_large_network and self.seconds > _SECONDS_WORTH_FAST_MODE

    @property
    def in_words(self) -> str:
        """Return the time as people say it, such as "about 25 minutes"."""
        if self.seconds < ABOUT_A_MINUTE:
            return "less than a minute"
        minutes = round(self.seconds / _MINUTE)
        if minutes > 30:
            minutes = 10 * round(minutes / 10)
        elif minutes > 10:
            minutes = 5 * round(minutes / 5)
        if minutes == 1:
            return "about a minute"
        if minutes == 60:
            return "about an hour"
        if minutes <= 90:
            return f"about {minutes} minutes"
        if self.seconds < 2 * _DAY:
            return f"about {round(self.seconds / _HOUR)} hours"
        return f"about {round(self.seconds / _DAY)} days"


@dataclass
class _Round:
    """One chunk for each worker. Their results come in a burst, so they are timed together."""

    chunks: int = 0
    seconds: float = 0
    rows: int = 0
    rows_on_the_large_network: int = 0
    includes_loading: bool = False


class Estimator:
    """Takes the rows that are left to go at the mean speed of all whole rounds so far."""

    def __init__(
        self,
        on_estimate: Callable[[Estimate], None] = lambda estimate: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._on_estimate = on_estimate
        self._clock = clock
        self.begin(0)

    def begin(self, rows: int, stage: str = "") -> None:
        """Start timing a job, or a stage of it, that has so many rows."""
        self.estimate: Estimate | None = None
        self._stage = stage
        self._rows_left = rows
        self._time_of_last_chunk = self._clock()
        self._round = _Round(includes_loading=True)  # each worker loads at its first chunk
        self._timed_seconds = 0.0
        self._timed_rows = 0
        self._timed_rows_on_the_large_network = 0

    def note_loading(self) -> None:
        """Leave out the present round, as a download or the loading of a network holds it up."""
        self._round.includes_loading = True

    def note_chunk(
        self, computed: int, cached: int = 0, on_the_large_network: int = 0, workers: int = 1
    ) -> None:
        """Count the rows of a chunk that has just been finished, and renew the estimate."""
        now = self._clock()
        seconds = now - self._time_of_last_chunk
        self._time_of_last_chunk = now
        self._rows_left -= computed + cached
        if not computed:
            return
        self._round.chunks += 1
        self._round.seconds += seconds
        self._round.rows += computed
        self._round.rows_on_the_large_network += on_the_large_network
        if self._round.chunks >= workers:
            self._end_round()

    def _end_round(self) -> None:
        ended, self._round = self._round, _Round()
        if ended.includes_loading:
            return
        self._timed_seconds += ended.seconds
        self._timed_rows += ended.rows
        self._timed_rows_on_the_large_network += ended.rows_on_the_large_network
        if self._timed_seconds < _LEAST_SECONDS_TIMED or self._rows_left < 0:
            return
        self.estimate = Estimate(
            self._rows_left * self._timed_seconds / self._timed_rows,
            self._timed_rows_on_the_large_network > self._timed_rows / 2,
            self._stage,
        )
        self._on_estimate(self.estimate)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Be the estimator to which this thread's work reports, while the context lasts."""
        token = _WATCHING.set(self)
        try:
            yield
        finally:
            _WATCHING.reset(token)


_WATCHING: ContextVar[Estimator | None] = ContextVar("estimator", default=None)


def current_estimator() -> Estimator:
    """Return the estimator that watches this thread, or else one that nobody reads."""
    return _WATCHING.get() or Estimator()
