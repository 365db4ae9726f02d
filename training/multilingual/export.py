"""Writes the encoder's graph: `network.Network.forward` for one text, in eight bits."""

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from semsim import resources
from semsim.networks import multilingual_network
from semsim.networks.multilingual_network import HEADS, LAYERS, WIDTH, WORD_LAYER
from semsim.resources.catalogue import MULTILINGUAL_ENCODER
from training.graphs import Graph
from training.multilingual.network import EPSILON


def _layer(node: Graph, name: str, states: str) -> str:
    def heads(part: str, order: list[int]) -> str:
        split = node("Reshape", node.eight_bit(f"{name}.{part}", states), [0, HEADS, -1])
        return node("Transpose", split, perm=order)

    scores = node("MatMul", heads("query", [1, 0, 2]), heads("key", [1, 2, 0]))
    attention = node("Softmax", node("Mul", scores, (WIDTH / HEADS) ** -0.5))
    heard = node("Transpose", node("MatMul", attention, heads("value", [1, 0, 2])), perm=[1, 0, 2])
    merged = node.eight_bit(f"{name}.merge", node("Reshape", heard, [0, -1]))
    states = node.norm(f"{name}.first_norm", node("Add", states, merged))
    narrow = node.eight_bit(f"{name}.narrow", node("Gelu", node.eight_bit(f"{name}.widen", states)))
    return node.norm(f"{name}.second_norm", node("Add", states, narrow))


def export() -> None:
    makers = safe_open(resources.require(MULTILINGUAL_ENCODER) / "model.safetensors", "np")
    with np.load(multilingual_network.WEIGHTS_FILE) as own:
        weights = multilingual_network.assemble(makers.get_tensor, own)
    node = Graph(EPSILON)
    states = [node.norm("norm", "embedded")]
    for number in range(LAYERS):
        states.append(_layer(node, f"layers.{number}", states[-1]))
    importance = node("Sigmoid", node.linear("importance", states[WORD_LAYER]))
    outputs = [states[WORD_LAYER], node("Mul", states[-1], importance)]
    embedded: list[str | int] = ["pieces", WIDTH]
    model = node.model(
        "multilingual", [("embedded", TensorProto.FLOAT, embedded)], outputs, weights
    )
    multilingual_network.GRAPH_FILE.write_bytes(model.SerializeToString())
