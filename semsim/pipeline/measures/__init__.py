"""Step 5. An aligned pair goes in; the numbers that describe it, a model's features, come out.

A measure is a function of a pair, registered with its family when its module is imported. It
computes with terms, numbers that remember how they came about, so its working can be written out.
Read `semantiklue/simple.py` first for examples, and then `registry.py` and `terms.py`.
"""

from semsim.pipeline.measures import semantiklue, ukp, graph_edit, contextual, reader, multilingual  # noqa: F401, I001 (as in the docs)
from semsim.pipeline.measures.registry import FAMILIES, MEASURES, Measure, select
from semsim.pipeline.measures.statistics import feature_matrix, fit_statistics
from semsim.pipeline.measures.working import Working, work_through

__all__ = [
    "FAMILIES",
    "MEASURES",
    "Measure",
    "Working",
    "feature_matrix",
    "fit_statistics",
    "select",
    "work_through",
]
