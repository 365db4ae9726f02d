"""Trains the link network on MultiMWA with PyTorch, and saves its weights as plain arrays.

`TorchLinkNetwork.forward` is the batched twin of semsim.pipeline.alignment.network.
"""

import random
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from corpora import cache, datasets
from semsim.core.text import Text, Word
from semsim.networks.minilm import DIMENSIONS
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.evidence import CELL_FEATURES, WORD_FEATURES, Evidence, gather
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE
from training.tensors import padded

_WIDTH = 32
"""The size of the state of a cell, which stands for one word of A and one of B."""
_ROUNDS = 3
"""How often the cells pass messages."""
_EPOCHS = 9
_BATCH_SIZE = 12
_PEAK_RATE = 8e-3
_WARM_UP = 0.1
"""The share of the steps in which the learning rate rises."""
_WEIGHT_DECAY = 0.05
_VECTOR_DROPOUT = 0.4
_LARGEST_GRADIENT = 1.0
_WORDS_OF_A_TEXT = 20
"""The loss is divided by this, and not by the number of cells, so that all cells weigh alike."""
_UNRELATED_PAIRS = 200
"""MultiMWA has only paraphrases. Random pairs teach that position alone is no reason to link."""
_MOST_CELLS = 1600
"""Pairs from Wiki with this many cells or more are left out."""

LinkExample = tuple[Evidence, np.ndarray]
"""What the network sees of a pair, and a matrix with 1 for each of its links."""


class TorchLinkNetwork(nn.Module):
    """Gives each two words a logit for their link. The layers' names are those in the file."""

    def __init__(self) -> None:
        super().__init__()

        def for_each_round(inputs: int, outputs: int, bias: bool = True) -> nn.ModuleList:
            return nn.ModuleList(nn.Linear(inputs, outputs, bias) for _ in range(_ROUNDS))

        self.cells = nn.Linear(CELL_FEATURES, _WIDTH)
        self.traits = nn.Linear(WORD_FEATURES, 2 * _WIDTH)
        self.vectors = nn.Linear(DIMENSIONS, 2 * _WIDTH, bias=False)
        self.own = for_each_round(_WIDTH, _WIDTH)  # reads the cell's own state
        self.send = for_each_round(_WIDTH, _WIDTH // 4)  # makes its message
        self.near = for_each_round(_WIDTH * 2, _WIDTH, bias=False)  # reads the eight it gets
        self.best = for_each_round(_WIDTH, _WIDTH, bias=False)  # reads its row and its column
        self.out = nn.Linear(_WIDTH, 1)

    def _words(self, batch: dict[str, Tensor], side: str) -> tuple[Tensor, ...]:
        """Return two vectors for each word: one to add to the other word's, and one to multiply."""
        traits = self.traits(batch[f"traits_{side}"])
        vectors = functional.dropout(batch[f"vectors_{side}"], _VECTOR_DROPOUT, self.training)
        return (traits + self.vectors(vectors)).chunk(2, -1)

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        mask = batch["mask"][..., None]
        term_a, factor_a = self._words(batch, "a")
        term_b, factor_b = self._words(batch, "b")
        words = term_a[:, :, None] + term_b[:, None] + factor_a[:, :, None] * factor_b[:, None]
        state = torch.relu(self.cells(batch["cells"]) + words) * mask
        for step in range(_ROUNDS):
            sent = torch.relu(self.send[step](state)) * mask
            messages = _messages(sent, batch["heads_a"], batch["heads_b"])
            best_in_row = self.best[step](state.max(2).values)
            best_in_column = self.best[step](state.max(1).values)
            rivals = best_in_row[:, :, None] + best_in_column[:, None]
            state = state + self.own[step](state) + self.near[step](messages) + rivals
            state = torch.relu(state) * mask
        return self.out(state)[..., 0]


def _messages(sent: Tensor, heads_a: Tensor, heads_b: Tensor) -> Tensor:
    """Return what each cell gets from its neighbours in the matrix and in the two parse trees."""

    def along_a(tree: Tensor, cells: Tensor) -> Tensor:
        return torch.einsum("nik,nkjc->nijc", tree, cells)

    def along_b(tree: Tensor, cells: Tensor) -> Tensor:
        return torch.einsum("njk,nikc->nijc", tree, cells)

    framed = functional.pad(sent, (0, 0, 1, 1, 1, 1))
    from_head_in_a = along_a(heads_a, sent)
    from_children_in_a = along_a(heads_a.mT, sent)
    messages = [
        framed[:, :-2, :-2],  # the words before both
        framed[:, 2:, 2:],  # the words after both
        framed[:, :-2, 1:-1] + framed[:, 1:-1, :-2],  # the word before either
        framed[:, 2:, 1:-1] + framed[:, 1:-1, 2:],  # the word after either
        framed[:, :-2, 2:] + framed[:, 2:, :-2],  # before one and after the other
        along_b(heads_b, from_head_in_a),  # the heads of both
        along_b(heads_b.mT, from_children_in_a) / 4,  # the children of both
        from_head_in_a + along_b(heads_b, sent),  # the head of either
    ]
    return torch.cat(messages, -1)


def linked_texts(name: str) -> list[tuple[Text, Text, np.ndarray]]:
    """Return the parsed pairs of a MultiMWA file, each with a matrix that has 1 for a link."""
    rows = datasets.alignments(name)
    texts = cache.parse([tuple(tokens) for a, b, _ in rows for tokens in (a, b)])
    linked = []
    for a, b, (_, _, links) in zip(texts[::2], texts[1::2], rows, strict=True):
        target = np.zeros((len(a.words), len(b.words)), np.float32)
        for link in links:
            target[link] = 1
        linked.append((a, b, target))
    return linked


def links_to_its_twin(word: Word) -> bool:
    """Return whether the word is linked to the same word even in an unrelated text."""
    return word.form == "." or not (word.is_stop or word.is_punctuation)


def examples(name: str, unrelated: int = 0) -> list[LinkExample]:
    """Return the pairs of a MultiMWA file, and that many random pairs of its texts."""
    linked = linked_texts(name)
    texts = [text for a, b, _ in linked for text in (a, b)]
    LEXICAL_PIPELINE.encode(texts)
    rng = random.Random(0)
    for _ in range(unrelated):
        a, b = rng.sample(texts, 2)
        twins = [
            [links_to_its_twin(word) and word.form == other.form for other in b.words]
            for word in a.words
        ]
        linked.append((a, b, np.array(twins, np.float32)))
    return [
        (gather(AlignedPair(a, b, LEXICAL_PIPELINE, cache.LEXICON)), target)
        for a, b, target in linked
    ]


def collate(batch: list[LinkExample]) -> dict[str, Tensor]:
    """Return the examples as padded tensors. A tree is a matrix with 1 for each word's head."""
    arrays = {
        "cells": [evidence.cells for evidence, _ in batch],
        "target": [target for _, target in batch],
        "mask": [np.ones_like(target) for _, target in batch],
    }
    for name in "ab":
        sides = [getattr(evidence, name) for evidence, _ in batch]
        arrays[f"traits_{name}"] = [side.traits for side in sides]
        arrays[f"vectors_{name}"] = [side.vectors for side in sides]
        arrays[f"heads_{name}"] = [np.eye(len(side.heads))[side.heads] for side in sides]
    return {name: padded(rows).float() for name, rows in arrays.items()}


def _batches(data: list[LinkExample], rng: random.Random) -> list[list[LinkExample]]:
    """Return batches of pairs of about one shape, which differ from call to call."""

    def rough_shape(example: LinkExample) -> tuple[int, float]:
        _, target = example
        height, width = target.shape
        return height // 4, width + 3 * rng.random()

    ordered = sorted(data, key=rough_shape)
    return [ordered[start : start + _BATCH_SIZE] for start in range(0, len(ordered), _BATCH_SIZE)]


def train(path: Path) -> None:
    """Train the English link network, and write its weights."""
    torch.manual_seed(0)
    mtref = examples("mtref-train", _UNRELATED_PAIRS)
    wiki = examples("wiki-train")
    wiki = [(evidence, target) for evidence, target in wiki if target.size < _MOST_CELLS]
    # Most of Wiki's pairs are nearly identical and teach little, so an epoch has a third of them.
    epochs = [mtref + wiki[epoch % 3 :: 3] for epoch in range(_EPOCHS)]
    save(fit(TorchLinkNetwork(), epochs), path)


def fit(network: TorchLinkNetwork, epochs: list[list[LinkExample]]) -> TorchLinkNetwork:
    """Train the network on each epoch's examples in turn, and return it."""
    rng = random.Random(0)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY)
    steps = len(epochs) * (len(epochs[0]) // _BATCH_SIZE + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _PEAK_RATE, total_steps=steps, pct_start=_WARM_UP
    )
    for epoch, data in enumerate(epochs, 1):
        batches = _batches(data, rng)
        losses = []
        for batch in map(collate, rng.sample(batches, len(batches))):
            summed = functional.binary_cross_entropy_with_logits(
                network(batch), batch["target"], batch["mask"], reduction="sum"
            )
            loss = summed / (_BATCH_SIZE * _WORDS_OF_A_TEXT)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), _LARGEST_GRADIENT)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch}: loss {np.mean(losses):.3f}", flush=True)
    return network


def save(network: TorchLinkNetwork, path: Path) -> None:
    """Write the weights as NumPy arrays, transposed for multiplying from the right."""
    arrays = {name: weights.numpy().T for name, weights in network.state_dict().items()}
    np.savez_compressed(path, **arrays)
