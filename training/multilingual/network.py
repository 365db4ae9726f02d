"""The multilingual encoder in PyTorch: a BERT with LoRA adapters, and a weight for each subword."""

from pathlib import Path

from torch import Tensor, nn
from transformers import AutoModel

from training.backbones import AdaptedNetwork
from training.lora import add_lora

_RANK = 16
"""Of the LoRA adapters. The shipped adapter file has this rank."""


class MultilingualNetwork(AdaptedNetwork):
    """The one network for training and for export. Its outputs are the graph's."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        model = self.pretrained(AutoModel)
        self.embeddings, self.encoder = model.embeddings, model.encoder
        add_lora(self.encoder.layer, _RANK)
        # This layer tells best which word is which; the last one tells what the text means.
        self.word_layer = self.config.num_hidden_layers // 2
        self.importance = nn.Linear(self.config.hidden_size, 1)
        for parameter in self.importance.parameters():
            nn.init.zeros_(parameter)

    def forward(self, embeddings: Tensor, padding: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return each subword's state in the word layer and its share of the text's vector.

        The first and last positions, which hold special tokens, are left out.
        """
        positions = self.embeddings.position_embeddings.weight[: embeddings.shape[1]]
        positions = positions + self.embeddings.token_type_embeddings.weight[0]
        states = [self.embeddings.LayerNorm(embeddings + positions)]
        for layer in self.encoder.layer:
            states.append(layer(states[-1], None if padding is None else padding[:, None]))
        words = states[self.word_layer][:, 1:-1]
        last = states[-1][:, 1:-1]
        return words, last * self.importance(words).sigmoid()
