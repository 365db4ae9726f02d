"""The multilingual encoder with low-rank changes, in PyTorch."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from semsim.networks.multilingual_network import END, HEADS, LAYERS, START, WIDTH, WORD_LAYER
from training.reader import network as reader

EPSILON = 1e-12


def _fixed_norm(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(WIDTH, EPSILON).requires_grad_(False)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class Adapted(reader.Adapted):
    """In 16 bits, which is twice as fast on processors that have them."""

    def forward(self, inputs: Tensor) -> Tensor:
        fixed = functional.linear(inputs, self.weight, self.bias)
        return fixed.addmm_(inputs @ self.down.bfloat16().T, self.up.bfloat16().T, alpha=2)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.query = Adapted(base, f"{name}.attention.self.query")
        self.key = Adapted(base, f"{name}.attention.self.key")
        self.value = Adapted(base, f"{name}.attention.self.value")
        self.merge = Adapted(base, f"{name}.attention.output.dense")
        self.widen = Adapted(base, f"{name}.intermediate.dense")
        self.narrow = Adapted(base, f"{name}.output.dense")
        self.first_norm = _fixed_norm(base, f"{name}.attention.output.LayerNorm")
        self.second_norm = _fixed_norm(base, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, is_piece: Tensor) -> Tensor:
        """`states` has a row for each piece of each text. Only the attention is padded."""
        places = is_piece.flatten().nonzero()[:, 0]

        def heads(rows: Tensor) -> Tensor:
            padded = rows.new_zeros(is_piece.numel(), WIDTH).index_copy_(0, places, rows)
            return padded.float().view(*is_piece.shape, HEADS, -1).transpose(1, 2)

        query, key, value = (heads(layer(states)) for layer in (self.query, self.key, self.value))
        heard = functional.scaled_dot_product_attention(query, key, value, is_piece[:, None, None])
        merged = self.merge(
            heard.transpose(1, 2).flatten(0, 1).flatten(1).index_select(0, places).bfloat16()
        )
        states = self.first_norm(states + merged)
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Network(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        base = load_file(folder / "model.safetensors")
        self.embeddings = base["embeddings.word_embeddings.weight"]
        self.places = base["embeddings.position_embeddings.weight"]
        self.places += base["embeddings.token_type_embeddings.weight"][0]
        self.norm = _fixed_norm(base, "embeddings.LayerNorm")
        halved = {name: value.bfloat16() for name, value in base.items() if "encoder" in name}
        self.layers = nn.ModuleList(Layer(halved, f"encoder.layer.{n}") for n in range(LAYERS))
        self.importance = nn.Linear(WIDTH, 1)
        for parameter in self.importance.parameters():
            nn.init.zeros_(parameter)

    def trained(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def forward(self, texts: Sequence[Sequence[int]]) -> list[tuple[Tensor, Tensor]]:
        """The twin of `MultilingualNetwork.encode`, for several texts."""
        pieces = [piece for text in texts for piece in (START, *text, END)]
        lengths = [len(text) + 2 for text in texts]
        # Each new size costs the compiling of new kernels, so a filler rounds it up.
        lengths.append(16 - len(pieces) % 16)
        pieces += [END] * lengths[-1]
        is_piece = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
        states = self.norm(self.embeddings[pieces] + self.places[is_piece.nonzero()[:, 1]])
        states = states.bfloat16()
        for number, layer in enumerate(self.layers, 1):
            states = layer(states, is_piece)
            if number == WORD_LAYER:
                middle = states.float()
        shares = states.float() * self.importance(middle).sigmoid()
        own = zip(middle.split(lengths), shares.split(lengths), strict=True)
        return [(words[1:-1], share[1:-1]) for words, share in own][:-1]
