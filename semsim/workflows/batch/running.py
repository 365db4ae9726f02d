"""Streams pairs through the caches and an executor, and gives their results in order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from semsim.errors import InputError
from semsim.runtime.time_left import current_estimator
from semsim.workflows.batch.cache import Cache, shared_cache
from semsim.workflows.batch.chunking import chunks_of_work
from semsim.workflows.batch.cluster import DaskExecutor
from semsim.workflows.batch.executors import Executor, LocalExecutor, Outcome
from semsim.workflows.batch.processes import ProcessExecutor, usable_cores
from semsim.workflows.batch.work import BatchItem, Scored, Work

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
    """A chunk whose results are partly in a cache, and partly under way."""

    keys: list[bytes]
    known: dict[bytes, Scored]
    missing: dict[bytes, BatchItem]
    outcome: Outcome
    languages: list[str]
    """The detected languages of each missing item."""
    is_loading: bool
    """Whether it needs a parser or a network that no earlier chunk has needed."""

    def finish(self, caches: Sequence[Cache]) -> list[Scored]:
        """Wait for the missing results, save them, and return all in their order."""
        new = dict(zip(self.missing, self.outcome(), strict=True))
        lasting = {key: result for key, result in new.items() if not result.lacks_a_download}
        for store in caches:
            store.keep(lasting, self.missing)
        results = self.known | new
        return [results[key] for key in self.keys]


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def run(
    work: Work, items: Iterable[BatchItem], execution: Execution, total: int = 0
) -> Iterator[Scored]:
    """Yield a result for each item. Each chunk is saved before it is handed on.

    The time left is estimated only if `total` says how many items there are.
    """
    estimator = current_estimator()
    estimator.begin(total)
    caches = execution.caches if work.is_repeatable else ()
    cores = execution.jobs or usable_cores()
    remaining = chunks_of_work(work, items)
    # Enough to tell how many workers are worth starting.
    first = list(islice(remaining, max(_CHUNKS_PER_WORKER * cores, _CHUNKS_WORTH_POLITENESS)))
    if not execution.jobs:  # a file in several languages needs more memory in each worker
        cores = usable_cores(set(map(work.language_of, _sample(first))))
    started: deque[_Started] = deque()
    executor: Executor | None = None  # none is started while the caches have every result
    workers = capacity = 1
    loaded: set[str] = set()

    def finish_the_oldest() -> list[Scored]:
        if any(chunk.is_loading for chunk in started):  # a download holds up those before it too
            estimator.note_loading()
        oldest = started.popleft()
        results = oldest.finish(caches)
        cached = sum(key in oldest.known for key in oldest.keys)
        estimator.note_chunk(
            computed=len(results) - cached,
            cached=cached,
            on_the_large_network=sum(map(work.runs_the_large_network, oldest.languages)),
            workers=workers,
        )
        return results

    try:
        for chunk in chain(first, remaining):
            keys = list(map(work.key, chunk))
            known, missing = _look_up(dict(zip(keys, chunk, strict=True)), caches)
            outcome: Outcome = list  # of nothing, there are no results to wait for
            routed = [item._replace(language=work.language_of(item)) for item in missing.values()]
            if routed:
                executor = executor or _choose(work, execution, cores, len(first))
                outcome = executor.submit(routed)
                workers, capacity = executor.workers, executor.capacity
            languages = [item.language for item in routed]
            needed = _resources_for(work, languages)
            is_loading = not needed <= loaded
            loaded |= needed
            started.append(_Started(keys, known, missing, outcome, languages, is_loading))
            while started and (len(started) >= capacity or not started[0].missing):
                yield from finish_the_oldest()
        while started:
            yield from finish_the_oldest()
    finally:
        if executor:
            executor.close()


def _resources_for(work: Work, languages: Iterable[str]) -> set[str]:
    """Return the names of the parsers and networks that read these detected languages."""
    return {name for language in set(languages) for name in work.pipeline_for(language).downloads}


def _sample(first_chunks: Sequence[Sequence[BatchItem]]) -> list[BatchItem]:
    """Return up to a chunk's worth of items, from all over these chunks."""
    return list(chain.from_iterable(first_chunks))[:: len(first_chunks) or 1]


def _look_up(
    items: dict[bytes, BatchItem], caches: Sequence[Cache]
) -> tuple[dict[bytes, Scored], dict[bytes, BatchItem]]:
    """Return the results that the caches have, and the items that they lack."""
    known: dict[bytes, Scored] = {}
    missing = items
    for store in caches:
        known |= store.find(missing)
        missing = {key: item for key, item in missing.items() if key not in known}
    return known, missing


def _choose(work: Work, execution: Execution, cores: int, known_chunks: int) -> Executor:
    """Return the executor for a run that has at least `known_chunks` chunks."""
    if execution.scheduler:
        return DaskExecutor(work, execution.scheduler)
    if execution.is_polite and known_chunks >= _CHUNKS_WORTH_POLITENESS:
        return ProcessExecutor(work, cores, is_polite=True)
    worth_starting = min(cores, known_chunks // _CHUNKS_PER_WORKER)
    if worth_starting > 1 and not execution.is_polite:
        return ProcessExecutor(work, worth_starting, is_polite=False)
    return LocalExecutor(work)
