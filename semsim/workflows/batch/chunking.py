"""Cuts a run's items into chunks that each take some seconds.

Work is counted in characters: one unit is what it takes to read one character of a sentence pair
with the small network. The weights are rounded from the times in `docs/results.md`.
"""

import math
from collections.abc import Iterable, Iterator

from semsim.core.checks import RawText
from semsim.workflows.batch.work import BatchItem, Work

# A chunk ends at whichever of these two it reaches first.
CHUNK_PAIRS = 100
_CHUNK_WORK = 20_000

_WEIGHT_OF_THE_LARGE_NETWORK = 5
_CHARACTERS_OF_A_SENTENCE = 100
_CHARACTERS_OF_EVIDENCE = 1_000
"""About how much of a source is read with each sentence that it is to back."""


def chunks_of_work(work: Work, items: Iterable[BatchItem]) -> Iterator[list[BatchItem]]:
    """Yield the items in order, in chunks that are bounded in work as well as in pairs.

    A worker parses a source once for all its rows. So rows that follow each other with the same
    source stay together, until they are more work than it is to parse that source again.
    """
    chunk: list[BatchItem] = []
    chunk_work = 0
    work_since_source = 0  # of the rows that share the latest source
    for item in items:
        source_work = _work_of_the_source(work, item)
        shares_source = work.model.task.source == "a" and bool(chunk) and item.a == chunk[-1].a
        if shares_source:
            is_full = work_since_source >= max(_CHUNK_WORK, source_work)
        else:
            is_full = chunk_work >= _CHUNK_WORK
        if is_full or len(chunk) == CHUNK_PAIRS:
            yield chunk
            chunk = []
            chunk_work = 0
            shares_source = False
        if not shares_source:
            chunk_work += source_work
            work_since_source = 0
        chunk.append(item)
        reading_work = _work_of_reading(work, item)
        chunk_work += reading_work
        work_since_source += reading_work
    if chunk:
        yield chunk


def _work_of_the_source(work: Work, item: BatchItem) -> int:
    """Return the work of parsing and indexing the item's source, or 0 if the task has none."""
    if not work.model.task.source:
        return 0
    return _length(item.a if work.model.task.source == "a" else item.b)


def _work_of_reading(work: Work, item: BatchItem) -> int:
    """Return the work on the item, apart from that on its source."""
    characters = _length(item.a) + _length(item.b)
    if work.model.task.source:
        source = _work_of_the_source(work, item)
        claims = characters - source
        sentences = math.ceil(claims / _CHARACTERS_OF_A_SENTENCE)
        characters = claims + sentences * min(source, _CHARACTERS_OF_EVIDENCE)
    if work.runs_the_large_network():
        return _WEIGHT_OF_THE_LARGE_NETWORK * characters
    return characters


def _length(text: RawText) -> int:
    return len(text if isinstance(text, str) else " ".join(text))
