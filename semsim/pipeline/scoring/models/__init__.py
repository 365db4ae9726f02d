"""Recipes, learners, exact contributions and model files."""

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
