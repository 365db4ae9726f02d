"""Builds ONNX graphs whose weights are given only when they are opened."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


class Graph:
    def __init__(self, epsilon: float) -> None:
        self.epsilon = epsilon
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
        return self(
            "LayerNormalization", states, f"{name}.weight", f"{name}.bias", epsilon=self.epsilon
        )

    def eight_bit(self, name: str, states: str) -> str:
        return self(
            "DynamicQuantizeMatMul", states, f"{name}.weight", f"{name}.scales", "", f"{name}.bias"
        )

    def linear(self, name: str, states: str) -> str:
        return self("Gemm", states, f"{name}.weight", f"{name}.bias", transB=1)

    def model(
        self,
        title: str,
        inputs: Sequence[tuple[str, int, list[str | int]]],
        outputs: Sequence[str],
        weights: Mapping[str, np.ndarray],
    ) -> onnx.ModelProto:
        graph = helper.make_graph(
            self.nodes,
            title,
            [helper.make_tensor_value_info(*given) for given in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [_placeholder(name, value) for name, value in weights.items()],
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)


def _placeholder(name: str, like: np.ndarray) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(like.dtype)
    tensor = TensorProto(
        name=name, dims=like.shape, data_type=kind, data_location=TensorProto.EXTERNAL
    )
    tensor.external_data.add(key="location", value="given-when-opened")
    return tensor
