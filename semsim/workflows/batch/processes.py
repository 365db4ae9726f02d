"""Runs chunks in worker processes on this machine."""

import atexit
import gc
import os
import signal
import threading
from collections.abc import Collection, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import psutil

from semsim import resources
from semsim.errors import ResourceError
from semsim.workflows.batch.downloads import Downloads
from semsim.workflows.batch.executors import RESUME, Outcome, pack, run_chunk
from semsim.workflows.batch.work import BatchItem, Scored, Work, code_digest

_BYTES_PER_WORKER = 1_000_000_000
"""The free memory that it takes to start one more worker. All share the networks' weights."""

_IDLE_SECONDS = 30  # how long a worker stays after its last chunk
_RESTARTS = 2  # how often killed workers are replaced in one run
_WORKER_SETTINGS = {
    **{f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    # loky takes growth after the first chunk for a leak. A server's jobs share their workers, so
    # one may go on to map the vectors and load both networks.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "3e9",
}
_POOL_KEEPER = ThreadPoolExecutor(1)
"""loky keeps a pool for each thread that asks, so one thread asks for all."""


class _Chunk(NamedTuple):
    """A chunk that is under way. Its items are kept, in case its worker is killed."""

    items: Sequence[BatchItem]
    future: Future[list[Scored]]


@cache  # a pool that changes its size first waits for all its jobs
def _cores_and_free_bytes() -> tuple[int, int]:
    import loky

    return loky.cpu_count(), psutil.virtual_memory().available


def usable_cores(languages: Collection[str] = ("",)) -> int:
    """Return how many cores this process may use, and has the memory to run workers on.

    `languages` are those that were detected, with "" for the model's own.
    """
    cores, free_bytes = _cores_and_free_bytes()
    bytes_per_worker = _BYTES_PER_WORKER
    if "" in languages and any(languages):
        bytes_per_worker += _BYTES_PER_WORKER  # it will hold the multilingual networks as well
    return max(1, min(cores, free_bytes // bytes_per_worker))


class ProcessExecutor:
    """Runs chunks in a pool of worker processes, which all jobs of a server share."""

    def __init__(self, work: Work, count: int, is_polite: bool) -> None:
        self._pipeline = work.model.pipeline
        self._has_fetched = False
        self._downloads = Downloads(work.model)
        self._work = pack(work)
        self._is_polite = is_polite
        self._waiting: dict[int, _Chunk] = {}
        self._submitted = 0
        self._restarts = 0
        self.workers = count
        self.capacity = 2 * count + 1

    def _start(self, items: Sequence[BatchItem]) -> _Chunk:
        import loky  # unlike multiprocessing, it needs no `__main__` guard in the user's script

        self._pool = _POOL_KEEPER.submit(
            loky.get_reusable_executor,
            self.workers,
            timeout=_IDLE_SECONDS,
            initializer=_become_worker,
            initargs=(os.getpid(), self._is_polite),
            env=_WORKER_SETTINGS | {"SEMSIM_HOME": str(resources.home())},
        ).result()
        return _Chunk(items, self._pool.submit(run_chunk, code_digest(), self._work, items))

    def submit(self, items: Sequence[BatchItem]) -> Outcome:
        items = self._after_fetching(items)
        self._submitted += 1
        number = self._submitted
        self._waiting[number] = self._start(items)
        return lambda: self._wait_for(number)

    def _after_fetching(self, items: Sequence[BatchItem]) -> list[BatchItem]:
        """Fetch what the items need, and return them with a fault where that has failed.

        That is done here, or each worker would draw its own bar.
        """
        if not self._has_fetched and any(not (item.language or item.fault) for item in items):
            self._pipeline.fetch()
            self._pipeline.encoder.prepare()  # this takes much memory, so it comes before workers
            self._has_fetched = True
        return [
            item._replace(fault=item.fault or self._downloads.fault(item.language))
            for item in items
        ]

    def _wait_for(self, number: int) -> list[Scored]:
        """Return a chunk's results. If a worker is killed, start all anew."""
        from loky.process_executor import ShutdownExecutorError

        try:
            results = self._waiting[number].future.result()
        except (BrokenExecutor, ShutdownExecutorError) as error:
            self._restarts += 1
            if self._restarts > _RESTARTS:
                raise ResourceError(
                    "Workers keep being killed, probably for lack of memory. "
                    f"Lower `jobs=`, or use the small network with `fast=True`.\n{RESUME}"
                ) from error
            self._waiting = {n: self._start(chunk.items) for n, chunk in self._waiting.items()}
            return self._wait_for(number)
        del self._waiting[number]
        return results

    def close(self) -> None:
        if self._is_polite:  # the server's other jobs go on
            for chunk in self._waiting.values():
                chunk.future.cancel()
        elif self._waiting:  # interrupted: do not wait for what has begun
            self._pool.shutdown(kill_workers=True)


def _become_worker(parent: int, is_polite: bool) -> None:
    """Set up a new worker process, so that it ends when its parent does."""

    def end_with_parent() -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(parent)
            while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(0.5)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    gc.set_threshold(20_000)  # most of a worker's objects are there for good
    atexit.register(gc.freeze)  # or the parent waits while the worker collects them all
    if is_polite:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
