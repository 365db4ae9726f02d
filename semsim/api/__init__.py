"""The public functions, and the types that they return."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.api.functions import align, compare, evaluate, load_model, score, train
