"""What runs a chunk: the interface, this process, and what any worker does."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from semsim.errors import ResourceError
from semsim.pipeline.scoring.models.own_resources import relocate
from semsim.workflows.batch.scoring import Scorer
from semsim.workflows.batch.work import BatchItem, Scored, Work, code_digest

RESUME = "What was scored is kept, so the same command goes on from there."

Outcome = Callable[[], list[Scored]]
"""Waits for the results of one chunk."""


class Executor(Protocol):
    """Runs chunks of one `Work` somewhere."""

    @property
    def workers(self) -> int:
        """Return how many chunks are worked on at once."""

    @property
    def capacity(self) -> int:
        """Return how many chunks should be under way at once."""

    def submit(self, items: Sequence[BatchItem]) -> Outcome: ...

    def close(self) -> None: ...


class LocalExecutor:
    """Runs each chunk in this process, when its results are asked for."""

    workers = 1
    capacity = 1

    def __init__(self, work: Work) -> None:
        self._scorer = Scorer(work)

    def submit(self, items: Sequence[BatchItem]) -> Outcome:
        return lambda: self._scorer(items)

    def close(self) -> None:
        pass


def pack(work: Work) -> bytes:
    """Return the work as bytes to send to a worker."""
    return pickle.dumps(replace(work, model=replace(work.model)))  # without its loaded lexicon


def run_chunk(code: str, work: bytes, items: Sequence[BatchItem]) -> list[Scored]:
    """Score a chunk in a worker. `code` is the sender's `code_digest`."""
    if code != code_digest():
        raise ResourceError("A worker has another version of semsim. Install the same on all.")
    return _scorer(work)(items)


@lru_cache(maxsize=2)
def _scorer(packed: bytes) -> Scorer:
    work: Work = pickle.loads(packed)
    resources = relocate(work.model.own_resources, Path(work.model.name))
    return Scorer(replace(work, model=replace(work.model, own_resources=resources)))
