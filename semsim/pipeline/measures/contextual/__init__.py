"""The contextual model's measures, a family in each file.

They take a pair with its encodings, links and differences, and say how much of it agrees. Read
`meaning.py` first, for the whole texts, and then `coverage.py`, for their words.
"""

from semsim.pipeline.measures.contextual import meaning, coverage, direction, changes  # noqa: F401, I001
