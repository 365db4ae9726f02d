"""Trains a reader network on prepared examples, offline: python -m training.reader.train NETWORK"""

import argparse
from pathlib import Path

import torch

from training.reader.batches import training_batches
from training.reader.fitting import fit
from training.reader.mixing import mixed
from training.reader.network import ReaderNetwork
from training.reader.recipes import RECIPES, NetworkRecipe
from training.reader.self_links import self_linked
from training.workspace import Workspace

_SHIPPED = Path(__file__).parents[2] / "semsim" / "data"


def new_network(recipe: NetworkRecipe, workspace: Workspace) -> ReaderNetwork:
    """Return the untrained network, which is the same each time."""
    folder = workspace.backbone(recipe.backbone)
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Run `python -m training.reader.preparation`.")
    torch.manual_seed(0)
    return ReaderNetwork(folder, recipe.rank, recipe.first_adapted_layer)


def train(
    recipe: NetworkRecipe, workspace: Workspace, teacher_file: Path | None = None
) -> ReaderNetwork:
    """Return the trained network. Its teacher has the shipped weights, or those in the file."""
    network = new_network(recipe, workspace)
    for stage in recipe.stages:
        sources = {name: workspace.examples(name) for name in stage.sources}
        for name in stage.self_linked:
            sources[name] = self_linked(network, sources[name])
        examples = mixed(stage, sources)
        schedule = stage.schedule
        size = schedule.subwords_per_batch
        batches = training_batches(examples, network.folder, size, schedule.seed)
        print(f"{len(examples):,} examples in {len(batches):,} batches", flush=True)
        teacher = None
        if recipe.teacher:
            teacher = new_network(RECIPES[recipe.teacher], workspace)
            teacher.load_adapter(teacher_file or _SHIPPED / f"{recipe.teacher}.npz")
        fit(network, batches, schedule, workspace.checkpoints, teacher)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--folder", type=Path, default=Workspace().root, help="the workspace")
    parser.add_argument("--teacher", type=Path, help="its adapter file; default: the shipped one")
    given = parser.parse_args()
    workspace = Workspace(given.folder)
    network = train(RECIPES[given.network], workspace, given.teacher)
    network.save_adapter(workspace.adapter(given.network))
    print(f"Wrote {workspace.adapter(given.network)}")


if __name__ == "__main__":
    main()
