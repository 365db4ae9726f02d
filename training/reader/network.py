"""DeBERTa-v3 with low-rank changes and the reader's heads, in PyTorch."""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from semsim.networks import reader_outputs
from semsim.networks.reader_input import HINTS

WIDTH, HEADS, LAYERS, RANK, LINK_WIDTH = 384, 6, 12, 16, 96
EPSILON = 1e-7
PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
"""Of the linear layers, which take most of the time."""
FIXED_LAYERS = 4
"""The lowest layers stay as they are, which saves a sixth of the training time."""
MIDDLE_LAYER = 8
"""Its states still tell which word is which; the last layer's tell what differs."""


class Outputs(NamedTuple):
    words: Tensor
    word_links: Tensor
    phrase_links: Tensor
    """Logits for each two words."""
    inferences: Tensor
    """The second text given the first, and the first given the second."""


def _fixed_norm(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(WIDTH, EPSILON).requires_grad_(False)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class Adapted(nn.Module):
    """A fixed linear layer plus a trained change of low rank."""

    weight: Tensor
    bias: Tensor

    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.register_buffer("weight", base[f"{name}.weight"].to(PRECISION))
        self.register_buffer("bias", base[f"{name}.bias"].to(PRECISION))
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs.to(PRECISION)
        outputs = functional.linear(inputs, self.weight, self.bias)
        if self.up.requires_grad:
            outputs.addmm_(inputs @ self.down.T.to(PRECISION), self.up.T.to(PRECISION), alpha=2)
        return outputs.float()


class Layer(nn.Module):
    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, base: dict[str, Tensor], name: str, positions: Tensor) -> None:
        super().__init__()
        self.query = Adapted(base, f"{name}.attention.self.query_proj")
        self.key = Adapted(base, f"{name}.attention.self.key_proj")
        self.value = Adapted(base, f"{name}.attention.self.value_proj")
        self.merge = Adapted(base, f"{name}.attention.output.dense")
        self.widen = Adapted(base, f"{name}.intermediate.dense")
        self.narrow = Adapted(base, f"{name}.output.dense")
        self.first_norm = _fixed_norm(base, f"{name}.attention.output.LayerNorm")
        self.second_norm = _fixed_norm(base, f"{name}.output.LayerNorm")
        # Positions keep the makers' projections, so that these need computing only once.
        for title, layer in (("position_keys", self.key), ("position_queries", self.query)):
            projected = functional.linear(positions, layer.weight.float(), layer.bias.float())
            self.register_buffer(title, projected.view(len(positions), HEADS, -1).permute(1, 2, 0))

    def forward(self, states: Tensor, relative: Tensor, padding: Tensor) -> Tensor:
        """`states` has a row for each piece of each example."""
        count, length = len(padding), len(relative)
        query, key, value = (
            layer(states).view(count, length, HEADS, -1).permute(2, 0, 1, 3).contiguous()
            for layer in (self.query, self.key, self.value)
        )
        used = slice(int(relative.min()), int(relative.max()) + 1)

        def by_distance(vectors: Tensor, table: Tensor, rows: Tensor) -> Tensor:
            products = (vectors.flatten(1, 2) @ table[..., used]).view(HEADS, count, length, -1)
            return products.gather(-1, (rows - used.start).expand(HEADS, count, -1, -1))

        scores = query @ key.mT + by_distance(query, self.position_keys, relative)
        scores = scores + by_distance(key, self.position_queries, relative.T).mT
        attention = torch.add(padding, scores, alpha=(3 * WIDTH / HEADS) ** -0.5).softmax(-1)
        heard = (attention @ value).permute(1, 2, 0, 3).reshape(states.shape)
        states = self.first_norm(states + self.merge(heard))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Links(nn.Module):
    """A symmetric logit for each two words: how alike they are, and how ready each is to link."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(2 * WIDTH, LINK_WIDTH + 1)

    def forward(self, words: Tensor) -> Tensor:
        projected = self.project(words)
        vectors, readiness = functional.normalize(projected[..., 1:], dim=-1), projected[..., :1]
        return 20 * vectors @ vectors.mT - 16 + readiness + readiness.mT


class Network(nn.Module):
    embeddings: Tensor

    def __init__(self, folder: Path) -> None:
        super().__init__()
        stored = load_file(folder / "model.safetensors")
        base = {name.removeprefix("deberta."): value for name, value in stored.items()}
        self.register_buffer("embeddings", base["embeddings.word_embeddings.weight"])
        self.norm = _fixed_norm(base, "embeddings.LayerNorm")
        self.hints = nn.Parameter(torch.zeros(HINTS, WIDTH))
        positions = _fixed_norm(base, "encoder.LayerNorm")(base["encoder.rel_embeddings.weight"])
        self.layers = nn.ModuleList(
            Layer(base, f"encoder.layer.{number}", positions) for number in range(LAYERS)
        )
        self.layers[:FIXED_LAYERS].requires_grad_(False)
        self.word_hidden = nn.Linear(2 * WIDTH, WIDTH // 2)
        self.word_out = nn.Linear(WIDTH // 2, reader_outputs.WORD_COLUMNS)
        with torch.no_grad():
            self.word_out.bias[reader_outputs.CHANGED] = -2.5
        self.word_links, self.phrase_links = Links(), Links()
        self.pooler = nn.Linear(WIDTH, WIDTH)
        self.pooler.load_state_dict({k: base[f"pooler.dense.{k}"] for k in ("weight", "bias")})
        self.inference = nn.Linear(WIDTH, 6)
        makers = {k: torch.cat([base[f"classifier.{k}"]] * 2) for k in ("weight", "bias")}
        self.inference.load_state_dict(makers)

    def trained(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def forward(self, pieces: Tensor, hints: Tensor, pooling: Tensor, relative: Tensor) -> Outputs:
        padding = torch.where(pieces == 0, -1e9, 0.0)[:, None]
        states = self.norm(self.embeddings[pieces]).flatten(0, 1)
        for number, layer in enumerate(self.layers, 1):
            states = layer(states, relative, padding)
            if number == FIXED_LAYERS:
                states = states + self.hints[hints.flatten()]
            if number == MIDDLE_LAYER:
                middle = states
        both = torch.cat([middle, states], -1).view(*pieces.shape, -1)
        words = pooling @ both
        whole = functional.gelu(self.pooler(both[:, 0, WIDTH:]))
        return Outputs(
            self.word_out(functional.gelu(self.word_hidden(words))),
            self.word_links(words),
            self.phrase_links(words),
            self.inference(whole).view(-1, 2, 3),
        )
