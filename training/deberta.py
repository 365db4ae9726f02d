"""transformers' DeBERTa-v3 with a faster attention."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from semsim.networks.reader_outputs import INFERENCES
from training.backbones import AdaptedNetwork
from training.devices import fast_dtype

_ATTENTION_TERMS = 3
"""Content to content, content to position, and position to content."""


class Distances(NamedTuple):
    """Where each two subwords find their distance in the tables of positions."""

    window: slice
    """The part of the tables that this length of sequence uses."""
    columns: Tensor
    """For each query and key, the column within the window."""
    turned: Tensor
    """The same for each key and query."""


class DisentangledAttention(nn.Module):
    """DeBERTa's attention, with less work on the relative positions.

    In transformers, each call projects all relative positions and multiplies by them all. Here they
    are projected once, without the adapters, and only the distances that occur are used.
    """

    query_proj_positions: Tensor
    key_proj_positions: Tensor

    def __init__(self, original: Any, positions: Tensor) -> None:
        super().__init__()
        self.heads = original.num_attention_heads
        self.scale = (_ATTENTION_TERMS * original.attention_head_size) ** -0.5
        self.query_proj = original.query_proj
        self.key_proj = original.key_proj
        self.value_proj = original.value_proj
        for name in ("query_proj", "key_proj"):
            by_head = getattr(self, name)(positions).unflatten(-1, (self.heads, -1))
            self.register_buffer(f"{name}_positions", by_head.permute(1, 2, 0).contiguous())

    def forward(self, states: Tensor, distances: Distances, padding: Tensor | None) -> Tensor:
        if padding is None:
            return self._of_one_sequence(states, distances)
        return self._of_a_batch(states, distances, padding)

    def _of_one_sequence(self, states: Tensor, distances: Distances) -> Tensor:
        """Return the attended values by steps that ONNX Runtime can fuse."""
        query, key, value = (
            layer(states).view(states.shape[1], self.heads, -1).transpose(0, 1)
            for layer in (self.query_proj, self.key_proj, self.value_proj)
        )
        window, columns, turned = distances
        scores = query @ key.mT + (query @ self.key_proj_positions[..., window]).gather(-1, columns)
        scores = scores + (key @ self.query_proj_positions[..., window]).gather(-1, turned).mT
        attended = (scores * self.scale).softmax(-1) @ value
        return attended.transpose(0, 1).reshape(states.shape)

    def _of_a_batch(self, states: Tensor, distances: Distances, padding: Tensor) -> Tensor:
        """Return the same by PyTorch's fused attention, with the positions' scores as its mask."""
        states = states.to(self.key_proj_positions.dtype)  # once, not in each of three layers
        query, key, value = (
            layer(states).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for layer in (self.query_proj, self.key_proj, self.value_proj)
        )
        window, columns, turned = distances
        of_queries = (query @ (self.scale * self.key_proj_positions[..., window])).gather(
            -1, columns
        )
        of_keys = (key @ (self.scale * self.query_proj_positions[..., window])).gather(-1, turned)
        mask = (of_queries + padding[:, None].to(query.dtype) + of_keys.mT).contiguous()
        attended = functional.scaled_dot_product_attention(
            query, key, value, mask, scale=self.scale
        )
        return attended.transpose(1, 2).flatten(2)


class Deberta(AdaptedNetwork):
    """A DeBERTa-v3 that was fine-tuned for natural language inference (NLI)."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        config = self.config.to_dict()
        if not config.get("share_att_key") or config.get("conv_kernel_size"):
            raise ValueError(f"The backbone in {folder} is not built like DeBERTa-v3.")
        model = self.pretrained(AutoModelForSequenceClassification)
        self.deberta = model.deberta
        self.pooler = model.pooler
        self.classifier = model.classifier
        self.label_order = [self.config.label2id[label] for label in INFERENCES]
        positions = self.deberta.encoder.get_rel_embedding()
        for layer in self.deberta.encoder.layer:
            layer.attention.self = DisentangledAttention(layer.attention.self, positions)

    @property
    def device(self) -> torch.device:
        return self.classifier.weight.device

    def move_to(self, device: torch.device) -> None:
        """Move the network, and store its frozen matrices as mixed precision will need them."""
        self.to(device)
        dtype = fast_dtype(device)
        for module in self.deberta.encoder.layer.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.to(dtype)
            elif isinstance(module, DisentangledAttention):
                module.query_proj_positions = module.query_proj_positions.to(dtype)
                module.key_proj_positions = module.key_proj_positions.to(dtype)

    def set_dropout(self, probability: float) -> None:
        """Drop that share of each block's output, before it joins the residual stream."""
        for layer in self.deberta.encoder.layer:
            for block in (layer.attention.output, layer.output):
                block.dropout = nn.Dropout(probability)

    def _buckets(self, length: int) -> Tensor:
        """Return the signed distance of each two subwords. Far ones share logarithmic buckets.

        transformers' function for this copies numbers to the GPU, and so waits for it.
        """
        places = torch.arange(length, device=self.device)
        apart = places[:, None] - places
        exact = self.config.position_buckets // 2
        longest = self.config.max_position_embeddings - 1
        share = torch.log(apart.abs().clamp(min=exact) / exact) / math.log(longest / exact)
        far = exact + torch.ceil(share * (exact - 1)).long()
        return torch.where(apart.abs() <= exact, apart, far * apart.sign())

    def _distances(self, sequences: tuple[int, ...], length: int) -> Distances:
        middle = self.config.position_buckets
        reach = torch.sym_min(length, middle)
        columns = (self._buckets(length) + reach).clamp(0, 2 * reach - 1)
        shape = (*sequences, self.config.num_attention_heads, length, length)
        window = slice(middle - reach, middle + reach)
        return Distances(window, columns.expand(shape), columns.mT.contiguous().expand(shape))

    def hidden_states(
        self,
        embeddings: Tensor,
        padding: Tensor | None = None,
        added: dict[int, Tensor] | None = None,
    ) -> list[Tensor]:
        """Return the input of the first layer, and the output of each.

        `padding` is added to the attention scores; without it, there must be only one sequence.
        `added[n]` is added to the output of layer n.
        """
        count, length, _ = embeddings.shape
        distances = self._distances(() if padding is None else (count,), length)
        states = [self.deberta.embeddings.LayerNorm(embeddings)]
        for number, layer in enumerate(self.deberta.encoder.layer, 1):
            attended = layer.attention.self(states[-1], distances, padding)
            attended = layer.attention.output(attended, states[-1])
            output = layer.output(layer.intermediate(attended), attended)
            if added and number in added:
                output = output + added[number]
            states.append(output)
        return states
