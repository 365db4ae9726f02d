"""Many pairs: cut into chunks, looked up in the cache, and run here, on all cores or on Dask."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.batch.cache import Cache, shared_cache
from semsim.batch.output import Tally, feature_names
from semsim.batch.running import CHUNK_PAIRS, Execution, chunks, run
from semsim.batch.table_scoring import TableScoring
from semsim.batch.tasks import named_references, tasks_in
from semsim.batch.work import Scored, Task, Work
