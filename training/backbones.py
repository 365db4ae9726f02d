"""A pretrained transformer from the catalogue, with LoRA adapters, as the base of a network."""

from collections.abc import Mapping
from typing import Any

import peft
import torch
from torch import Tensor, nn
from transformers import AutoConfig

from semsim import resources
from semsim.networks.tokenizer import load_tokenizer
from semsim.resources import Resource
from semsim.resources.sources import HubFiles

LORA_RANK, LORA_ALPHA = 16, 32
_EXAMPLE = "The committee met on Tuesday, but it did not agree on a budget for the new school."
_ADAPTER_NAME = ".default"
"""PEFT puts this in its parameters' names, and leaves it out of its files."""


def mixed_precision() -> torch.autocast:
    """bfloat16 on processors that have it. Elsewhere it is emulated, and slower than float32."""
    return torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported())


class AdaptedNetwork(nn.Module):
    """A subclass keeps the pretrained modules under the names that they have in the checkpoint.

    Its `forward` takes a batch of subword embeddings, since their table is not in the graph.
    """

    def __init__(self, backbone: Resource) -> None:
        super().__init__()
        source = backbone.source
        assert isinstance(source, HubFiles)
        self.backbone, self.revision = backbone, source.revision
        self.config = AutoConfig.from_pretrained(source.repository, revision=source.revision)

    def pretrained(self, auto_class: Any) -> Any:
        """The backbone, frozen and without dropout, as one of transformers' `AutoModel` classes."""
        folder = resources.require(self.backbone)
        model = auto_class.from_pretrained(
            folder,
            config=self.config,
            dtype=torch.float32,
            attn_implementation="eager",
            use_kernels=False,
        )
        return model.requires_grad_(False).eval()

    def embeddings_name(self) -> str:
        names = (name for name, _ in self.named_parameters())
        return next(name for name in names if name.endswith("word_embeddings.weight"))

    def embed(self, ids: Tensor) -> Tensor:
        return self.get_parameter(self.embeddings_name())[ids]

    def example_inputs(self) -> dict[str, Tensor]:
        """The graph's inputs for one sequence. Each axis but the first may vary in size."""
        tokenizer = load_tokenizer(resources.require(self.backbone))
        ids = [tokenizer.start, *tokenizer.encode(_EXAMPLE)[0], tokenizer.end]
        return {"embeddings": self.embed(torch.tensor([ids]))}

    def trained(self) -> dict[str, Tensor]:
        """The LoRA adapters and the task heads, by their names in an adapter file."""
        named = self.named_parameters()
        return {name.replace(_ADAPTER_NAME, ""): p for name, p in named if p.requires_grad}

    def load_trained(self, weights: Mapping[str, Any]) -> None:
        """Raises KeyError if one is missing, where `load_state_dict` would leave it untrained."""
        for name, parameter in self.trained().items():
            parameter.detach().copy_(torch.as_tensor(weights[name]))


def add_lora(layers: nn.Module) -> None:
    """Give each linear layer in these an adapter."""
    targets = [name for name, module in layers.named_modules() if isinstance(module, nn.Linear)]
    config = peft.LoraConfig(r=LORA_RANK, lora_alpha=LORA_ALPHA, target_modules=targets)
    peft.inject_adapter_in_model(config, layers)
