"""Writes a network's manifest, graph and adapter file: python -m training.export NAME BACKBONE"""

import argparse
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.resources import Resource
from training.backbones import AdaptedNetwork
from training.downloads import backbone_folder, hub_files
from training.graphs import weightless_graph
from training.lora import LORA_SCALE
from training.multilingual.network import MultilingualNetwork
from training.reader.network import ReaderNetwork
from training.reader.recipes import RECIPES

_ENCODER = "multilingual"
NETWORKS = (*RECIPES, _ENCODER)


def untrained(name: str, backbone: Resource) -> AdaptedNetwork:
    """Return the network of that name on the backbone, as it is before training."""
    folder = backbone_folder(backbone)
    if name == _ENCODER:
        return MultilingualNetwork(folder)
    return ReaderNetwork(folder, RECIPES[name].rank, RECIPES[name].first_adapted_layer)


def export(
    name: str,
    backbone: Resource,
    trained: Mapping[str, Any] | None = None,
    folder: Path = resources.PACKAGE_DATA,
) -> None:
    """Write `name.json`, `name.onnx` and `name.npz`.

    Without `trained`, the adapters and task heads are written as they are initialised.
    """
    network = untrained(name, backbone)
    if trained is not None:
        network.load_trained(trained)
    folder.mkdir(parents=True, exist_ok=True)
    network.save_adapter(folder / f"{name}.npz")
    graph = weightless_graph(network)
    weights = sorted(tensor.name for tensor in graph.graph.initializer if tensor.external_data)
    pretrained = {key for key, _ in network.named_parameters()} - set(network.trained())

    def layers_with(suffix: str) -> list[str]:
        return [key.removesuffix(suffix) for key in weights if key.endswith(suffix)]

    manifest = Manifest(
        backbone=backbone.name,
        revision=hub_files(backbone).revision,
        graph=f"{name}.onnx",
        adapter=f"{name}.npz",
        lora_scale=LORA_SCALE,
        hidden_size=network.config.hidden_size,
        attention_heads=network.config.num_attention_heads,
        layer_norm_eps=network.config.layer_norm_eps,
        embeddings=network.embeddings_name(),
        copied=[key for key in weights if key in pretrained],
        quantised=layers_with(".integers"),
        position_projections=layers_with("_positions"),
    )
    (folder / manifest.graph).write_bytes(graph.SerializeToString())
    (folder / f"{name}.json").write_text(json.dumps(asdict(manifest), indent=1) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=NETWORKS)
    parser.add_argument("backbone", choices=resources.CATALOGUE)
    parser.add_argument("--adapter", type=Path, help="trained weights (.npz); default: untrained")
    parser.add_argument("--folder", type=Path, default=resources.PACKAGE_DATA)
    given = parser.parse_args()
    stored = dict(np.load(given.adapter)) if given.adapter else None
    export(given.name, resources.CATALOGUE[given.backbone], stored, given.folder)
