"""The public functions, and the types that they return.

Each takes the user's texts, tables or files, runs the pipeline or a workflow, and returns a plain
result. `pairs.py` has `compare` and `align`, `functions.py` has `score`, `evaluate` and `train`,
`links.py` has `evaluate_links`, and `documents.py` has `diff`. Read `pairs.py` first.
"""

# ruff: noqa: F401 (these are the names that other packages use)
from importlib import import_module
from typing import TYPE_CHECKING

from semsim.api.pairs import align, compare, load_model
from semsim.api.result import Result
from semsim.pipeline.scoring.models import Model

if TYPE_CHECKING:
    from semsim.api.documents import Diff, diff
    from semsim.api.evaluation import Evaluation
    from semsim.api.functions import evaluate, score, train
    from semsim.api.links import LinkEvaluation, evaluate_links


def __getattr__(name: str) -> object:
    # These are imported on first use, so that one pair does not wait for pandas.
    if name in ("Evaluation", "evaluate", "score", "train"):
        return getattr(import_module("semsim.api.functions"), name)
    if name in ("Diff", "diff"):
        return getattr(import_module("semsim.api.documents"), name)
    if name in ("LinkEvaluation", "evaluate_links"):
        return getattr(import_module("semsim.api.links"), name)
    raise AttributeError(f"module 'semsim.api' has no attribute {name!r}")
