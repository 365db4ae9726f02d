"""Recipes, learners, exact contributions and model files."""

from semsim.models import entailment
from semsim.models.loading import DEFAULT, SCORING, SHIPPED, ModelChoice, load
from semsim.models.model import Contribution, Model

__all__ = [
    "DEFAULT",
    "SCORING",
    "SHIPPED",
    "Contribution",
    "Model",
    "ModelChoice",
    "entailment",
    "load",
]
