"""The public functions, and the types that they return."""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.api.evaluation import Evaluation
from semsim.api.functions import align, compare, evaluate, load_model, score, train
from semsim.api.result import Result
from semsim.models import Model
