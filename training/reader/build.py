"""Rebuilds a reader network's files in semsim/data, from the data sets to the exported graph."""

from semsim import resources
from training.export import export
from training.reader.preparation import prepare
from training.reader.recipes import RECIPES
from training.reader.train import train
from training.workspace import Workspace


def build(name: str) -> None:
    recipe = RECIPES[name]
    workspace = Workspace()
    prepare(recipe, workspace)
    network = train(recipe, workspace)
    export(name, resources.CATALOGUE[recipe.backbone], network.trained())
