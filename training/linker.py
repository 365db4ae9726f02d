"""Trains the link network on MultiMWA with PyTorch, and saves its weights as plain arrays.

`Network.forward` is the batched twin of semsim.pipeline.alignment.network.
"""

import random
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from corpora import cache, datasets
from semsim.networks.minilm import DIMENSIONS
from semsim.pipeline.aligned_pair import AlignedPair
from semsim.pipeline.alignment.evidence import CELL_FEATURES, WORD_FEATURES, Evidence, gather
from semsim.pipeline.scoring.models.pipelines import LEXICAL_PIPELINE
from training.tensors import padded

WIDTH, ROUNDS, EPOCHS, BATCH = 32, 3, 9, 12

Example = tuple[Evidence, np.ndarray]


class Network(nn.Module):
    def __init__(self, cells: int = CELL_FEATURES, traits: int = WORD_FEATURES) -> None:
        super().__init__()
        self.cells = nn.Linear(cells, WIDTH)
        self.traits = nn.Linear(traits, 2 * WIDTH)
        self.vectors = nn.Linear(DIMENSIONS, 2 * WIDTH, bias=False)
        self.own = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(ROUNDS))
        self.send = nn.ModuleList(nn.Linear(WIDTH, WIDTH // 4) for _ in range(ROUNDS))
        self.near = nn.ModuleList(nn.Linear(WIDTH * 2, WIDTH, bias=False) for _ in range(ROUNDS))
        self.best = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(ROUNDS))
        self.out = nn.Linear(WIDTH, 1)

    def forward(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        mask = batch["mask"][..., None]
        (sum_a, product_a), (sum_b, product_b) = (
            (
                self.traits(batch[f"traits_{side}"])
                + self.vectors(functional.dropout(batch[f"vectors_{side}"], 0.4, self.training))
            ).chunk(2, -1)
            for side in "ab"
        )
        words = sum_a[:, :, None] + sum_b[:, None] + product_a[:, :, None] * product_b[:, None]
        state = torch.relu(self.cells(batch["cells"]) + words) * mask
        up_a, up_b = batch["heads_a"], batch["heads_b"]
        for own, send, near, best in zip(self.own, self.send, self.near, self.best, strict=True):
            sent = torch.relu(send(state)) * mask
            padded = functional.pad(sent, (0, 0, 1, 1, 1, 1))
            head_a, child_a = (torch.einsum("nik,nkjc->nijc", m, sent) for m in (up_a, up_a.mT))
            messages = [
                padded[:, :-2, :-2],
                padded[:, 2:, 2:],
                padded[:, :-2, 1:-1] + padded[:, 1:-1, :-2],
                padded[:, 2:, 1:-1] + padded[:, 1:-1, 2:],
                padded[:, :-2, 2:] + padded[:, 2:, :-2],
                torch.einsum("njk,nikc->nijc", up_b, head_a),
                torch.einsum("njk,nikc->nijc", up_b.mT, child_a) / 4,
                head_a + torch.einsum("njk,nikc->nijc", up_b, sent),
            ]
            rivals = best(state.max(2)[0])[:, :, None] + best(state.max(1)[0])[:, None]
            state = torch.relu(state + own(state) + near(torch.cat(messages, -1)) + rivals) * mask
        return self.out(state)[..., 0]


def examples(name: str, unrelated: int = 0) -> list[Example]:
    rows = datasets.alignments(name)
    texts = cache.parse([tuple(tokens) for a, b, _ in rows for tokens in (a, b)])
    LEXICAL_PIPELINE.encode(texts)
    made = []
    for a, b, (_, _, links) in zip(texts[::2], texts[1::2], rows, strict=True):
        target = np.zeros((len(a.words), len(b.words)), np.float32)
        for i, j in links:
            target[i, j] = 1
        made.append((gather(AlignedPair(a, b, LEXICAL_PIPELINE, cache.LEXICON)), target))
    # MultiMWA has only paraphrases. Random pairs teach that position alone is no reason to link.
    rng = random.Random(0)
    for a, b in (rng.sample(texts, 2) for _ in range(unrelated)):
        target = np.array(
            [
                [
                    x.form == y.form and not x.is_stop and (x.form == "." or not x.is_punctuation)
                    for y in b.words
                ]
                for x in a.words
            ]
        )
        made.append(
            (gather(AlignedPair(a, b, LEXICAL_PIPELINE, cache.LEXICON)), target.astype(np.float32))
        )
    return made


def collate(batch: list[Example]) -> dict[str, torch.Tensor]:
    tensors = {
        "cells": padded([evidence.cells for evidence, _ in batch]).float(),
        "target": padded([target for _, target in batch]).float(),
        "mask": padded([np.ones_like(target) for _, target in batch]).float(),
    }
    for name in "ab":
        sides = [getattr(evidence, name) for evidence, _ in batch]
        tensors[f"traits_{name}"] = padded([side.traits for side in sides]).float()
        tensors[f"vectors_{name}"] = padded([side.vectors for side in sides]).float()
        tensors[f"heads_{name}"] = padded(
            [np.eye(len(side.heads))[side.heads] for side in sides]
        ).float()
    return tensors


def _batches(data: list[Example], rng: random.Random) -> list[list[Example]]:
    ordered = sorted(data, key=lambda e: (e[1].shape[0] // 4, e[1].shape[1] + 3 * rng.random()))
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def train(path: Path) -> None:
    torch.manual_seed(0)
    mtref = examples("mtref-train", unrelated=200)
    # Most of Wiki's pairs are nearly identical, and teach little.
    wiki = [example for example in examples("wiki-train") if example[1].size < 1600]
    save(fit(Network(), [mtref + wiki[epoch % 3 :: 3] for epoch in range(EPOCHS)]), path)


def fit(network: Network, epochs: list[list[Example]]) -> Network:
    rng = random.Random(0)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = len(epochs) * (len(epochs[0]) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 8e-3, total_steps=steps, pct_start=0.1
    )
    for epoch, data in enumerate(epochs):
        batches, losses = _batches(data, rng), []
        for listed in rng.sample(batches, len(batches)):
            batch = collate(listed)
            loss = functional.binary_cross_entropy_with_logits(
                network(batch), batch["target"], batch["mask"], reduction="sum"
            ) / (BATCH * 20)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return network


def save(network: Network, path: Path) -> None:
    np.savez_compressed(path, **{k: v.numpy().T for k, v in network.state_dict().items()})
