"""A pretrained transformer with trained parts, as the base of a network."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig

from semsim.networks.tokenizer import load_tokenizer

_EXAMPLE = "The committee met on Tuesday, but it did not agree on a budget for the new school."


class AdaptedNetwork(nn.Module):
    """A frozen backbone with adapters and task heads.

    A subclass keeps the pretrained modules under the names that they have in the checkpoint. Its
    `forward` takes a batch of subword embeddings, since their table is not in the graph.
    """

    def __init__(self, folder: Path) -> None:
        """Open a folder with the backbone's config.json, model.safetensors and tokenizer.json."""
        super().__init__()
        self.folder = folder
        self.config = AutoConfig.from_pretrained(folder)

    def pretrained(self, auto_class: Any) -> Any:
        """Return the backbone as one of transformers' `AutoModel`s, frozen and without dropout."""
        model = auto_class.from_pretrained(
            self.folder,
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
        """Return the graph's inputs for one sequence. Each axis but the first may vary in size."""
        tokenizer = load_tokenizer(self.folder)
        ids = [tokenizer.start, *tokenizer.encode(_EXAMPLE)[0], tokenizer.end]
        return {"embeddings": self.embed(torch.tensor([ids]))}

    def trained(self) -> dict[str, Tensor]:
        """Return the LoRA adapters and the task heads, by their names in an adapter file."""
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def load_trained(self, weights: Mapping[str, Any]) -> None:
        """Set the trained weights. A missing one is a KeyError, and is never left untrained."""
        for name, parameter in self.trained().items():
            parameter.detach().copy_(torch.as_tensor(weights[name]))

    def load_adapter(self, path: Path) -> None:
        with np.load(path) as weights:
            self.load_trained(weights)

    def save_adapter(self, path: Path) -> None:
        """Write the trained weights in half precision."""
        arrays: dict[str, Any] = {
            name: value.detach().half().cpu().numpy() for name, value in self.trained().items()
        }
        np.savez_compressed(path, **arrays)
