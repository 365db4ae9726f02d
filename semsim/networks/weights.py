"""The weights of a graph: pretrained ones, merged with LoRA adapters and quantised."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from semsim.networks.manifest import Manifest
from semsim.runtime.blas import one_blas_thread

_LARGEST_INTEGER = 63
"""Seven of the eight bits: with all of them, sums overflow on processors without VNNI."""

Pretrained = Callable[[str], np.ndarray]
"""Gives a pretrained tensor by its name."""


def open_checkpoint(backbone: Path) -> Any:
    """Return the pretrained tensors in a backbone's folder, mapped into memory."""
    from safetensors import safe_open

    return safe_open(backbone / "model.safetensors", "np")


def read_weights(manifest: Manifest, backbone: Path, folder: Path) -> dict[str, np.ndarray]:
    """Return the graph's weights, from the folders of its backbone and of its adapter."""
    adapter = {}
    if manifest.adapter:
        with np.load(folder / manifest.adapter) as stored:
            adapter = {name: value.astype(np.float32) for name, value in stored.items()}
    checkpoint = open_checkpoint(backbone)

    def pretrained(name: str) -> np.ndarray:
        return np.asarray(checkpoint.get_tensor(name), np.float32)

    # More threads sum in another order, and quantisation would magnify the last digit.
    with one_blas_thread():
        return _graph_weights(manifest, pretrained, adapter)


def _graph_weights(
    manifest: Manifest, pretrained: Pretrained, adapter: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """Return every initializer of the graph, by its name there. The adapter's names are PEFT's."""
    weights = {name: value for name, value in adapter.items() if ".lora_" not in name}
    weights |= {name: pretrained(name) for name in manifest.copied}
    for layer in manifest.quantised:
        matrix = pretrained(f"{layer}.weight")
        if f"{layer}.lora_A.weight" in adapter:
            down = adapter[f"{layer}.lora_A.weight"]
            up = adapter[f"{layer}.lora_B.weight"]
            matrix += manifest.lora_scale * up @ down
        weights[f"{layer}.integers"], weights[f"{layer}.scales"] = quantise(matrix)
    if manifest.position_projections:
        weights |= _projected_positions(manifest, pretrained)
    return {name: np.ascontiguousarray(value) for name, value in weights.items()}


def quantise(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a layer's weights as integers, inputs × outputs, and the scale of each output."""
    scales = abs(matrix).max(axis=1) / _LARGEST_INTEGER
    return np.rint(matrix / scales[:, None]).astype(np.int8).T, scales


def _projected_positions(manifest: Manifest, pretrained: Pretrained) -> dict[str, np.ndarray]:
    """Return each layer's projection of the relative positions, as heads × head size × distances.

    They depend on no input, so they are computed only once. The first steps are a layer norm.
    """
    positions = pretrained("deberta.encoder.rel_embeddings.weight")
    positions -= positions.mean(axis=1, keepdims=True)
    positions /= np.sqrt(positions.var(axis=1, keepdims=True) + manifest.layer_norm_eps)
    positions *= pretrained("deberta.encoder.LayerNorm.weight")
    positions += pretrained("deberta.encoder.LayerNorm.bias")
    tables = {}
    for layer in manifest.position_projections:
        projected = positions @ pretrained(f"{layer}.weight").T + pretrained(f"{layer}.bias")
        by_head = projected.reshape(len(positions), manifest.attention_heads, -1)
        tables[f"{layer}_positions"] = np.ascontiguousarray(by_head.transpose(1, 2, 0))
    return tables
