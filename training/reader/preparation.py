"""Puts what a network learns from into a workspace: python -m training.reader.preparation NETWORK

A source's examples are made again only when its data or its code has changed.
"""

import argparse
import pickle
from functools import partial
from pathlib import Path

from semsim import resources
from semsim.runtime.files import replacing
from training.downloads import backbone_folder
from training.fingerprints import code_files, contents, digest
from training.reader.catalogue import SOURCES, Entry
from training.reader.example import examples_of
from training.reader.recipes import RECIPES, NetworkRecipe
from training.workspace import Workspace


def _key(entry: Entry) -> str:
    """Return a digest of the source's name and arguments, its code and its data."""
    source = partial(entry.source)  # of a partial function, this is a copy
    call = f"{source.func.__name__} {source.keywords}".encode()
    return digest([call, *contents(code_files(source.func.__module__)), *contents(entry.data)])


def prepare_source(name: str, entry: Entry, workspace: Workspace) -> None:
    """Write the source's examples as plain data, unless those that are there are current."""
    path = workspace.examples_file(name)
    key = _key(entry)
    key_file = path.with_suffix(".key")
    if path.exists() and key_file.exists() and key_file.read_text() == key:
        return
    examples = [
        example.plain()
        for example in examples_of(entry.source)
        if example.a.tokens and example.b.tokens
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    key_file.unlink(missing_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(pickle.dumps(examples))
    key_file.write_text(key)
    print(f"{name}: {len(examples):,} examples", flush=True)


def prepare(recipe: NetworkRecipe, workspace: Workspace) -> None:
    """Put the recipe's examples, its backbone and its teacher's backbone into the workspace."""
    backbone_folder(resources.CATALOGUE[recipe.backbone], workspace)
    if recipe.teacher:
        backbone_folder(resources.CATALOGUE[RECIPES[recipe.teacher].backbone], workspace)
    for name in sorted({name for stage in recipe.stages for name in stage.sources}):
        prepare_source(name, SOURCES[name], workspace)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--folder", type=Path, default=Workspace().root, help="the workspace")
    given = parser.parse_args()
    prepare(RECIPES[given.network], Workspace(given.folder))


if __name__ == "__main__":
    main()
