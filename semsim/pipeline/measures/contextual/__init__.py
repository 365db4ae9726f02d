"""The contextual model's measures, a family in each file."""

from semsim.pipeline.measures.contextual import meaning, coverage, changes  # noqa: F401, I001
