"""Dynamic quantisation of a transformer's linear layers, for export."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from training.backbones import AdaptedNetwork
from training.lora import LoraLinear

_STEPS = 255
"""Between the lowest and the highest value of a byte."""
_LEAST_COSINE = 0.97
"""Of exact and quantised hidden states. DeBERTa xsmall has about .99, and mDeBERTa about .7."""


class QuantisedLinear(nn.Module):
    """Stands for ONNX Runtime's operator while the graph is traced. It computes nothing."""

    integers: Tensor
    scales: Tensor

    def __init__(self, layer: nn.Linear | LoraLinear, per_token: bool) -> None:
        super().__init__()
        self.bias = layer.bias
        self.per_token = per_token
        self.register_buffer("integers", torch.empty(layer.weight.T.shape, dtype=torch.int8))
        self.register_buffer("scales", torch.empty(len(layer.weight)))

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.per_token:
            return self._multiply(inputs, self.bias)
        # The operator has one scale for all of its input, so each token is brought to one size.
        sizes = inputs.abs().amax(-1, keepdim=True)
        return self._multiply(inputs / sizes, None) * sizes + self.bias

    def _multiply(self, inputs: Tensor, bias: Tensor | None) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (inputs, self.integers, self.scales, None, bias),
            dtype=inputs.dtype,
            shape=(*inputs.shape[:-1], len(self.scales)),
            version=1,
        )


def quantise_layers(network: AdaptedNetwork) -> None:
    """Replace the transformer's linear layers by quantised ones.

    The adapters go, since the runner merges them into the weights. Activations get a scale for each
    token, which is slower, if outliers ruin a shared one.
    """
    layers = _linear_layers(network)
    per_token = _cosine_with_shared_scales(network, list(layers.values())) < _LEAST_COSINE
    for name, layer in layers.items():
        network.set_submodule(name, QuantisedLinear(layer, per_token))


def _linear_layers(network: nn.Module) -> dict[str, nn.Linear | LoraLinear]:
    """Return the transformer's linear layers in order, without the ones inside an adapter."""
    return {
        name: module
        for name, module in network.named_modules()
        if isinstance(module, LoraLinear | nn.Linear)
        and "encoder.layer." in name
        and "lora_" not in name
    }


@torch.no_grad()
def _cosine_with_shared_scales(network: AdaptedNetwork, layers: Sequence[nn.Module]) -> float:
    """Return how well the last feed-forward block's input survives rounding, on the example."""

    def rounded(_: nn.Module, inputs: tuple[Tensor]) -> Tensor:
        step = (inputs[0].max() - inputs[0].min()) / _STEPS
        return (inputs[0] / step).round() * step

    states = []
    hooks = [layers[-2].register_forward_pre_hook(lambda _, inputs: states.append(inputs[0]))]
    network(**network.example_inputs())
    hooks += [layer.register_forward_pre_hook(rounded) for layer in layers]
    network(**network.example_inputs())
    for hook in hooks:
        hook.remove()
    exact, quantised = states
    return float(torch.cosine_similarity(exact, quantised, dim=-1).mean())
