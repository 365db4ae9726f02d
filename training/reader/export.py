"""Writes what ships of the reader network: semsim's own weights, and the graph without any.

The graph is `network.Network.forward` for one pair, with eight-bit linear layers.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from semsim import resources
from semsim.encoders import reader_weights
from semsim.encoders.reader_network import GRAPH_FILE
from semsim.encoders.reader_weights import HEADS, LAYERS, WIDTH
from training.reader.network import EPSILON, FIXED_LAYERS, MIDDLE_LAYER


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, and return the name of its output. An input is a name or a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        is_contributed = operator in ("DynamicQuantizeMatMul", "Gelu")
        domain, output = "com.microsoft" if is_contributed else "", f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Any) -> str:
        array = np.array(value, np.float32 if isinstance(value, float) else np.int64)
        return self("Constant", value=numpy_helper.from_array(array))

    def norm(self, name: str, states: str) -> str:
        return self("LayerNormalization", states, f"{name}.weight", f"{name}.bias", epsilon=EPSILON)

    def eight_bit(self, name: str, states: str) -> str:
        return self(
            "DynamicQuantizeMatMul", states, f"{name}.weight", f"{name}.scales", "", f"{name}.bias"
        )

    def linear(self, name: str, states: str) -> str:
        return self("Gemm", states, f"{name}.weight", f"{name}.bias", transB=1)


def _layer(node: _Graph, name: str, states: str, transposed: str) -> str:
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


def _links(node: _Graph, name: str, words: str) -> str:
    projected = node.linear(f"{name}.project", words)
    vectors = node("LpNormalization", node("Slice", projected, [1], [WIDTH], [1]))
    readiness = node("Slice", projected, [0], [1], [1])
    alike = node("Sub", node("Gemm", vectors, vectors, transB=1, alpha=20.0), 16.0)
    return node("Add", alike, node("Add", readiness, node("Transpose", readiness)))


def _graph(weights: dict[str, np.ndarray]) -> onnx.GraphProto:
    node = _Graph()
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
    return helper.make_graph(
        node.nodes,
        "reader",
        [helper.make_tensor_value_info(*given) for given in inputs],
        [helper.make_tensor_value_info(name, real, None) for name in outputs],
        [_placeholder(name, value) for name, value in weights.items()],
    )


def _placeholder(name: str, like: np.ndarray) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(like.dtype)
    tensor = TensorProto(
        name=name, dims=like.shape, data_type=kind, data_location=TensorProto.EXTERNAL
    )
    tensor.external_data.add(key="location", value="given-when-opened")
    return tensor


def export(trained: Mapping[str, torch.Tensor], weights_file: Path) -> None:
    own: dict[str, Any] = {name: value.detach().half().numpy() for name, value in trained.items()}
    np.savez_compressed(weights_file, **own)
    makers = safe_open(resources.require(resources.READER) / "model.safetensors", "np")
    weights = reader_weights.assemble(makers.get_tensor, own)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(_graph(weights), opset_imports=versions, ir_version=8)
    GRAPH_FILE.write_bytes(model.SerializeToString())
