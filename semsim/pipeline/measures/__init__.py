"""Numbers that describe a pair of texts. Importing a family's module registers its measures."""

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
