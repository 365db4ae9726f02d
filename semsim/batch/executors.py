"""The three places where a chunk can run: this process, worker processes, and a Dask cluster."""

import gc
import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Protocol

import psutil

from semsim import resources
from semsim.batch.scoring import Scorer
from semsim.batch.work import Scored, Task, Work, code_digest
from semsim.errors import InputError, ResourceError, SemsimError, SemsimWarning
from semsim.models.own_resources import relocate

_BYTES_PER_WORKER = 1_000_000_000
_IDLE_SECONDS, _CONNECT_SECONDS, _RESTARTS = 30, 10, 2
_WORKER_SETTINGS = {
    **{f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1.5e9",  # the default takes mapped vectors for a leak
}
_RESUME = "What was scored is kept, so the same command goes on from there."

Outcome = Callable[[], list[Scored]]
"""Waits for the results of one chunk."""


class Executor(Protocol):
    @property
    def capacity(self) -> int:
        """How many chunks should be under way at once."""

    def submit(self, tasks: Sequence[Task]) -> Outcome: ...

    def close(self) -> None: ...


@cache  # a pool that changes its size first waits for all its jobs
def usable_cores() -> int:
    """The cores that this process may use, and that there is memory for."""
    import loky

    return max(1, min(loky.cpu_count(), psutil.virtual_memory().available // _BYTES_PER_WORKER))


class Here:
    capacity = 1

    def __init__(self, work: Work) -> None:
        self._scorer = Scorer(work)

    def submit(self, tasks: Sequence[Task]) -> Outcome:
        return lambda: self._scorer(tasks)

    def close(self) -> None:
        pass


class Processes:
    """Workers stay for a while after their last chunk, and all jobs of a server share them."""

    def __init__(self, work: Work, count: int, is_polite: bool) -> None:
        for resource in resources.FIRST_RUN:  # here, or each worker would draw its own bar
            resources.require(resource)
        self._work, self._count, self._is_polite = _pack(work), count, is_polite
        self._waiting: dict[int, tuple[Sequence[Task], Future[list[Scored]]]] = {}
        self._submitted = self._restarts = 0
        self.capacity = 2 * count + 1

    def _start(self, tasks: Sequence[Task]) -> tuple[Sequence[Task], Future[list[Scored]]]:
        import loky  # unlike multiprocessing, it needs no `__main__` guard in the user's script

        pool = loky.get_reusable_executor(
            self._count,
            timeout=_IDLE_SECONDS,
            initializer=_become_worker,
            initargs=(os.getpid(), self._is_polite),
            env=_WORKER_SETTINGS | {"SEMSIM_HOME": str(resources.home())},
        )
        return tasks, pool.submit(run_chunk, code_digest(), self._work, tasks)

    def submit(self, tasks: Sequence[Task]) -> Outcome:
        number = self._submitted = self._submitted + 1
        self._waiting[number] = self._start(tasks)
        return lambda: self._wait_for(number)

    def _wait_for(self, number: int) -> list[Scored]:
        try:
            results = self._waiting[number][1].result()
        except BrokenExecutor as error:
            self._restarts += 1
            if self._restarts > _RESTARTS:
                raise ResourceError(
                    "Workers keep being killed, probably for lack of memory. Use fewer --jobs.\n"
                    f"{_RESUME}"
                ) from error
            self._waiting = {k: self._start(tasks) for k, (tasks, _) in self._waiting.items()}
            return self._wait_for(number)
        del self._waiting[number]
        return results

    def close(self) -> None:
        for _, future in self._waiting.values():
            future.cancel()


def _become_worker(parent: int, is_polite: bool) -> None:
    def end_with_parent() -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(parent)
            while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(0.5)
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    gc.set_threshold(20_000)  # most of a worker's objects are there for good
    if is_polite:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


class Cluster:
    """Dask runs a chunk again by itself if its worker is lost."""

    def __init__(self, work: Work, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ResourceError(
                "To use a scheduler, install semsim's dask extra "
                "(in its folder: pip install '.[dask]')."
            ) from error
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}).\n"
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from error
        self._work, self._address = _pack(work), address
        if not self._client.nthreads():
            message = f"Waiting for a worker. Start one with: dask worker {address} --nthreads 1"
            warnings.warn(message, SemsimWarning, stacklevel=2)

    @property
    def capacity(self) -> int:
        return 3 * sum(self._asking(self._client.nthreads).values()) + 1

    def submit(self, tasks: Sequence[Task]) -> Outcome:
        # As one opaque value, or Dask would search the tuples for tasks of its own.
        arguments = pickle.dumps((code_digest(), self._work, tasks))
        future = self._asking(lambda: self._client.submit(_run_packed, arguments, pure=False))
        return lambda: self._asking(future.result)

    def _asking(self, question: Callable[[], Any]) -> Any:
        try:
            return question()
        except SemsimError:
            raise
        except (Exception, CancelledError) as error:  # Dask has no base class for its errors
            raise ResourceError(
                f"The cluster at {self._address} failed ({type(error).__name__}: {error}).\n"
                f"Check that it is up, and has this semsim on every machine. {_RESUME}"
            ) from error

    def close(self) -> None:
        self._client.close()


def _pack(work: Work) -> bytes:
    return pickle.dumps(replace(work, model=replace(work.model)))  # without its loaded lexicon


def _run_packed(arguments: bytes) -> list[Scored]:
    return run_chunk(*pickle.loads(arguments))


def run_chunk(code: str, work: bytes, tasks: Sequence[Task]) -> list[Scored]:
    """What a worker does."""
    if code != code_digest():
        raise ResourceError("A worker has another version of semsim. Install the same on all.")
    return _scorer(work)(tasks)


@lru_cache(maxsize=2)
def _scorer(packed: bytes) -> Scorer:
    work: Work = pickle.loads(packed)
    found = relocate(work.model.own_resources, Path(work.model.name))
    return Scorer(replace(work, model=replace(work.model, own_resources=found)))
