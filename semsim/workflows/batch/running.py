"""Streams pairs through the caches and an executor, and gives their results in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from semsim.core.checks import RawText
from semsim.errors import InputError
from semsim.workflows.batch.cache import Cache, shared_cache
from semsim.workflows.batch.cluster import DaskExecutor
from semsim.workflows.batch.executors import Executor, LocalExecutor, Outcome
from semsim.workflows.batch.processes import ProcessExecutor, usable_cores
from semsim.workflows.batch.work import BatchItem, Scored, Work

CHUNK_PAIRS, _CHUNK_CHARACTERS = 100, 20_000
_CHUNKS_PER_WORKER = 2
"""For fewer, a worker is not worth starting."""
_CHUNKS_WORTH_POLITENESS = 8
"""A server does fewer itself, since it has all loaded and will soon be done."""

T = TypeVar("T")


@dataclass(frozen=True)
class Execution:
    """Where the work is done and kept. None of this changes a result."""

    jobs: int | None = None
    scheduler: str | None = None
    caches: Sequence[Cache] = field(default_factory=shared_cache)
    is_polite: bool = False
    """Whether the workers run at a low priority."""

    def __post_init__(self) -> None:
        if self.jobs is not None and not (isinstance(self.jobs, int) and self.jobs >= 1):
            raise InputError("The number of jobs must be 1 or more. Leave it out for all cores.")
        if self.jobs and self.scheduler:
            raise InputError("With a scheduler, its workers do the work. Leave the jobs out.")


class _Started(NamedTuple):
    keys: list[bytes]
    known: dict[bytes, Scored]
    missing: dict[bytes, BatchItem]
    outcome: Outcome


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def _chunks_of_work(work: Work, items: Iterable[BatchItem]) -> Iterator[list[BatchItem]]:
    """Bounded in text as well as in pairs, since memory and time go with the text.

    A source is read once for all its rows, so those that follow each other stay together.
    """
    chunk: list[BatchItem] = []
    size = since_source = 0
    for item in items:
        is_shared = work.model.task.joins_references and bool(chunk) and item.a == chunk[-1].a
        if len(chunk) == CHUNK_PAIRS or (since_source if is_shared else size) >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size, is_shared = [], 0, False
        chunk.append(item)
        size += _length(item.b) + (0 if is_shared else _length(item.a))
        since_source = _length(item.b) + (since_source if is_shared else 0)
    if chunk:
        yield chunk


def _length(text: RawText) -> int:
    return len(text if isinstance(text, str) else " ".join(text))


def run(work: Work, items: Iterable[BatchItem], execution: Execution) -> Iterator[Scored]:
    """A result for each item. Each chunk is saved before it is handed on."""
    caches = execution.caches if work.is_repeatable else ()
    remaining, started = _chunks_of_work(work, items), deque[_Started]()
    cores = execution.jobs or usable_cores(work)
    first = list(islice(remaining, max(_CHUNKS_PER_WORKER * cores, _CHUNKS_WORTH_POLITENESS)))

    def finish() -> Iterator[Scored]:
        keys, known, missing, outcome = started.popleft()
        new = dict(zip(missing, outcome(), strict=True))
        for store in caches:
            store.keep(new, missing)
        return map((known | new).__getitem__, keys)

    with ExitStack() as stack:

        @cache
        def executor() -> Executor:  # not before the cache has failed to answer
            return stack.enter_context(closing(_choose(work, execution, cores, len(first))))

        capacity = 1
        for chunk in chain(first, remaining):
            keys, known = list(map(work.key, chunk)), dict[bytes, Scored]()
            missing = dict(zip(keys, chunk, strict=True))
            for store in caches:
                known |= store.find(missing)
                missing = {key: item for key, item in missing.items() if key not in known}
            outcome: Outcome = list
            if missing:
                outcome, capacity = executor().submit(list(missing.values())), executor().capacity
            started.append(_Started(keys, known, missing, outcome))
            while started and (len(started) >= capacity or not started[0].missing):
                yield from finish()
        while started:
            yield from finish()


def _choose(work: Work, execution: Execution, cores: int, known_chunks: int) -> Executor:
    if execution.scheduler:
        return DaskExecutor(work, execution.scheduler)
    if execution.is_polite and known_chunks >= _CHUNKS_WORTH_POLITENESS:
        return ProcessExecutor(work, cores, is_polite=True)
    worth_starting = min(cores, known_chunks // _CHUNKS_PER_WORKER)
    if worth_starting > 1 and not execution.is_polite:
        return ProcessExecutor(work, worth_starting, is_polite=False)
    return LocalExecutor(work)
