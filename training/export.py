"""Writes a network's manifest, graph and adapter file: python -m training.export NAME BACKBONE"""

import argparse
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from semsim import resources
from semsim.networks.manifest import Manifest
from semsim.resources import Resource
from training.backbones import LORA_ALPHA, LORA_RANK, AdaptedNetwork
from training.graphs import weightless_graph
from training.multilingual.network import MultilingualNetwork
from training.reader.network import ReaderNetwork

NETWORKS: dict[str, Callable[[Resource], AdaptedNetwork]] = {
    "reader": ReaderNetwork,
    "multilingual_reader": ReaderNetwork,
    "multilingual": MultilingualNetwork,
}


def export(
    name: str,
    backbone: Resource,
    trained: Mapping[str, Any] | None = None,
    folder: Path = resources.PACKAGE_DATA,
) -> None:
    """Write `name.json`, `name.onnx` and, unless the network trains nothing, `name.npz`.

    Without `trained`, the adapters and task heads are written as they are initialised.
    """
    network = NETWORKS[name](backbone)
    if trained is not None:
        network.load_trained(trained)
    adapter: dict[str, Any] = {k: v.detach().half().numpy() for k, v in network.trained().items()}
    graph = weightless_graph(network)
    weights = sorted(tensor.name for tensor in graph.graph.initializer if tensor.external_data)
    pretrained = {key for key, _ in network.named_parameters()} - set(adapter)

    def layers_with(suffix: str) -> list[str]:
        return [key.removesuffix(suffix) for key in weights if key.endswith(suffix)]

    manifest = Manifest(
        backbone=backbone.name,
        revision=network.revision,
        graph=f"{name}.onnx",
        adapter=f"{name}.npz" if adapter else None,
        lora_scale=LORA_ALPHA / LORA_RANK,
        hidden_size=network.config.hidden_size,
        attention_heads=network.config.num_attention_heads,
        layer_norm_eps=network.config.layer_norm_eps,
        embeddings=network.embeddings_name(),
        copied=[key for key in weights if key in pretrained],
        quantised=layers_with(".integers"),
        position_projections=layers_with("_positions"),
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / manifest.graph).write_bytes(graph.SerializeToString())
    if manifest.adapter:
        np.savez_compressed(folder / manifest.adapter, **adapter)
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
