"""Puts a backbone from the catalogue into a folder that transformers can open offline."""

import shutil
from pathlib import Path

from huggingface_hub import hf_hub_download

from semsim import resources
from semsim.resources import Resource
from semsim.resources.sources import HubFiles
from semsim.runtime.files import replacing
from training.workspace import Workspace


def hub_files(backbone: Resource) -> HubFiles:
    if not isinstance(backbone.source, HubFiles):
        raise ValueError(f"{backbone.name} is not a transformer from huggingface.co.")
    return backbone.source


def backbone_folder(backbone: Resource, workspace: Workspace | None = None) -> Path:
    """Return a folder with links to the backbone's files, and the config that semsim omits."""
    folder = (workspace or Workspace()).backbone(backbone.name)
    folder.mkdir(parents=True, exist_ok=True)
    fetched = resources.require(backbone)
    for name in backbone.parts:
        link, target = folder / name, (fetched / name).resolve()
        if link.resolve() != target:
            link.unlink(missing_ok=True)
            link.symlink_to(target)
    source = hub_files(backbone)
    config = hf_hub_download(source.repository, "config.json", revision=source.revision)
    with replacing(folder / "config.json") as scratch:
        shutil.copyfile(config, scratch)
    return folder
