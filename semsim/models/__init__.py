"""Recipes, learners, exact contributions and model files."""

from semsim.models.files import DEFAULT, SHIPPED, ModelChoice, load, save
from semsim.models.model import Contribution, Model

__all__ = ["DEFAULT", "SHIPPED", "Contribution", "Model", "ModelChoice", "load", "save"]
