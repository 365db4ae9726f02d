"""Many pairs: cut into chunks, looked up in the cache, and run here, on all cores or on Dask."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.batch.cache import Cache, shared_cache
from semsim.batch.items import items_in, named_references
from semsim.batch.output import RunSummary, feature_names
from semsim.batch.running import CHUNK_PAIRS, Execution, chunks, run
from semsim.batch.table_scoring import TableScoring
from semsim.batch.work import BatchItem, Scored, Work
