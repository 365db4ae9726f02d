"""One pair through one model, and what-if edits."""

from semsim.comparison.comparison import Comparison, by_family, total

__all__ = ["Comparison", "by_family", "total"]
