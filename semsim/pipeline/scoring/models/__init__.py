"""Trained models: how they score a pair, how they are trained, and how they are stored.

A recipe and graded pairs go into `training.py`, and a `Model` comes out. `files.py` writes it, and
`loading.py` finds it again by its name or path. Read `model.py` first, and then `recipes.py`.
"""

# ruff: noqa: F401 (these are the names that other packages use)
from semsim.pipeline.scoring.models import entailment
from semsim.pipeline.scoring.models.loading import (
    DEFAULT,
    SCORING,
    SHIPPED,
    ModelChoice,
    default_for,
    load,
)
from semsim.pipeline.scoring.models.model import Contribution, Model
