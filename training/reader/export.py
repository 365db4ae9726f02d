"""Writes what ships of the reader network: semsim's own weights, and the graph without any.

The graph is `network.Network.forward` for one pair, with eight-bit linear layers.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto
from safetensors import safe_open

from semsim import resources
from semsim.networks import reader_weights
from semsim.networks.reader_network import GRAPH_FILE
from semsim.networks.reader_weights import HEADS, LAYERS, WIDTH
from training.graphs import Graph
from training.reader.network import EPSILON, FIXED_LAYERS, MIDDLE_LAYER


def _layer(node: Graph, name: str, states: str, transposed: str) -> str:
    def heads(part: str) -> str:
        split = node("Reshape", node.eight_bit(f"{name}.{part}", states), [0, HEADS, -1])
        return node("Transpose", split, perm=[1, 0, 2])

    def by_distance(vectors: str, part: str, rows: str) -> str:
        table = node("Slice", f"{name}.{part}.positions", "first_row", "end_row", [2])
        return node("GatherElements", node("MatMul", vectors, table), rows, axis=2)

    query, key, value = map(heads, ("query", "key", "value"))
    scores = node("MatMul", query, node("Transpose", key, perm=[0, 2, 1]))
    scores = node("Add", scores, by_distance(query, "key", "relative"))
    scores = node(
        "Add", scores, node("Transpose", by_distance(key, "query", transposed), perm=[0, 2, 1])
    )
    attention = node("Softmax", node("Mul", scores, (3 * WIDTH / HEADS) ** -0.5))
    heard = node(
        "Reshape", node("Transpose", node("MatMul", attention, value), perm=[1, 0, 2]), [0, -1]
    )
    states = node.norm(
        f"{name}.first_norm", node("Add", states, node.eight_bit(f"{name}.merge", heard))
    )
    wide = node("Gelu", node.eight_bit(f"{name}.widen", states))
    return node.norm(
        f"{name}.second_norm", node("Add", states, node.eight_bit(f"{name}.narrow", wide))
    )


def _links(node: Graph, name: str, words: str) -> str:
    projected = node.linear(f"{name}.project", words)
    vectors = node("LpNormalization", node("Slice", projected, [1], [WIDTH], [1]))
    readiness = node("Slice", projected, [0], [1], [1])
    alike = node("Sub", node("Gemm", vectors, vectors, transB=1, alpha=20.0), 16.0)
    return node("Add", alike, node("Add", readiness, node("Transpose", readiness)))


def _graph(weights: dict[str, np.ndarray]) -> onnx.ModelProto:
    node = Graph(EPSILON)
    states, transposed = (
        node.norm("norm", "embedded"),
        node("Transpose", "relative", perm=[0, 2, 1]),
    )
    for number in range(1, LAYERS + 1):
        states = _layer(node, f"layers.{number - 1}", states, transposed)
        if number == FIXED_LAYERS:
            states = node("Add", states, node("Gather", "hints", "hinted"))
        if number == MIDDLE_LAYER:
            middle = states
    words = node("MatMul", "pooling", node("Concat", middle, states, axis=1))
    whole = node("Gelu", node.linear("pooler", node("Gather", states, [0])))
    outputs = [
        node.linear("word_out", node("Gelu", node.linear("word_hidden", words))),
        _links(node, "word_links", words),
        _links(node, "phrase_links", words),
        node("Reshape", node.linear("inference", whole), [2, 3]),
    ]
    real, whole_number = TensorProto.FLOAT, TensorProto.INT64
    inputs: list[tuple[str, int, list[str | int]]] = [
        ("embedded", real, ["pieces", WIDTH]),
        ("hinted", whole_number, ["pieces"]),
        ("pooling", real, ["words", "pieces"]),
        ("relative", whole_number, [HEADS, "pieces", "pieces"]),
        ("first_row", whole_number, [1]),
        ("end_row", whole_number, [1]),
    ]
    return node.model("reader", inputs, outputs, weights)


def export(trained: Mapping[str, torch.Tensor], weights_file: Path) -> None:
    own: dict[str, Any] = {name: value.detach().half().numpy() for name, value in trained.items()}
    np.savez_compressed(weights_file, **own)
    makers = safe_open(resources.require(resources.READER) / "model.safetensors", "np")
    GRAPH_FILE.write_bytes(
        _graph(reader_weights.assemble(makers.get_tensor, own)).SerializeToString()
    )
