"""What a network is made of. `training.export` writes these files; nobody edits them."""

import json
from dataclasses import dataclass
from pathlib import Path

from semsim.resources import PACKAGE_DATA


@dataclass(frozen=True)
class Manifest:
    """The files, sizes and tensor names of one network."""

    backbone: str
    """The resource, in the catalogue, that holds the pretrained weights and the tokenizer."""
    revision: str
    graph: str
    adapter: str | None
    """The file of LoRA adapters and task heads. Without one, the backbone runs as pretrained."""
    lora_scale: float
    hidden_size: int
    attention_heads: int
    layer_norm_eps: float
    embeddings: str
    """The name of the table of subword embeddings, which stays on disk."""
    copied: list[str]
    """The pretrained tensors that the graph takes as they are."""
    quantised: list[str]
    """The linear layers whose adapter is merged in, and whose weights are then quantised."""
    position_projections: list[str]
    """The linear layers through which DeBERTa's relative position embeddings go."""

    @classmethod
    def read(cls, name: str, folder: Path = PACKAGE_DATA) -> "Manifest":
        return cls(**json.loads((folder / f"{name}.json").read_text("utf-8")))
