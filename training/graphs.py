"""A PyTorch network as an ONNX graph with quantised linear layers and without weights."""

from typing import Any

import onnx
import onnxscript
import torch
from onnxscript import ir

from training.backbones import AdaptedNetwork
from training.quantisation import quantise_layers

_OPSET = 20
"""The first version of ONNX's operators that has Gelu."""
_IR_VERSION = 9
"""The version of the file format that came with those operators."""


def weightless_graph(network: AdaptedNetwork) -> onnx.ModelProto:
    """Return the graph for one sequence. The network is of no further use afterwards."""
    quantise_layers(network)
    inputs = network.example_inputs()
    varying = {
        name: dict.fromkeys(range(1, value.ndim), torch.export.Dim.AUTO)
        for name, value in inputs.items()
    }
    program = torch.onnx.export(
        network.eval(),
        kwargs=inputs,
        dynamic_shapes=varying,
        opset_version=_OPSET,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    # As inputs, the weights keep their names: the optimiser neither folds nor merges them.
    graph = program.model.graph
    for name in sorted(graph.initializers.keys() & network.state_dict().keys()):
        weight = graph.initializers.pop(name)
        weight.const_value = None
        graph.inputs.append(weight)
    model = ir.to_proto(onnxscript.optimizer.optimize(program.model))
    used = {name for node in model.graph.node for name in node.input}
    weights = model.graph.input[len(inputs) :]
    model.graph.initializer.extend(_placeholder(value) for value in weights if value.name in used)
    del model.graph.input[len(inputs) :]
    _strip_debugging(model)
    return model


def _placeholder(value: onnx.ValueInfoProto) -> onnx.TensorProto:
    """Return an initializer of the value's name and shape, whose data the runner supplies."""
    tensor = onnx.TensorProto(
        name=value.name,
        dims=[axis.dim_value for axis in value.type.tensor_type.shape.dim],
        data_type=value.type.tensor_type.elem_type,
        data_location=onnx.TensorProto.EXTERNAL,
    )
    tensor.external_data.add(key="location", value="given-when-opened")
    return tensor


def _strip_debugging(model: onnx.ModelProto) -> None:
    """Remove the exporter's notes, which hold stack traces with local paths."""
    graph = model.graph
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    for node in graph.node:
        node.ClearField("name")
    graph.ClearField("value_info")
    model.ir_version = _IR_VERSION
