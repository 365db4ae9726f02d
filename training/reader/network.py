"""The reader in PyTorch: DeBERTa-v3 with LoRA adapters, hint embeddings and task heads."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from semsim.networks import reader_outputs as columns
from semsim.networks.reader_input import HINTS, TASKS
from training.deberta import Deberta
from training.lora import add_lora

_LINK_SIZE = 96
"""The dimensions in which two words are compared for a link."""
_LINK_SCALE = 20
"""The log-odds of a link for each unit of the words' cosine."""
_LINK_BIAS = -0.8 * _LINK_SCALE
"""The cosine must pass .8 before a link is likelier than not."""
_VERDICT_SCALE = 0.3
"""The verdict starts from the pretrained classifier, which is overconfident here."""
_HINT_SCALE = 3
"""The hints must grow fast from zero."""
_CHANGED_BIAS = -2.5
"""Training starts from the log-odds of a word's being changed."""


class Outputs(NamedTuple):
    """What the network gives for a batch. `words` has the columns of `reader_outputs`."""

    words: Tensor
    word_links: Tensor
    phrase_links: Tensor
    """Logits for each two words."""
    inferences: Tensor
    """The second text given the first, and the first given the second."""
    is_wrong: Tensor
    """The logit that people would fail the pair, in its task."""


class LinkHead(nn.Module):
    """A symmetric logit for each two words: how alike they are, and how ready each is to link."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, _LINK_SIZE + 1)

    def forward(self, words: Tensor) -> Tensor:
        projected = self.project(words)
        vectors = functional.normalize(projected[..., 1:], dim=-1)
        readiness = projected[..., :1]
        return _LINK_SCALE * vectors @ vectors.mT + _LINK_BIAS + readiness + readiness.mT


class ReaderNetwork(Deberta):
    """The one network for training and for export. Its outputs are the graph's."""

    def __init__(self, folder: Path, rank: int, first_adapted_layer: int) -> None:
        super().__init__(folder)
        size = self.config.hidden_size
        layers = self.deberta.encoder.layer
        # The hints join here, so that no gradient need pass through the layers below.
        self.hinted_layer = len(layers) // 3
        # This layer still tells which word is which; the last one tells what differs.
        self.middle_layer = 2 * len(layers) // 3
        add_lora(layers[first_adapted_layer:], rank)
        self.hints = nn.Parameter(torch.zeros(HINTS, size))
        self.task_hints = nn.Parameter(torch.zeros(len(TASKS), 1, size))
        self.word_hidden = nn.Linear(2 * size, size // 2)
        self.word_out = nn.Linear(size // 2, columns.WORD_COLUMNS)
        self.word_out.bias.data[columns.CHANGED] = _CHANGED_BIAS
        self.word_links = LinkHead(2 * size)
        self.phrase_links = LinkHead(2 * size)
        self.pooler.requires_grad_(True)
        self.inference = nn.Linear(size, 2 * len(columns.INFERENCES))
        self.verdict = nn.Linear(size, 1)
        self._start_from_the_classifier()

    def _start_from_the_classifier(self) -> None:
        """Give the inferences in both directions, and the verdict, their pretrained weights."""
        pretrained = self.classifier.state_dict()
        rows = self.label_order + self.label_order
        self.inference.load_state_dict({name: value[rows] for name, value in pretrained.items()})
        signs = torch.tensor(
            [-1.0 if label == "entailment" else 0.5 for label in columns.INFERENCES]
        )
        self.verdict.load_state_dict(
            {
                name: _VERDICT_SCALE * signs[None] @ value[self.label_order]
                for name, value in pretrained.items()
            }
        )

    def example_inputs(self) -> dict[str, Tensor]:
        inputs = super().example_inputs()
        length = inputs["embeddings"].shape[1]
        hints = torch.zeros(1, length, dtype=torch.long)
        pooling = torch.zeros(1, length // 2, length)
        return inputs | {"hint_ids": hints, "pooling": pooling}

    def forward(
        self, embeddings: Tensor, hint_ids: Tensor, pooling: Tensor, padding: Tensor | None = None
    ) -> Outputs:
        hints = _HINT_SCALE * (self.task_hints + self.hints).flatten(0, 1)
        hinted = {self.hinted_layer: functional.embedding(hint_ids, hints)}
        states = self.hidden_states(embeddings, padding, hinted)
        # The heads are cheap, and their logits need more digits than bfloat16 has.
        with torch.autocast(self.device.type, enabled=False):
            words = pooling @ torch.cat([states[self.middle_layer], states[-1]], -1)
            pooled = self.pooler(states[-1])
            return Outputs(
                self.word_out(functional.gelu(self.word_hidden(words))),
                self.word_links(words),
                self.phrase_links(words),
                self.inference(pooled).unflatten(-1, (2, -1)),
                self.verdict(pooled),
            )
