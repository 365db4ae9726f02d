"""Fine-tunes the multilingual encoder on STS-B train and its translations.

Each pair is read in two languages. The last layer learns the pair's score, within and across them.
The word layer learns to be surer of the links that it finds between a text and its translation.
"""

import random
import re
from collections.abc import Sequence
from itertools import chain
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

_EPOCHS = 2
_BATCH_SIZE = 12
_PEAK_RATE = 1e-3
_WEIGHT_DECAY = 0.01
_WARM_UP = 0.1
"""The share of the steps in which the learning rate rises."""
_LARGEST_GRADIENT = 1.0
_LINK_WEIGHT = 0.02
"""The weight of the links' loss, beside 1 for the scores'."""
_SHARPNESS = 20
"""A link's logit for each unit of its words' cosine."""
_NEARNESS = 0.1
"""What is taken from the cosine of two words at opposite ends of their texts."""
_LENGTH_JITTER = (0.7, 1.3)
"""Pairs of about one length share a batch, but not the same ones in each epoch."""
_NO_CELL = -9
"""Far below any cosine."""
_WORD = re.compile(r"\w+|\S")


class EncodedTexts(NamedTuple):
    """A batch of texts. Each tensor's first axes are texts × words, padded."""

    words: Tensor
    """Each word's unit vector in the word layer."""
    shares: Tensor
    """Each word's share of its text's vector."""
    is_word: Tensor


class TrainableEncoder:
    """The network with its tokenizer."""

    def __init__(self, backbone: resources.Resource) -> None:
        self.network = MultilingualNetwork(backbone_folder(backbone))
        self.tokenizer = load_tokenizer(resources.require(backbone))

    def read(self, groups: Sequence[Sequence[str]]) -> list[EncodedTexts]:
        """Return each group of texts, encoded. The groups are of one size, and share a batch."""
        ids, pools = [], []
        for text in chain.from_iterable(groups):
            subwords, spans = self.tokenizer.encode(text)
            ids.append(np.array([self.tokenizer.start, *subwords, self.tokenizer.end]))
            pools.append(pooling(spans, [word.span() for word in _WORD.finditer(text)]))
        padding = attention_padding([len(sequence) for sequence in ids])
        with mixed_precision():
            states, shares = self.network(self.network.embed(padded(ids)), padding)
        pool = padded(pools)
        words = functional.normalize(pool @ states, dim=-1)
        whole_batch = EncodedTexts(words, pool @ shares, words.any(-1))
        by_field = [tensor.chunk(len(groups)) for tensor in whole_batch]
        return [EncodedTexts(*fields) for fields in zip(*by_field, strict=True)]


def _similarities(a: EncodedTexts, b: EncodedTexts) -> Tensor:
    """Return the measures `sentence_cosine` and `meaning_covered` for each pair."""
    whole = functional.cosine_similarity(a.shares.sum(1), b.shares.sum(1))
    cosines = functional.normalize(a.shares, dim=-1) @ functional.normalize(b.shares, dim=-1).mT
    weights_a = functional.normalize(a.shares.norm(dim=-1), p=1)
    weights_b = functional.normalize(b.shares.norm(dim=-1), p=1)
    covered = (weights_a * cosines.amax(2)).sum(1) + (weights_b * cosines.amax(1)).sum(1)
    return torch.stack([whole, covered / 2], 1)


def _relative_places(texts: EncodedTexts) -> Tensor:
    return texts.is_word.cumsum(1) / texts.is_word.sum(1, keepdim=True)


def _link_loss(a: EncodedTexts, b: EncodedTexts) -> Tensor:
    """Return how unsure the network is of the words that are each other's best match.

    Words at like places in their texts are preferred.
    """
    is_cell = a.is_word[:, :, None] & b.is_word[:, None]
    cosines = (a.words @ b.words.mT).masked_fill(~is_cell, _NO_CELL)
    apart = (_relative_places(a)[:, :, None] - _relative_places(b)[:, None]).abs()
    liked = cosines - _NEARNESS * apart
    is_best_in_column = liked == liked.amax(1, keepdim=True)
    is_best_in_row = liked == liked.amax(2, keepdim=True)
    is_link = is_best_in_column & is_best_in_row & is_cell
    logits = _SHARPNESS * cosines
    return 1 - (logits.softmax(1) + logits.softmax(2))[is_link].mean() / 2


def _loss(texts: list[EncodedTexts], gold: Tensor, line: Tensor) -> Tensor:
    """Return the loss of pairs that are each given in two languages.

    `line` has a slope and an intercept for each measure, which lead from it to the gold score.
    """
    a, b, translated_a, translated_b = texts
    measures = torch.stack(
        [
            _similarities(first, second)
            for first in (a, translated_a)
            for second in (b, translated_b)
        ]
    )
    slopes, intercepts = line
    of_scores = (measures * slopes + intercepts - gold[:, None]).square().mean()
    of_links = _link_loss(a, translated_a) + _link_loss(b, translated_b)
    return of_scores + _LINK_WEIGHT * of_links


def _shuffled_batches(lengths: Sequence[int], rng: random.Random) -> list[list[int]]:
    """Return the numbers of the rows, in batches of about one length."""
    order = sorted(range(len(lengths)), key=lambda row: lengths[row] * rng.uniform(*_LENGTH_JITTER))
    batches = [order[start : start + _BATCH_SIZE] for start in range(0, len(order), _BATCH_SIZE)]
    return rng.sample(batches, len(batches))


def build(backbone: resources.Resource) -> None:
    """Train the encoder on the backbone, and export it to semsim/data."""
    torch.manual_seed(0)
    rng = random.Random(0)
    encoder = TrainableEncoder(backbone)
    codes = [language_sets.ORIGINAL, *language_sets.codes_in("stsb-multi", "*-train.csv")]
    versions = [language_sets.stsb("train", code) for code in codes]
    english = versions[0]
    gold = torch.tensor(english.gold / 5, dtype=torch.float32)
    line = torch.tensor([[1.0, 1.2], [-0.1, -0.27]], requires_grad=True)
    parameters = [*encoder.network.trained().values(), line]
    optimizer = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)
    steps = _EPOCHS * (len(gold) // _BATCH_SIZE + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _PEAK_RATE, steps, pct_start=_WARM_UP, anneal_strategy="linear"
    )
    lengths = [max(len(a), len(b)) for a, b in english.pairs]
    for _ in range(_EPOCHS):
        for rows in _shuffled_batches(lengths, rng):
            texts = []
            for row in rows:
                one, other = rng.sample(versions, 2)
                texts.append((*one.pairs[row], *other.pairs[row]))
            loss = _loss(encoder.read(list(zip(*texts, strict=True))), gold[rows], line)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, _LARGEST_GRADIENT)
            optimizer.step()
            schedule.step()
    export("multilingual", backbone, encoder.network.trained())
