"""transformers' DeBERTa-v3 with a faster attention."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from semsim.networks.reader_outputs import INFERENCES
from semsim.resources import Resource
from training.backbones import AdaptedNetwork

_ATTENTION_TERMS = 3
"""Content to content, content to position, and position to content."""


class DisentangledAttention(nn.Module):
    """In transformers, each call projects all relative positions and multiplies by them all.

    Here they are projected once, without the adapters, and only the distances that occur are used.
    """

    query_proj_positions: Tensor
    key_proj_positions: Tensor

    def __init__(self, original: Any, positions: Tensor) -> None:
        super().__init__()
        self.heads = original.num_attention_heads
        self.scale = (_ATTENTION_TERMS * original.attention_head_size) ** -0.5
        self.query_proj, self.key_proj = original.query_proj, original.key_proj
        self.value_proj = original.value_proj
        for name in ("query_proj", "key_proj"):
            by_head = getattr(self, name)(positions).unflatten(-1, (self.heads, -1))
            self.register_buffer(f"{name}_positions", by_head.permute(1, 2, 0).contiguous())

    def forward(
        self, states: Tensor, padding: Tensor | None, *_: Any, relative_pos: Any, **__: Any
    ) -> tuple[Tensor, None]:
        """Called by transformers' layer, which passes `relative_pos` on as it gets it.

        That is the window of distances in use, and for each two subwords their column in it.
        """
        batch, length, _size = states.shape
        window, columns = relative_pos

        def regroup(values: Tensor, groups: int) -> Tensor:
            """Left out for one sequence, so that ONNX Runtime can fuse the transpositions."""
            return values if batch == 1 else values.reshape(groups, -1, values.shape[-1])

        def by_head(layer: nn.Module) -> Tensor:
            """A matrix for each head and sequence."""
            split = layer(states).view(batch * length, self.heads, -1).transpose(0, 1)
            return regroup(split, self.heads * batch)

        def by_distance(vectors: Tensor, table: Tensor, chosen: Tensor) -> Tensor:
            products = regroup(vectors, self.heads) @ table[..., window]
            return regroup(products, self.heads * batch).gather(-1, chosen)

        query, key, value = map(by_head, (self.query_proj, self.key_proj, self.value_proj))
        scores = query @ key.mT + by_distance(query, self.key_proj_positions, columns)
        scores = (scores + by_distance(key, self.query_proj_positions, columns.mT).mT) * self.scale
        if padding is not None:
            scores = scores + padding.repeat(self.heads, 1, 1)
        attended = regroup(scores.softmax(-1) @ value, self.heads)
        return attended.transpose(0, 1).reshape(states.shape), None


class Deberta(AdaptedNetwork):
    """A DeBERTa-v3 that was fine-tuned for natural language inference (NLI)."""

    def __init__(self, backbone: Resource) -> None:
        super().__init__(backbone)
        config = self.config.to_dict()
        if not config.get("share_att_key") or config.get("conv_kernel_size"):
            raise ValueError(f"{backbone.version} is not built like DeBERTa-v3.")
        model = self.pretrained(AutoModelForSequenceClassification)
        self.deberta, self.pooler, self.classifier = model.deberta, model.pooler, model.classifier
        self.label_order = [self.config.label2id[label] for label in INFERENCES]
        positions = self.deberta.encoder.get_rel_embedding()
        for layer in self.deberta.encoder.layer:
            layer.attention.self = DisentangledAttention(layer.attention.self, positions)

    def hidden_states(
        self,
        embeddings: Tensor,
        padding: Tensor | None = None,
        added: dict[int, Tensor] | None = None,
    ) -> list[Tensor]:
        """The input of the first layer, and the output of each.

        `padding` is added to the attention scores, and `added[n]` to the output of layer n.
        """
        batch, length, _ = embeddings.shape
        middle = self.config.position_buckets
        reach = torch.sym_min(length, middle)
        window = slice(middle - reach, middle + reach)
        columns = (self.deberta.encoder.get_rel_pos(embeddings) + reach).clamp(0, 2 * reach - 1)
        columns = columns.expand(self.config.num_attention_heads * batch, length, length)
        states = [self.deberta.embeddings.LayerNorm(embeddings)]
        for number, layer in enumerate(self.deberta.encoder.layer, 1):
            output, _ = layer(states[-1], padding, relative_pos=(window, columns))
            states.append(output + added[number] if added and number in added else output)
        return states
