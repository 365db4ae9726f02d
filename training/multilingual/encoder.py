"""Fine-tunes the multilingual encoder on STS-B train and its translations.

Each pair is read in two languages. The last layer learns the pair's score, within and across them.
The word layer learns to be surer of the links that it finds between a text and its translation.
"""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from corpora import language_sets
from semsim import resources
from semsim.networks.multilingual import pooling
from semsim.networks.tokenizer import load_tokenizer
from training.devices import mixed_precision
from training.downloads import backbone_folder
from training.export import export
from training.multilingual.network import MultilingualNetwork
from training.tensors import attention_padding, padded

EPOCHS, BATCH, LEARNING_RATE = 2, 12, 1e-3
_LINK_WEIGHT, _SHARPNESS, _NEARNESS = 0.02, 20, 0.1
_WEIGHT_DECAY, _WARM_UP, _LARGEST_GRADIENT = 0.01, 0.1, 1.0
_LENGTH_JITTER = (0.7, 1.3)
"""Pairs of about one length share a batch, but not the same ones in each epoch."""
_NO_CELL = -9
"""Far below any cosine."""
_WORD = re.compile(r"\w+|\S")


class Read(NamedTuple):
    """Texts × words, padded."""

    words: Tensor
    shares: Tensor
    is_word: Tensor


class Encoder:
    def __init__(self, backbone: resources.Resource) -> None:
        self.network = MultilingualNetwork(backbone_folder(backbone))
        self.tokenizer = load_tokenizer(resources.require(backbone))

    def read(self, groups: Sequence[Sequence[str]]) -> list[Read]:
        texts = [text for group in groups for text in group]
        ids, pools = [], []
        for text in texts:
            subwords, spans = self.tokenizer.encode(text)
            ids.append(np.array([self.tokenizer.start, *subwords, self.tokenizer.end]))
            pools.append(pooling(spans, [word.span() for word in _WORD.finditer(text)]))
        padding = attention_padding(list(map(len, ids)))
        with mixed_precision():
            states, shares = self.network(self.network.embed(padded(ids)), padding)
        pool = padded(pools)
        words = functional.normalize(pool @ states, dim=-1)
        parts = (part.chunk(len(groups)) for part in (words, pool @ shares, words.any(-1)))
        return [Read(*group) for group in zip(*parts, strict=True)]


def similarities(a: Read, b: Read) -> Tensor:
    """For each pair, the measures `sentence_cosine` and `meaning_covered`."""
    whole = functional.cosine_similarity(a.shares.sum(1), b.shares.sum(1))
    cosines = functional.normalize(a.shares, dim=-1) @ functional.normalize(b.shares, dim=-1).mT
    weights_a, weights_b = (functional.normalize(x.shares.norm(dim=-1), p=1) for x in (a, b))
    covered = (weights_a * cosines.amax(2)).sum(1) + (weights_b * cosines.amax(1)).sum(1)
    return torch.stack([whole, covered / 2], 1)


def best_links(a: Read, b: Read) -> tuple[Tensor, Tensor]:
    """The cosines of the words, and where two are each other's best, near ones preferred."""
    is_cell = a.is_word[:, :, None] & b.is_word[:, None]
    cosines = (a.words @ b.words.mT).masked_fill(~is_cell, _NO_CELL)
    of_a, of_b = (x.is_word.cumsum(1) / x.is_word.sum(1, keepdim=True) for x in (a, b))
    liked = cosines - _NEARNESS * (of_a[:, :, None] - of_b[:, None]).abs()
    return cosines, (liked == liked.amax(1, True)) & (liked == liked.amax(2, True)) & is_cell


def _link_loss(a: Read, b: Read) -> Tensor:
    cosines, is_link = best_links(a, b)
    logits = _SHARPNESS * cosines
    return 1 - (logits.softmax(1) + logits.softmax(2))[is_link].mean() / 2


def build(backbone: resources.Resource) -> None:
    torch.manual_seed(0)
    rng, encoder = random.Random(0), Encoder(backbone)
    codes = [language_sets.ORIGINAL, *language_sets.codes_in("stsb-multi", "*-train.csv")]
    versions = [language_sets.stsb("train", code) for code in codes]
    gold = torch.tensor(versions[0].gold / 5, dtype=torch.float32)
    line = torch.tensor([[1.0, 1.2], [-0.1, -0.27]], requires_grad=True)  # from cosines to gold
    parameters = [*encoder.network.trained().values(), line]
    optimizer = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        LEARNING_RATE,
        EPOCHS * (len(gold) // BATCH + 1),
        pct_start=_WARM_UP,
        anneal_strategy="linear",
    )
    sizes = [max(map(len, pair)) for pair in versions[0].pairs]
    for _ in range(EPOCHS):
        order = sorted(range(len(gold)), key=lambda row: sizes[row] * rng.uniform(*_LENGTH_JITTER))
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        for rows in rng.sample(batches, len(batches)):
            texts = []
            for row in rows:
                one, other = rng.sample(versions, 2)
                texts.append((*one.pairs[row], *other.pairs[row]))
            a, b, other_a, other_b = encoder.read(list(zip(*texts, strict=True)))
            found = torch.stack([similarities(x, y) for x in (a, other_a) for y in (b, other_b)])
            loss = (found * line[0] + line[1] - gold[rows, None]).square().mean()
            loss += _LINK_WEIGHT * (_link_loss(a, other_a) + _link_loss(b, other_b))
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, _LARGEST_GRADIENT)
            optimizer.step()
            schedule.step()
    export("multilingual", backbone, encoder.network.trained())
