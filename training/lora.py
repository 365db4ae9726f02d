"""Low-rank adapters (LoRA; Hu et al. 2022), under the names that PEFT gives them in its files."""

import torch
from torch import Tensor, nn
from torch.nn import functional

LORA_SCALE = 2.0
"""The paper's alpha divided by the rank."""


class LoraLinear(nn.Module):
    """A frozen linear layer with a trained update of low rank.

    The update is added to the matrix at each call. For a batch of thousands of subwords, that is
    cheaper than passing the batch through two more layers, as PEFT does.
    """

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = layer.weight, layer.bias
        self.lora_A = nn.Linear(layer.in_features, rank, bias=False)
        self.lora_B = nn.Linear(rank, layer.out_features, bias=False)
        nn.init.zeros_(self.lora_B.weight)

    def merged_weight(self) -> Tensor:
        """Return the adapted matrix in float32, since bfloat16 would lose a small update."""
        with torch.autocast(self.weight.device.type, enabled=False):
            return self.weight.addmm(self.lora_B.weight, self.lora_A.weight, alpha=LORA_SCALE)

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.merged_weight(), self.bias)


def add_lora(layers: nn.Module, rank: int) -> None:
    """Give each linear layer in these an adapter."""
    for layer in layers.children():
        for name, module in list(layer.named_modules()):
            if isinstance(module, nn.Linear):
                layer.set_submodule(name, LoraLinear(module, rank))


@torch.no_grad()
def merge_lora(network: nn.Module) -> None:
    """Replace each adapted layer by a plain, frozen one that computes the same."""
    for name, module in list(network.named_modules()):
        if isinstance(module, LoraLinear):
            outputs, inputs = module.weight.shape
            plain = nn.Linear(inputs, outputs, device="meta")
            plain.weight = nn.Parameter(module.merged_weight(), requires_grad=False)
            plain.bias = module.bias
            network.set_submodule(name, plain)
