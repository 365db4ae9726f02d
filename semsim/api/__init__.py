"""The public functions, and the types that they return."""

from semsim.api.functions import align, compare, evaluate, load_model, score, train

__all__ = ["align", "compare", "evaluate", "load_model", "score", "train"]
