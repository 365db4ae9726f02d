"""One pair through one model, and what-if edits."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.pipeline.scoring.comparison.breakdown import breakdown, total
from semsim.pipeline.scoring.comparison.comparison import Comparison
