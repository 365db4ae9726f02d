"""Scores many pairs: cut into chunks, looked up in the cache, and run on one core or many.

A `Work` says what is asked of each pair, and a `BatchItem` holds one pair. Out comes a `Scored` for
each, in the same order. Read `running.py` first, and then `scoring.py`, which scores one chunk.
"""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.workflows.batch.cache import Cache, shared_cache
from semsim.workflows.batch.chunking import CHUNK_PAIRS
from semsim.workflows.batch.items import items_in, named_references
from semsim.workflows.batch.output import RunSummary, feature_names
from semsim.workflows.batch.running import Execution, chunks, run
from semsim.workflows.batch.table_scoring import TableScoring
from semsim.workflows.batch.work import BatchItem, Scored, Work
