"""Numbers that describe a pair of texts. Importing a family's module registers its measures."""

from semsim.measures import semantiklue, ukp, graph_edit, contextual, reader, multilingual  # noqa: F401, I001 (as in the docs)
from semsim.measures.registry import FAMILIES, MEASURES, Measure, select
from semsim.measures.statistics import feature_matrix, fit_statistics
from semsim.measures.working import Working, work_through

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
